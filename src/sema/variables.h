#pragma once

// Variables of every storage class, constant buffers, and their registers.
//
// It knows no buffer layout and assigns no register: src/interface does that for what a shader uses.

#include "sema/checker.h"

namespace sheen::sema {

// ---- variables.cpp

// A variable is in scope in its own initialiser, which is read between these two. A field or a pattern has no id.
VarId begin_variable(Checker& c, const Declaration& declaration);
void end_variable(Checker& c, VarId id, const Declaration& declaration);
ast::BufferId declare_buffer(Checker& c, const Declaration& declaration, bool is_texture_buffer);

// Records that the variable behind `place` may change.
void note_write(Checker& c, ExprId place);

// ---- registers.cpp

// Leaves a resource with one register. For SPIR-V it is the first, whose letter chooses the shift. For DXIL each is
// written over the one before.
const ast::Annotations* settle_registers(Checker& c, const ast::Annotations* written, TypeId id);

// A register also gives a place in $Globals: for DXIL the last, of any class, and for SPIR-V the first, if it is `c`.
void place_uniform(Checker& c, ast::Variable& variable);

// Remembers the first field with a register, which is an error only if the struct becomes a uniform.
void note_field_register(Checker& c, RecordInfo& owner, const ast::Field& field);

inline void end_buffer(Checker& c, ast::BufferId id) {
  c.ast.buffer_ends.push_back({id, static_cast<uint32_t>(c.ast.globals.size())});
}

}  // namespace sheen::sema
