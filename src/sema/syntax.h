#pragma once

// What the parser hands to sema. A template keeps these records, with dependent types and expressions in them,
// and each instance passes a substituted copy through the same checks.

#include <cstdint>
#include <span>
#include <string_view>

#include "ast/ast.h"
#include "base/small_vector.h"

namespace sheen::sema {

using ast::Expr;
using ast::ExprId;
using ast::ExprKind;
using ast::FunctionId;
using ast::Operator;
using ast::Stmt;
using ast::StmtId;
using ast::StmtKind;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;
using ast::VarId;
using Exprs = std::span<const ExprId>;
using ExprList = SmallVector<ExprId>;

struct Binding;
struct Scope;

enum class Modifier : uint8_t {
  Const,
  RowMajor,
  ColumnMajor,
  Snorm,
  Unorm,
  GloballyCoherent,
  ReorderCoherent,
  Unsigned,
  Static,
  Extern,
  Uniform,

  Shared,
  GroupShared,
  Precise,
  Inline,
  Export,
  Typedef,
  In,
  Out,
  InOut,
  Linear,
  NoInterpolation,
  NoPerspective,
  Centroid,
  Sample,
  Center,
  Point,
  Line,
  Triangle,
  LineAdjacency,
  TriangleAdjacency,
  Vertices,
  Primitives,
  Indices,
  Payload,
  Count,
};

std::string_view name_of(Modifier modifier);

struct Modifiers {
  uint64_t bits = 0;

  constexpr Modifiers() = default;
  constexpr Modifiers(Modifier one) : bits(uint64_t{1} << static_cast<int>(one)) {}  // NOLINT(*-explicit-*)

  // `first`, `last` and those listed between them.
  static constexpr Modifiers range(Modifier first, Modifier last) {
    return from_bits(Modifiers(last).bits * 2 - Modifiers(first).bits);
  }
  static constexpr Modifiers from_bits(uint64_t value) {
    Modifiers result;
    result.bits = value;
    return result;
  }

  constexpr bool has(Modifiers any) const { return (bits & any.bits) != 0; }
  constexpr bool empty() const { return bits == 0; }
  constexpr Modifiers only(Modifiers kept) const { return from_bits(bits & kept.bits); }
  constexpr Modifiers without(Modifiers dropped) const { return from_bits(bits & ~dropped.bits); }
  Modifier first() const;
};
constexpr Modifiers operator|(Modifiers a, Modifiers b) { return Modifiers::from_bits(a.bits | b.bits); }
constexpr Modifiers operator|(Modifier a, Modifier b) { return Modifiers(a) | Modifiers(b); }

inline constexpr Modifiers kTypeModifiers = Modifiers::range(Modifier::Const, Modifier::Unsigned);
inline constexpr Modifiers kDirections = Modifiers::range(Modifier::In, Modifier::InOut);
inline constexpr Modifiers kInterpolations = Modifiers::range(Modifier::Linear, Modifier::Center);
inline constexpr Modifiers kPrimitives = Modifiers::range(Modifier::Point, Modifier::TriangleAdjacency);
inline constexpr Modifiers kMeshRoles = Modifiers::range(Modifier::Vertices, Modifier::Payload);

// Of a parameter.
ast::Direction direction_of(Modifiers modifiers);

// A template argument as written: a type, or else a value.
struct Argument {
  TypeId type;
  ExprId value;
  SourceLoc loc;

  bool is_given() const { return type || value; }
};

// A name, perhaps qualified and with template arguments, and what it meant where it was written.
struct Name {
  Symbol symbol;
  SourceLoc loc;
  Scope* qualifier = nullptr;
  TypeId dependent_qualifier;
  bool has_arguments = false;
  bool is_operator = false;
  bool is_invalid = false;  // A fault in it has been reported.
  const Binding* binding = nullptr;
  std::span<const Argument> arguments;

  bool is_qualified() const { return qualifier != nullptr || dependent_qualifier; }
};

struct AttributeRule;

struct Attribute {
  const AttributeRule* rule = nullptr;
  SourceLoc loc;
  std::span<const ExprId> arguments;
};

// Those that are written as attributes, such as `[[row_major]]`.
Modifiers modifiers_among(std::span<const Attribute> attributes);

struct TemplateParameter {
  Symbol name;
  SourceLoc loc;
  TypeId value_type;  // None for a type parameter.
  bool is_template = false;
  Argument default_argument;
  const Binding* binding = nullptr;
};

// What every declaration of a value says. It is all that a function's parameter needs.
struct Declarator {
  Modifiers modifiers;
  Symbol name;
  SourceLoc loc;
  TypeId type;
  ExprId initializer;  // Or the default argument.
  const ast::Annotations* annotations = &ast::kNoAnnotations;
  std::span<const Attribute> attributes;
};
using Declarators = SmallVector<Declarator, 8>;

enum class DeclarationKind : uint8_t { Variable, Typedef, Function, Record, Enum, Enumerator, StaticAssert, Using };

struct Declaration {
  DeclarationKind kind = DeclarationKind::Variable;
  bool is_definition = false;  // A body or an initialiser follows.
  bool is_class = false;       // `class`, or `enum class`.
  bool is_scoped = false;      // `enum class` or `enum struct`.
  bool is_interface = false;
  bool is_const_method = false;
  bool is_specialization = false;  // Follows `template <>`.
  bool is_loop_variable = false;   // Outlives its `for`, as before HLSL 2021.
  Modifiers modifiers;
  Name name;
  TypeId type;         // Also a function's result, a record's base, and an enum's underlying type.
  ExprId initializer;  // Also the condition of an assertion.
  ExprId extra;        // A bit-field's width, or an assertion's message.
  StmtId body;         // Of a template: the function's body, or a block that declares the members.
  SourceLoc end;       // Of that body.
  const ast::Annotations* annotations = &ast::kNoAnnotations;
  std::span<const Attribute> attributes;
  std::span<const TypeId> further_bases;  // After the one in `type`.
  std::span<const Declarator> parameters;
  std::span<const TemplateParameter> template_parameters;
  // Those of the class template, for a member that is defined outside it.
  std::span<const TemplateParameter> owner_parameters;

  Declarator declarator() const {
    return {modifiers, name.symbol, name.loc, type, initializer, annotations, attributes};
  }
};

// The operation that a dependent expression or type stands for.
enum class Form : uint8_t {
  Name,
  This,
  Member,
  Call,
  MethodCall,
  Subscript,
  Unary,
  Binary,
  Assign,
  Conditional,
  Comma,
  Cast,
  Construct,
  List,
  SizeOf,
  NamedType,
  TemplateName,
  ArrayType,
  ModifiedType,
  TypeOf,
  Count,
};

// How the operand of `decltype` ends.
enum class Ending : uint8_t { Other, MemberName, Parenthesis };

struct Deferred {
  Form form = Form::Name;
  Ending ending = Ending::Other;
  TypeId type;
  ExprId expr;  // An array's length, or the operand of `decltype`.
  Modifiers modifiers;
  Name name;
};

}  // namespace sheen::sema
