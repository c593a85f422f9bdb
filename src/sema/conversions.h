#pragma once

// Which types convert to which, and how well. These functions report nothing and build no nodes.

#include <cstdint>

#include "ast/ast.h"
#include "base/options.h"

namespace sheen::sema {

struct Conversion {
  bool is_valid = false;
  bool truncates = false;        // Drops components, which deserves a warning when implicit.
  bool loses_precision = false;  // Narrows the component type, likewise.
  uint64_t cost = 0;             // Zero if no component changes. Overloads compare by its sum over the arguments.
};

Conversion implicit_conversion(const ast::Ast& ast, const LanguageOptions& language, ast::TypeId from, ast::TypeId to);
bool can_cast(const ast::Ast& ast, const LanguageOptions& language, ast::TypeId from, ast::TypeId to);

// The component type in which a binary operator or `?:` combines its operands. It is literal only if both are.
Scalar common_scalar(Scalar left, Scalar right);
// The component type with which a number or an enum takes part in arithmetic. As in DXC, an enum that is
// stored as `uint` counts as `int`, but here only if that holds its values.
Scalar promoted_scalar(const ast::Ast& ast, const ast::Type& number);
// The type to which both numeric or enum operands convert, shape included; none if the shapes do not fit.
ast::TypeId common_type(ast::Ast& ast, ast::TypeId left, ast::TypeId right);

// How many scalars and objects the type flattens to, in an initialiser list or flat cast. Saturates.
uint64_t flat_count(const ast::Ast& ast, ast::TypeId type);
// DXC wants an initialiser for each of these too, and then drops that many from the end.
uint64_t unnamed_bit_field_count(const ast::Ast& ast, ast::TypeId type);
bool contains_object(const ast::Ast& ast, ast::TypeId type);
bool contains_value_object(const ast::Ast& ast, ast::TypeId type);
bool contains_long_vector(const ast::Ast& ast, ast::TypeId type);
// None unless the type is a record with a base.
ast::TypeId base_of(const ast::Ast& ast, ast::TypeId derived);
bool is_derived_from(const ast::Ast& ast, ast::TypeId derived, ast::TypeId base);
// Whether it is a writable struct that is cast to another of as many components, and so can be an output.
bool is_recast_place(const ast::Ast& ast, ast::ExprId value);
// What `sizeof` gives, for a type without objects. A record keeps the size that it was measured with.
uint64_t size_of(const ast::Ast& ast, ast::TypeId type, bool native_16bit);
// For a record that is being completed. It also gives each field its first component.
ast::Extent measure_fields(const ast::Ast& ast, std::span<ast::Field> fields, bool native_16bit);

}  // namespace sheen::sema
