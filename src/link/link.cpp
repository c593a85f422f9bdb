// Chooses what the link begins with, and makes one program of the copies.

#include "link/link.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "link/copier.h"
#include "link/settle.h"
#include "lower/exports.h"
#include "opt/cloner.h"

namespace sheen::link {
namespace {

// What gives the statics of one library their values.
struct Initializer {
  const Library* library;
  ir::FunctionId function;
};

void call_initializers(ir::Builder& builder, std::span<const Initializer> initializers, const Library* except) {
  for (const Initializer& each : initializers) {
    if (each.library != except) builder.emit(ir::Op::Call, ir::Types::kVoid, {}, {.imm = each.function.index});
  }
}

// A shader begins by initialising its own library's statics. This puts those of the other libraries before them.
class Prologue final : public opt::Cloner {
 public:
  Prologue(ir::Builder& builder, const ir::Body& source, std::span<const Initializer> initializers, const Library* own,
           SourceLoc loc)
      : Cloner(builder, source, [](ir::InstId) { return false; }), initializers_(initializers), own_(own), loc_(loc) {}

 private:
  void begin_body() override {
    builder_.set_location({loc_});
    call_initializers(builder_, initializers_, own_);
  }

  std::span<const Initializer> initializers_;
  const Library* own_;
  SourceLoc loc_;
};

class Linker {
 public:
  Linker(std::span<const Input> inputs, ir::Module& module, Options& options)
      : module_(module),
        diags_(module.context.diags),
        options_(options),
        libraries_(read_libraries(inputs, module)),
        copier_(module, libraries_),
        requests_(lower::parse_export_requests(options.exports)) {}

  void run() {
    const bool makes_library = options_.stage == Stage::Library;
    if (diags_.has_errors()) return;
    if (makes_library) {
      choose_exports();
    } else {
      choose_shader();
    }
    if (diags_.has_errors()) return;
    const bool may_keep_imports = makes_library && !options_.export_shaders_only;
    copier_.copy_reached(may_keep_imports);
    const std::vector<Initializer> initializers = take_initializers();
    copier_.copy_reached(may_keep_imports);
    copier_.finish();
    if (diags_.has_errors()) return;
    settle_options(module_, copier_.origins(), options_);
    if (module_.debug) settle_variables(module_);
    for (ir::Entry& entry : module_.entries) build_signatures(entry.interface_data);
    if (!initializers.empty() && !diags_.has_errors()) initialize_statics(initializers);
  }

 private:
  void choose_shader() {
    for (const Library& library : libraries_.all) {
      for (const ir::Entry& entry : library.entries) {
        const iface::EntryPoint& point = entry.interface_data;
        if (point.name != options_.entry) continue;
        if (point.stage == options_.stage) return copier_.add_shader(library, entry, point.name);
        return diags_.error({}, "'{}' of '{}' is a {} shader, but the profile asks for a {} shader", point.name,
                            library.name, name_of(point.stage), name_of(options_.stage));
      }
    }
    diags_.error({}, "no library has a shader named '{}'; name one with -E, and mark it [shader(\"{}\")]",
                 options_.entry, name_of(options_.stage));
  }

  void choose_exports() {
    for (const Library& library : libraries_.all) {
      for (const ir::Entry& entry : library.entries) {
        for (const std::string_view name : exported_names(entry.function)) copier_.add_shader(library, entry, name);
      }
      for (const ir::FunctionId id : library.functions) {
        if (copier_.original(id).linkage != ir::Linkage::Exported) continue;
        for (const std::string_view name : exported_names(id)) {
          if (!options_.export_shaders_only) copier_.export_function(id, name);
        }
      }
    }
    for (const lower::ExportRequest& request : requests_) {
      if (!request.is_met) diags_.error({}, "-exports names '{}', which no library exports", request.original);
    }
    if (module_.functions.empty() && !diags_.has_errors()) diags_.error({}, "the libraries have nothing to export");
  }

  std::vector<std::string_view> exported_names(ir::FunctionId id) {
    const ir::Function& function = copier_.original(id);
    if (requests_.empty()) return {function.name};
    std::vector<std::string_view> names;
    for (lower::ExportRequest& request : requests_) {
      if (!request.names(function.name, function.mangled_name)) continue;
      request.is_met = true;
      const std::string_view name = request.name_for(function.name);
      const auto [earlier, is_new] = exported_.try_emplace(renamed_symbol(function, name), id);
      if (is_new) {
        names.push_back(name);
      } else if (earlier->second != id) {
        diags_.error({}, "-exports gives the name '{}' to both '{}' of '{}' and '{}' of '{}'", name,
                     copier_.original(earlier->second).name, libraries_.of(earlier->second).name, function.name,
                     libraries_.of(id).name);
      }
    }
    return names;
  }

  // Those of the libraries that gave any code, in the order in which the libraries were named.
  std::vector<Initializer> take_initializers() {
    std::vector<bool> is_used(libraries_.all.size());
    for (const ir::FunctionId id : module_.function_ids()) {
      if (opt::is_defined(module_[id])) is_used[size_t(copier_.origins()[id.index] - libraries_.all.data())] = true;
    }
    std::vector<Initializer> initializers;
    for (size_t at = 0; at < is_used.size(); ++at) {
      const Library& library = libraries_.all[at];
      if (is_used[at] && library.initializer) initializers.push_back({&library, copier_.take(library.initializer)});
    }
    return initializers;
  }

  // Which semantics there are depends on the link's shader model; how they are read and packed, on the library.
  void build_signatures(iface::EntryPoint& entry) {
    if (is_ray_tracing(entry.stage)) return;
    Options own = options_;
    own.pack_optimized = entry.is_packed_tightly;
    own.language.backward_compatible = entry.has_legacy_semantics;
    const Context& outer = module_.context;
    Context context{own, outer.arena, outer.symbols, outer.sources, outer.diags};
    iface::build_signatures(context, module_.types, entry);
  }

  void initialize_statics(std::span<const Initializer> initializers) {
    for (const ir::FunctionId id : module_.function_ids()) {
      ir::Function& function = module_[id];
      if (function.linkage == ir::Linkage::Entry)
        opt::rebuild<Prologue>(module_, function, initializers, copier_.origins()[id.index], function.loc);
    }
    if (options_.stage != Stage::Library) return;
    ir::Builder builder(module_);
    call_initializers(builder, initializers, nullptr);
    module_.initializer = module_.add_function({.name = "$statics", .body = builder.finish(ir::Types::kVoid)});
  }

  ir::Module& module_;
  Diagnostics& diags_;
  Options& options_;
  const Libraries libraries_;
  Copier copier_;
  std::vector<lower::ExportRequest> requests_;
  std::unordered_map<std::string, ir::FunctionId> exported_;  // By new symbol.
};

}  // namespace

void link(std::span<const Input> inputs, ir::Module& module, Options& options) {
  Linker(inputs, module, options).run();
}

}  // namespace sheen::link
