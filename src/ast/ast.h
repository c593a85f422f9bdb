#pragma once

// The typed syntax tree. Sema has decided every language rule by the time a node exists: names are resolved,
// overloads chosen, templates instantiated, and each implicit conversion is a node of its own.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "ast/annotations.h"
#include "ast/operands.h"
#include "ast/operators.h"
#include "ast/types.h"
#include "base/source_loc.h"
#include "base/symbols.h"
#include "base/table.h"
#include "base/watched_table.h"

namespace sheen::ast {

using StmtId = Id<struct StmtTag>;
using VarId = Id<struct VarTag>;
using FunctionId = Id<struct FunctionTag>;
using BufferId = Id<struct BufferTag>;
using ScopeId = Id<struct ScopeTag>;
using SignatureId = Id<struct SignatureTag>;

enum class Intrinsic : uint16_t;  // Listed in ast/intrinsics.h.

// No node marks the reading of a place: the context says whether a place or its value is meant.
enum class ExprKind : uint8_t {
  Error,
  // A scalar or enum. `payload` holds a double's bits, or the integer extended to 64 bits by its signedness.
  // Enumerators, `sizeof` and non-type template arguments become literals too.
  Literal,
  String,    // `payload` is the Symbol of its unescaped text.
  Variable,  // `payload` is the VarId.
  This,
  // [record or ConstantBuffer<record> or TextureBuffer<record>]. `payload` is the position among the fields.
  // Inherited members, and conversions to a base, go through the field that holds the base.
  Member,
  Swizzle,  // [scalar, vector or matrix]. Byte i of `payload` is the row-major position of component i.
  Index,    // [array, vector, matrix or patch; integer scalar]. Subscripts of other objects are intrinsics.
  // [value]. Any conversion or cast; the two types say which: component type, splat, truncation, reshaping,
  // flat cast, ConstantBuffer<T> to T, heap element to resource, address to buffer pointer or back, or to void.
  Convert,
  // A constructor or initialiser list: the operands are flattened to scalars and objects, each of which is
  // converted to the next component of the result. Unless `payload` is zero, it is the length that
  // `Ast::operand_starts` had once this list's were added.
  Construct,
  Unary,   // [operand], of the result's type.
  Binary,  // [left, right], of one type, for shifts too. `&&` and `||` short-circuit from HLSL 2021.
  // [place, value]. With an `op`, the place's value is converted to the type of `value`, combined with it and
  // converted back.
  Assign,
  Conditional,  // [bool scalar or of the result's shape, then, else]. Short-circuits from HLSL 2021.
  Comma,        // [discarded, result]
  // [object unless static or free; one argument for each parameter, defaults included]. `payload` is the
  // FunctionId. `in` arguments have the parameter's type; `out` and `inout` arguments are unconverted places.
  Call,
  // As Call; `payload` is the SignatureId. `loc` is that of the intrinsic's name.
  Intrinsic,
  Dependent,  // Stands only in templates; `payload` is sema's own.
};

// Literal types remain only on expressions made of literals alone, which are evaluated at 64 bits.
struct Expr {
  ExprKind kind = ExprKind::Error;
  Operator op = Operator::None;
  bool is_place = false;     // Names storage.
  bool is_writable = false;  // A place that may be assigned.
  TypeId type;
  SourceLoc loc;
  [[no_unique_address]] Operands operands;
  bool is_open_literal = false;  // Sema's own: of a literal type, yet computed at run time.
  uint16_t height = 0;           // The longest path down to a leaf, which sema limits.
  uint64_t payload = 0;

  uint32_t index() const { return static_cast<uint32_t>(payload); }
  VarId variable() const { return VarId(index()); }
  FunctionId function() const { return FunctionId(index()); }
  SignatureId signature() const { return SignatureId(index()); }
  uint32_t component(uint32_t i) const { return (payload >> (8 * i)) & 0xFF; }
};

enum class StmtKind : uint8_t {
  Block,       // `children`. A declaration in a `for`, `if` or `switch` header stands in a block around it.
  Declare,     // `variable`; static locals too.
  Expression,  // `expr`
  If,          // `expr` is a bool scalar; `children` are then and, if any, else.
  While,       // Also `for`. `expr` (a bool scalar) and `step` are optional; `children` is the body.
  DoWhile,     // `expr`; `children` is the body.
  Switch,      // `expr` is an integer scalar; `children` are statements and labels, all at one level.
  Case,        // `expr` is a literal of the selector's type.
  Default,
  Break,
  Continue,
  Return,  // `expr` is optional, and has the function's return type.
  Discard,
};

enum class ControlHint : uint8_t { None, Branch, Flatten, ForceCase, Call, Loop, Unroll, FastOpt };

struct Stmt {
  StmtKind kind = StmtKind::Block;
  ControlHint hint = ControlHint::None;
  SourceLoc loc;
  ExprId expr;
  ExprId step;
  VarId variable;
  uint32_t unroll_count = 0;  // Of `[unroll(n)]`.
  std::span<const StmtId> children;
};

enum class Storage : uint8_t {
  Local,
  Parameter,
  Static,  // Global, local or member.
  GroupShared,
  Uniform,  // Any other global: a resource, a member of a cbuffer or of $Globals, a subobject or a string.
};

enum class Direction : uint8_t {
  In,
  Out,
  InOut,
  Reference,  // Never copied: atomic destinations, groupshared parameters, mesh outputs and payloads.
};

struct Variable {
  Symbol name;
  SourceLoc loc;
  TypeId type;
  ScopeId scope;
  Storage storage = Storage::Local;
  Direction direction = Direction::In;
  bool is_precise = false;
  bool is_uniform_parameter = false;
  bool is_declared_static = false;  // Groupshared memory may be too.
  bool is_written = false;  // Of a local or parameter: something other than its initialiser or a method may change it.
  bool initializer_writes = false;  // Of a static: it must then be initialised, even if nothing names it.
  // The initialiser or default argument, converted to `type`. That of a subobject is a Construct whose
  // operands are its strings and integers.
  ExprId initializer;
  BufferId buffer;  // The cbuffer or tbuffer that holds it.
  const Annotations* annotations = &kNoAnnotations;
};

// A `cbuffer` or `tbuffer` block.
struct Buffer {
  Symbol name;
  SourceLoc loc;
  bool is_texture_buffer = false;
  const Annotations* annotations = &kNoAnnotations;
};

// Where a buffer's closing brace stands.
struct BufferEnd {
  BufferId buffer;
  uint32_t globals_before = 0;
};

struct Field {
  Symbol name;
  SourceLoc loc;
  TypeId type;
  bool is_base = false;  // The base class, which comes first.
  bool is_precise = false;
  bool is_bit_field = false;
  uint8_t bit_width = 0;
  bool extends_sign = false;     // Of a bit-field, when it is read.
  uint64_t first_component = 0;  // Its position in the flattened record.
  const Annotations* annotations = &kNoAnnotations;
};

// A type, or else a value.
struct TemplateArgument {
  TypeId type;
  bool is_value = false;
  int64_t value = 0;

  bool operator==(const TemplateArgument&) const = default;
};

// The templates of inline SPIR-V.
enum class OpaqueForm : uint8_t {
  Sized,     // <opcode, size, alignment, operands...>
  Unsized,   // <opcode, operands...>
  Numbered,  // <number>, which a function with [[vk::ext_type_def]] defines.
  Constant,  // <type, value>, as an operand.
  Literal,   // <a Constant>, likewise.
};
inline constexpr std::string_view kOpaqueForms[] = {"vk::SpirvType", "vk::SpirvOpaqueType", "vk::ext_type",
                                                    "vk::integral_constant", "vk::Literal"};

struct OpaqueType {
  OpaqueForm form = OpaqueForm::Unsized;
  std::span<const TemplateArgument> arguments;

  uint32_t number(size_t position) const { return static_cast<uint32_t>(arguments[position].value); }
  uint32_t size() const { return form == OpaqueForm::Sized ? number(1) : 0; }
  uint32_t alignment() const { return form == OpaqueForm::Sized ? number(2) : 1; }
  std::span<const TemplateArgument> operands() const {
    if (form == OpaqueForm::Sized) return arguments.subspan(3);
    return arguments.subspan(form == OpaqueForm::Unsized ? 1 : arguments.size());
  }
};

// An alias whose attributes ask for capabilities or extensions, wherever its type is used.
struct MarkedType {
  TypeId type;
  const InlineSpirv* spirv;
};

// A namespace or record, as far as qualified names need it. None is the global scope.
struct Scope {
  Symbol name;
  ScopeId parent;
  RecordId record;
};

// What a type comes to when it is flattened. The numbers saturate.
struct Extent {
  uint64_t count = 0;    // Of scalars and objects.
  uint64_t unnamed = 0;  // Bit-fields without a name, which `count` leaves out.
  uint64_t size = 0;     // As `sizeof` gives it.
  uint32_t alignment = 1;
  bool has_object = false;
  bool has_value_object = false;
  bool has_long_vector = false;
};

struct Record {
  Symbol name;
  SourceLoc loc;
  ScopeId scope;  // The one that contains it.
  bool is_complete = false;
  bool is_class = false;
  bool is_ray_payload = false;
  bool tracks_sharing = false;  // [NodeTrackRWInputSharing]
  std::span<const Field> fields;
  std::span<const TemplateArgument> template_arguments;
  Extent extent;  // Measured once, so that no use of the record has to walk its fields.
};

struct Enumerator {
  Symbol name;
  int64_t value = 0;
};

struct Enum {
  Symbol name;
  SourceLoc loc;
  ScopeId scope;
  bool is_class = false;            // Its values are not numbers. As in DXC, those of an `enum struct` are.
  bool is_typed_by_values = false;  // It has no stated type, and is not scoped.
  bool has_small_values = true;     // All fit both `int` and `uint`.
  std::span<const Enumerator> enumerators;

  bool is_signless() const { return is_typed_by_values && has_small_values; }
};

// One record serves a function's declarations and its definition.
struct Function {
  Symbol name;
  SourceLoc loc;
  ScopeId scope;
  TypeId result;
  TypeId this_type;  // None unless it is a non-static method.
  std::span<const VarId> parameters;
  StmtId body;  // None if it is never defined.
  bool is_static = false;
  bool is_inline = false;
  bool is_export = false;
  bool is_noinline = false;
  bool is_precise = false;
  std::span<const TemplateArgument> template_arguments;
  const Annotations* annotations = &kNoAnnotations;  // Of the return value.
  const EntryAttributes* entry = &kNoEntryAttributes;
  FunctionId patch_function;
  std::span<const ExprId> clip_planes;
};

struct Parameter {
  TypeId type;
  Direction direction = Direction::In;
};

// One overload of a built-in function or method, with concrete types. A method's object is parameter 0.
struct Signature {
  Intrinsic intrinsic{};
  TypeId result;
  std::span<const Parameter> parameters;
};

struct Ast {
  Ast(Arena& storage, Symbols& names)
      : arena(storage),
        symbols(names),
        stmts(storage),
        variables(storage),
        functions(storage),
        records(storage),
        enums(storage),
        opaques(storage),
        buffers(storage),
        scopes(storage),
        signatures(storage) {}

  const Type& type_of(ExprId expr) const { return types[exprs[expr].type]; }
  // Of a Construct. Empty if its list is short.
  std::span<const uint32_t> starts_in(const Expr& list) const {
    return std::span(operand_starts).first(list.index()).last(list.index() != 0 ? list.operands.size() : 0);
  }

  Arena& arena;
  Symbols& symbols;
  Types types;
  FlatTable<ExprId, Expr> exprs;
  Table<StmtId, Stmt> stmts;
  WatchedTable<VarId, Variable> variables;
  WatchedTable<FunctionId, Function> functions;
  WatchedTable<RecordId, Record> records;
  WatchedTable<EnumId, Enum> enums;
  Table<OpaqueId, OpaqueType> opaques;
  Table<BufferId, Buffer> buffers;
  Table<ScopeId, Scope> scopes;
  Table<SignatureId, Signature> signatures;
  // For each operand of each long list: the component of the result at which it begins.
  PlainVector<uint32_t> operand_starts;

  // The tables may also hold what other compiles declared, so neither their sizes nor the order of their ids say
  // anything of this source. These lists do.

  std::vector<BufferId> buffer_starts;
  std::vector<BufferEnd> buffer_ends;  // In source order, which is the order that buffers are bound in.
  // In source order: every variable outside functions, cbuffer members and static data members included.
  std::vector<VarId> globals;
  // In source order: every function with a body that is not a template or an instance of one.
  std::vector<FunctionId> definitions;
  // The `{` of each of those that bears on nothing unless it is called. One that instantiates a template does, say.
  std::vector<SourceLoc> isolated_bodies;
  std::vector<MarkedType> marked_types;
  FunctionId entry;  // None in a library.
};

// As a diagnostic spells it.
std::string type_name(const Ast& ast, TypeId type);
// `outer::inner::name`
std::string qualified_name(const Ast& ast, ScopeId scope, Symbol name);

}  // namespace sheen::ast
