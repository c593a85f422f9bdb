#pragma once

// `[clipplanes(a, b)]` gives a shader one more SV_ClipDistance output for each plane.

#include <span>

#include "lower/program.h"

namespace sheen::lower {

iface::Field clip_distance_declaration(Program& program, const ast::Function& entry, uint32_t plane);

// A pointer to the float4 SV_Position in the variable that `declaration` describes; none if it has none.
ir::Value find_position(ir::Builder& builder, ir::Value variable, const iface::Field& declaration);

ir::Value clip_distance(Program& program, ir::Builder& builder, ast::ExprId plane, ir::Value position);

}  // namespace sheen::lower
