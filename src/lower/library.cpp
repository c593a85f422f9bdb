#include "lower/library.h"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "lower/entry.h"
#include "lower/exports.h"
#include "lower/mangle.h"

namespace sheen::lower {
namespace {

constexpr Version kFirstModelWithInternalDefault{6, 3};

class LibraryLowering {
 public:
  explicit LibraryLowering(Program& program)
      : program_(program),
        ast_(program.ast),
        options_(program.options()),
        requests_(parse_export_requests(options_.exports)) {}

  void run() {
    for (const ast::FunctionId id : ast_.definitions) {
      const ast::Function& function = ast_.functions[id];
      if (function.patch_function && function.entry->stage == Stage::Hull && is_wanted(id))
        is_patch_function_[function.patch_function] = true;
    }
    for (const ast::FunctionId id : ast_.definitions) {
      const std::string_view name = ast_.symbols[ast_.functions[id].name];
      if (requests_.empty() || !program_.is_linkable()) {
        add(id, name, is_external(ast_.functions[id]));
        continue;
      }
      for (ExportRequest& request : requests_) {
        if (!names(request, id)) continue;
        request.is_met = true;
        add(id, request.name_for(name), has_external_linkage(ast_.functions[id]));
      }
    }
    for (const ExportRequest& request : requests_) {
      if (!request.is_met && program_.is_linkable())
        program_.diags().error({}, "-exports names '{}', which is not defined", request.original);
    }
  }

 private:
  void add(ast::FunctionId id, std::string_view name, bool exports_function) {
    const ast::Function& function = ast_.functions[id];
    const std::optional<Stage> stage = function.entry->stage;
    if (stage) {
      if (!claim(is_ray_tracing(*stage) ? mangle(ast_, id, name) : std::string(name), function)) return;
      lower_entry(program_, id, *stage, name);
      // A ray-tracing shader is itself the function. `-exports` makes any other stage callable as one, too.
      if (is_ray_tracing(*stage) || !program_.is_linkable() || requests_.empty()) return;
    }
    // A patch function's symbol goes to the code that a hull shader runs.
    if (exports_function && !options_.export_shaders_only && !is_patch_function_[id]) export_function(id, name);
  }

  // A wrapper carries the symbol, since a function may be exported under several.
  void export_function(ast::FunctionId id, std::string_view name) {
    const ast::Function& function = ast_.functions[id];
    if (takes_stream(function) && program_.is_linkable()) {
      if (function.is_export || options_.model != kOfflineModel)
        program_.diags().error(function.loc, "'{}' takes a stream, so it cannot be exported; make it 'static'", name);
      return;
    }
    const std::string symbol = mangle(ast_, id, name);
    if (!exported_.insert(std::to_string(id.index) + symbol).second || !claim(symbol, function)) return;

    ir::Module& module = program_.module;
    const ir::FunctionId callee = program_.function(id);
    if (name == module[callee].name) {
      module[callee].linkage = ir::Linkage::Exported;
      return;
    }
    ir::Function wrapper{.name = name,
                         .mangled_name = module.context.arena.copy_text(symbol),
                         .loc = function.loc,
                         .result = module[callee].result,
                         .parameters = module[callee].parameters,
                         .linkage = ir::Linkage::Exported};
    ir::Builder b(module);
    b.set_location({function.loc});
    ir::Values arguments;
    for (const ir::TypeId type : wrapper.parameters) arguments.push_back(b.parameter(type));
    const ir::Value result = b.emit(ir::Op::Call, wrapper.result, arguments, {.imm = callee.index});
    b.return_value(wrapper.result == ir::Types::kVoid ? ir::Value() : result);
    wrapper.body = b.finish(wrapper.result);
    module.add_function(std::move(wrapper));
  }

  // What it appends goes to the outputs of a shader, which only its own library knows.
  bool takes_stream(const ast::Function& function) const {
    return std::ranges::any_of(function.parameters, [&](ast::VarId id) {
      return ast_.types[ast_.variables[id].type].is_object(ObjectClass::Stream);
    });
  }

  bool claim(const std::string& symbol, const ast::Function& function) {
    if (symbols_.insert(symbol).second) return true;
    program_.diags().error(function.loc, "'{}' is exported under a name that is already taken",
                           ast_.symbols[function.name]);
    return false;
  }

  bool names(const ExportRequest& request, ast::FunctionId id) const {
    const std::string_view name = ast_.symbols[ast_.functions[id].name];
    return request.names(name, request.is_by_symbol() ? mangle(ast_, id, name) : std::string());
  }

  bool is_wanted(ast::FunctionId id) const {
    return requests_.empty() || std::any_of(requests_.begin(), requests_.end(),
                                            [&](const ExportRequest& request) { return names(request, id); });
  }

  bool has_external_linkage(const ast::Function& function) const {
    const bool is_member = function.scope && ast_.scopes[function.scope].record;
    return function.is_export || (!function.is_static && !function.is_inline && !is_member);
  }

  bool is_external(const ast::Function& function) const {
    if (function.is_export) return true;
    if (!program_.is_linkable() || !has_external_linkage(function)) return false;
    if (options_.default_linkage != DefaultLinkage::ByModel)
      return options_.default_linkage == DefaultLinkage::External;
    return options_.model < kFirstModelWithInternalDefault || options_.model == kOfflineModel;
  }

  Program& program_;
  const ast::Ast& ast_;
  const Options& options_;
  std::vector<ExportRequest> requests_;
  SparseMap<ast::FunctionId, bool> is_patch_function_{program_.module.context.arena};
  std::unordered_set<std::string> symbols_;
  std::unordered_set<std::string> exported_;
};

}  // namespace

void lower_library(Program& program) { LibraryLowering(program).run(); }

}  // namespace sheen::lower
