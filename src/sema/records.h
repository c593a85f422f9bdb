#pragma once

// Structs, classes and enums.
//
// It knows no memory layout, and nothing of methods but their scope.

#include "sema/checker.h"

namespace sheen::sema {

// ---- records.cpp

// An incomplete struct, which no name leads to yet.
TypeId make_record(Checker& c, Symbol name, SourceLoc loc, Scope* parent);

// Declares a struct. If a definition follows, its members come next, and then `end_record`.
OpenType begin_record(Checker& c, const Declaration& declaration);

// Begins the definition of a struct that is already declared.
OpenType open_record(Checker& c, TypeId id, const Declaration& declaration);

// Begins a struct or enum that is a template, or lies in one.
OpenType open_pattern_type(Checker& c, const Declaration& written, ScopeKind kind);
void declare_field(Checker& c, const Declaration& declaration);
bool is_anonymous_record(const Checker& c, TypeId id);

// How deeply arrays and structs nest in the type.
uint32_t nesting_of(Checker& c, TypeId id);
void end_record(Checker& c, const OpenType& open);

// ---- enums.cpp

OpenType begin_enum(Checker& c, const Declaration& declaration);
void declare_enumerator(Checker& c, const Declaration& declaration);
void end_enum(Checker& c, const OpenType& open);

// ---- payloads.cpp

void check_payload_qualifiers(Checker& c, const ast::Field& field);

// For a struct that rays carry.
void check_payload_type(Checker& c, TypeId id, SourceLoc loc);

}  // namespace sheen::sema
