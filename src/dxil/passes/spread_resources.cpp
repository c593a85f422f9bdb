// DXC's linker cannot take apart a variable that holds both resources and numbers, or resources of several
// declarations. So none may stay whole for the sake of a call between libraries.

#include <algorithm>
#include <vector>

#include "dxil/passes/passes.h"
#include "ir/builder.h"

namespace sheen::dxil {
namespace {

bool is_spread(const ir::Types& types, ir::TypeId type) {
  return types[type].is_aggregate() && types.holds_object(type) && types.member_count(type) != ir::Type::kUnbounded;
}

bool points_to_spread(const ir::Types& types, ir::TypeId type) {
  return types[type].kind == ir::TypeKind::Pointer && is_spread(types, types[type].element);
}

// Pointers to the parts of a variable that are passed on their own.
void append_parts(ir::Builder& b, ir::Value pointer, ir::Values& parts) {
  const ir::TypeId type = b.pointee(pointer);
  if (!is_spread(b.types(), type)) return parts.push_back(pointer);
  for (uint32_t at = 0; at < b.types().member_count(type); ++at) append_parts(b, b.access(pointer, at), parts);
}

void append_parameters(ir::Types& types, ir::TypeId type, std::vector<ir::TypeId>& parameters) {
  if (!is_spread(types, type)) return parameters.push_back(types.pointer(type));
  for (uint32_t at = 0; at < types.member_count(type); ++at)
    append_parameters(types, types.member(type, at), parameters);
}

// A body that calls `callee`, and copies to and from its arguments what one of the two takes in parts.
ir::Body adapter(ir::Module& module, const ir::Function& caller, ir::FunctionId callee, bool callee_takes_parts) {
  ir::Builder b(module);
  b.set_location({caller.loc});
  ir::Values given;
  for (const ir::TypeId type : caller.parameters) given.push_back(b.parameter(type));
  ir::Values arguments;
  ir::Values outer;  // What the caller was given, part by part.
  ir::Values inner;  // The copy of each that the callee gets.
  size_t next = 0;
  for (const ir::TypeId whole : (callee_takes_parts ? caller : module[callee]).parameters) {
    if (!points_to_spread(module.types, whole)) {
      arguments.push_back(given[next++]);
    } else if (callee_takes_parts) {
      append_parts(b, given[next++], outer);
      while (inner.size() < outer.size()) {
        inner.push_back(b.variable(b.pointee(outer[inner.size()])));
        arguments.push_back(inner.back());
      }
    } else {
      arguments.push_back(b.variable(module.types[whole].element));
      append_parts(b, arguments.back(), inner);
      while (outer.size() < inner.size()) outer.push_back(given[next++]);
    }
  }
  for (size_t at = 0; at < outer.size(); ++at) b.copy(inner[at], outer[at]);
  const ir::Value result = b.emit(ir::Op::Call, caller.result, arguments, {.imm = callee.index});
  for (size_t at = 0; at < outer.size(); ++at) b.copy(outer[at], inner[at]);
  b.return_value(caller.result == ir::Types::kVoid ? ir::Value() : result);
  return b.finish(caller.result);
}

}  // namespace

void spread_resources(ir::Module& module) {
  if (module.context.options.model != kOfflineModel) return;
  const auto must_spread = [&](ir::TypeId type) { return points_to_spread(module.types, type); };
  for (const ir::FunctionId id : module.function_ids()) {
    ir::Function& whole = module[id];
    const bool is_imported = whole.linkage == ir::Linkage::Imported;
    if ((!is_imported && whole.linkage != ir::Linkage::Exported) || std::ranges::none_of(whole.parameters, must_spread))
      continue;
    ir::Function spread{.name = whole.name,
                        .mangled_name = whole.mangled_name,
                        .loc = whole.loc,
                        .result = whole.result,
                        .linkage = std::exchange(whole.linkage, ir::Linkage::Internal),
                        .denormals = whole.denormals};
    for (const ir::TypeId type : whole.parameters) {
      if (must_spread(type)) {
        append_parameters(module.types, module.types[type].element, spread.parameters);
      } else {
        spread.parameters.push_back(type);
      }
    }
    if (!is_imported) spread.body = adapter(module, spread, id, false);
    const ir::FunctionId added = module.add_function(std::move(spread));
    if (is_imported) whole.body = adapter(module, whole, added, true);
  }
}

}  // namespace sheen::dxil
