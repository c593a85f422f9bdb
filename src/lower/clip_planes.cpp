#include "lower/clip_planes.h"

#include <algorithm>
#include <cctype>

#include "lower/function_lowering.h"

namespace sheen::lower {
namespace {

bool is_position(std::string_view semantic) {
  constexpr std::string_view kName = "sv_position";
  if (semantic.ends_with('0')) semantic.remove_suffix(1);
  return std::equal(semantic.begin(), semantic.end(), kName.begin(), kName.end(),
                    [](unsigned char written, char lower) { return std::tolower(written) == lower; });
}

}  // namespace

iface::Field clip_distance_declaration(Program& program, const ast::Function& entry, uint32_t plane) {
  Arena& arena = program.module.context.arena;
  const std::string_view semantic = arena.copy_text(fmt::format("SV_ClipDistance{}", plane));
  return {.name = semantic,
          .loc = entry.loc,
          .type = ir::Types::kFloat,
          .annotations = arena.make(ast::Annotations{.semantic = semantic, .semantic_loc = entry.loc})};
}

ir::Value find_position(ir::Builder& builder, ir::Value variable, const iface::Field& declaration) {
  if (declaration.type == builder.types().vector(Scalar::Float32, 4) && is_position(declaration.annotations->semantic))
    return variable;
  if (builder.types()[declaration.type].kind != ir::TypeKind::Struct) return {};
  const std::span<const iface::Field> fields = builder.types().fields(declaration.type);
  for (uint32_t i = 0; i < fields.size(); ++i) {
    if (const ir::Value found = find_position(builder, builder.access(variable, i), fields[i])) return found;
  }
  return {};
}

ir::Value clip_distance(Program& program, ir::Builder& builder, ast::ExprId plane, ir::Value position) {
  const ir::TypeId float4 = builder.type_of(position);
  const ir::FunctionId getter =
      program.module.add_function({.name = "clipplanes", .loc = program.ast.exprs[plane].loc, .result = float4});
  FunctionLowering(program, getter).lower_getter(plane);
  const ir::Value coefficients = builder.emit(ir::Op::Call, float4, {}, {.imm = getter.index});
  return builder.emit(ir::Op::Dot, ir::Types::kFloat, {position, coefficients});
}

}  // namespace sheen::lower
