#include "lower/library.h"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "lower/entry.h"
#include "lower/mangle.h"

namespace sheen::lower {
namespace {

constexpr Version kFirstModelWithInternalDefault{6, 3};

// One name under which `-exports` asks for a function.
struct Request {
  std::string_view exported;
  std::string_view original;
  bool is_met = false;
};

std::vector<Request> parse_requests(const std::vector<std::string>& exports) {
  std::vector<Request> requests;
  for (const std::string_view item : exports) {
    const size_t equals = item.find('=');
    for (std::string_view names = item.substr(0, equals); !names.empty();) {
      const std::string_view name = names.substr(0, names.find(','));
      names.remove_prefix(std::min(names.size(), name.size() + 1));
      requests.push_back({name, equals == std::string_view::npos ? name : item.substr(equals + 1)});
    }
  }
  return requests;
}

class LibraryLowering {
 public:
  explicit LibraryLowering(Program& program)
      : program_(program),
        ast_(program.ast),
        options_(program.options()),
        requests_(parse_requests(options_.exports)) {}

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
      for (Request& request : requests_) {
        if (!names(request, id)) continue;
        request.is_met = true;
        add(id, request.original == request.exported ? name : request.exported,
            has_external_linkage(ast_.functions[id]));
      }
    }
    for (const Request& request : requests_) {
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

  bool claim(const std::string& symbol, const ast::Function& function) {
    if (symbols_.insert(symbol).second) return true;
    program_.diags().error(function.loc, "'{}' is exported under a name that is already taken",
                           ast_.symbols[function.name]);
    return false;
  }

  // On a command line a symbol's first byte is written as `\01`.
  bool names(const Request& request, ast::FunctionId id) const {
    const std::string_view name = ast_.symbols[ast_.functions[id].name];
    if (request.original.starts_with("\\01")) return request.original.substr(3) == mangle(ast_, id, name).substr(1);
    return request.original == name;
  }

  bool is_wanted(ast::FunctionId id) const {
    return requests_.empty() ||
           std::any_of(requests_.begin(), requests_.end(), [&](const Request& request) { return names(request, id); });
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
    return options_.model < kFirstModelWithInternalDefault;
  }

  Program& program_;
  const ast::Ast& ast_;
  const Options& options_;
  std::vector<Request> requests_;
  SparseMap<ast::FunctionId, bool> is_patch_function_{program_.module.context.arena};
  std::unordered_set<std::string> symbols_;
  std::unordered_set<std::string> exported_;
};

}  // namespace

void lower_library(Program& program) { LibraryLowering(program).run(); }

}  // namespace sheen::lower
