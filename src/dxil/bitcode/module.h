#pragma once

// An LLVM 3.7 module in memory. Types, constants and metadata are interned, and cost nothing in the output unless
// something that is written refers to them.

#include <array>
#include <cstdint>
#include <deque>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/hash_index.h"
#include "base/id.h"
#include "dxil/bitcode/body.h"
#include "dxil/bitcode/codes.h"

namespace sheen::dxil::bc {

// One module is written in up to three forms. Named metadata and globals say which they belong to.
using Variants = uint8_t;
inline constexpr Variants kProgram = 1;           // The DXIL part.
inline constexpr Variants kReflection = 2;        // The STAT part: every function is only declared.
inline constexpr Variants kDebug = 4;             // The ILDB part: the program with source locations.
inline constexpr Variants kDescribedProgram = 8;  // The DXIL part, where it keeps what reflection reads.
inline constexpr Variants kEveryVariant = kProgram | kReflection | kDebug | kDescribedProgram;

enum class TypeKind : uint8_t {
  Void,
  Half,
  Float,
  Double,
  Label,
  Metadata,
  Integer,
  Pointer,
  Array,
  Vector,
  Struct,
  Function,
};

// The `count` of a struct.
enum StructForm : uint8_t { kPlainStruct, kPackedStruct, kOpaqueStruct };

struct Type {
  TypeKind kind = TypeKind::Void;
  uint32_t count = 0;                // Bits of an integer, length of an array or vector, address space, or StructForm.
  TypeRef element;                   // Also what a pointer points to, or a function returns.
  std::span<const TypeRef> members;  // Fields or parameters.
  std::string_view name;             // Of a struct that has one.
};

enum class ConstantKind : uint8_t { Undefined, Null, Integer, Real, Aggregate, ElementPointer, Cast };

struct Constant {
  ConstantKind kind = ConstantKind::Undefined;
  TypeRef type;
  uint64_t bits = 0;  // Of a number, zero-extended; the Cast; or 1 for an ElementPointer that is not `inbounds`.
  std::span<const Value> operands;
};

// Numbered as the bitcode numbers them.
enum class Linkage : uint8_t {
  External = 0,
  Appending = 2,
  Internal = 3,
  ExternalWeak = 7,
  Common = 8,
  Private = 9,
  AvailableExternally = 12,
  WeakAny = 16,
  WeakOdr = 17,
  LinkOnceAny = 18,
  LinkOnceOdr = 19,
};

struct Global {
  std::string_view name;
  TypeRef type;  // What it holds. As a Value, it is a pointer to this.
  uint32_t address_space = 0;
  Linkage linkage = Linkage::External;
  bool is_constant = false;
  bool unnamed_address = false;
  uint32_t alignment = 0;
  Value initializer;
  Variants variants = kEveryVariant;
};

// Bit n is the function attribute that the bitcode numbers n.
using Attributes = uint64_t;
inline constexpr Attributes kAlwaysInline = 1U << 2, kNoDuplicate = 1U << 12, kNoInline = 1U << 14,
                            kNoReturn = 1U << 17, kNoUnwind = 1U << 18, kReadNone = 1U << 20, kReadOnly = 1U << 21,
                            kArgumentMemoryOnly = uint64_t{1} << 45;

// Any attribute of a function or call, or of its result or a parameter.
struct Attribute {
  uint32_t slot = kFunctionAttributeSlot;  // Else zero for the result, or one more than a parameter's position.
  AttributeForm form = kFlagAttribute;
  uint8_t kind = 0;  // Of a flag or a number, as the bitcode numbers it.
  uint64_t number = 0;
  std::string_view key;
  std::string_view value;
};

struct Function {
  std::string_view name;
  TypeRef type;
  Linkage linkage = Linkage::External;
  Attributes attributes = 0;
  std::string_view denormal_mode;  // The value of "fp32-denorm-mode", if it has one.
  bool waves_include_helper_lanes = false;
  // A function that was read or assembled has the position of an attribute list instead of those three.
  uint32_t attribute_list = 0;
  Variants variants = kEveryVariant;
  Body body;  // Empty for a declaration.
};

enum class NodeKind : uint8_t { String, Value, Tuple, Record };

// Metadata. A default NodeRef among operands is `null`.
struct Node {
  NodeKind kind = NodeKind::Tuple;
  bool is_distinct = false;
  uint8_t code = 0;  // Of a Record: a debug-information node, as the bitcode lays it out.
  Value value;
  std::string_view text;
  std::span<NodeRef> operands;
  // A Record's fields. Where bit i of `node_fields` is set, field i is the next of `operands` instead.
  std::span<const uint64_t> fields;
  uint32_t node_fields = 0;
};

struct NamedMetadata {
  std::string_view name;
  std::span<const NodeRef> operands;
  Variants variants = kEveryVariant;
};

class Module {
 public:
  // These have the same ids in every module.
  static constexpr TypeRef kVoid{0}, kHalf{1}, kFloat{2}, kDouble{3}, kI1{4}, kI8{5}, kI16{6}, kI32{7}, kI64{8};

  static constexpr uint32_t kBasicTypes = kI64.index + 1;
  static constexpr bool is_basic(TypeRef type) { return type.index < kBasicTypes; }

  // Names and lists that are passed in are copied to the arena, except those inside a Global or Function.
  explicit Module(Arena& arena);
  Arena& arena() const { return arena_; }

  // ---- Types
  TypeRef intern(const Type& type);
  TypeRef pointer(TypeRef pointee, uint32_t address_space = 0) {
    return intern({.kind = TypeKind::Pointer, .count = address_space, .element = pointee});
  }
  TypeRef array(TypeRef element, uint32_t length) {
    return intern({.kind = TypeKind::Array, .count = length, .element = element});
  }
  TypeRef vector(TypeRef element, uint32_t length) {
    return intern({.kind = TypeKind::Vector, .count = length, .element = element});
  }
  // The same name with other members is another type, whose name gains a suffix.
  TypeRef named_struct(std::string_view name, std::span<const TypeRef> members);
  TypeRef named_struct(std::string_view name, std::initializer_list<TypeRef> members) {
    return named_struct(name, std::span(members.begin(), members.size()));
  }
  TypeRef function_type(TypeRef result, std::span<const TypeRef> parameters) {
    return intern({.kind = TypeKind::Function, .element = result, .members = parameters});
  }
  const Type& operator[](TypeRef type) const { return types_[type.index]; }
  uint32_t type_count() const { return static_cast<uint32_t>(types_.size()); }
  TypeRef member(TypeRef aggregate, uint32_t index) const {
    const Type& type = (*this)[aggregate];
    return type.kind == TypeKind::Struct ? type.members[index] : type.element;
  }
  // In bytes, under DXIL's data layout, in which a 16-bit scalar takes 32 bits unless `native_16bit` is set.
  uint64_t size_of(TypeRef type) const;
  uint32_t alignment_of(TypeRef type) const;

  // ---- Constants
  Value intern(const Constant& constant);
  Value undefined(TypeRef type) {
    return remembered(undefined_, type.index,
                      [&] { return intern(Constant{.kind = ConstantKind::Undefined, .type = type}); });
  }
  Value null(TypeRef type);
  Value number(TypeRef scalar, uint64_t bits);  // Truncates an integer.
  Value i1(bool truth) {
    return remembered(i1s_, truth ? 1 : 0, [&] { return number(kI1, truth ? 1 : 0); });
  }
  Value i8(uint32_t integer) {
    return remembered(small_i8s_, integer, [&] { return number(kI8, integer); });
  }
  Value i32(uint32_t integer) {
    return remembered(small_i32s_, integer, [&] { return number(kI32, integer); });
  }
  Value i64(uint64_t integer) { return number(kI64, integer); }
  Value f32(float real);
  Value aggregate(TypeRef type, std::span<const Value> members);
  Value i32_array(std::span<const uint32_t> integers);
  const Constant& constant(Value value) const { return constants_[value.index()]; }
  uint32_t constant_count() const { return static_cast<uint32_t>(constants_.size()); }

  // ---- Globals and functions
  Value add_global(const Global& global);
  Value add_function(Function function);
  // Gives a suffix to each global whose name a function or an earlier global has.
  void make_symbols_unique();
  Global& global(Value value) { return globals[value.index()]; }
  const Global& global(Value value) const { return globals[value.index()]; }
  Function& function(Value value) { return functions[value.index()]; }
  const Function& function(Value value) const { return functions[value.index()]; }
  // The type of a constant, global or function; or, given its function, of a parameter or instruction too.
  TypeRef type_of(Value value) const {
    if (value.is(ValueKind::Constant)) return constant(value).type;
    return (value.is(ValueKind::Global) ? global_types_ : function_types_)[value.index()];
  }
  TypeRef type_of(const Function& function, Value value) const {
    if (value.is(ValueKind::Inst)) return function.body[value].type;
    if (value.is(ValueKind::Parameter)) return (*this)[function.type].members[value.index()];
    return value.is(ValueKind::Label) || value.is(ValueKind::Node) ? kVoid : type_of(value);
  }
  TypeRef signature_of(Value function) const { return (*this)[function_types_[function.index()]].element; }

  // The position of a new list, or zero for an empty one. Its texts must live as long as the module.
  uint32_t add_attribute_list(std::span<const Attribute> attributes);
  uint32_t attribute_list_count() const { return static_cast<uint32_t>(attribute_lists_.size()); }
  // By slot.
  std::span<const Attribute> attribute_list(uint32_t position) const {
    return position == 0 ? std::span<const Attribute>() : attribute_lists_[position - 1];
  }

  // ---- Metadata
  // Adds the kind if it is new. None if there are too many.
  std::optional<Attachment> attachment_named(std::string_view name);
  std::span<const std::string_view> attachment_names() const { return attachment_names_; }
  NodeRef md_string(std::string_view text);
  NodeRef md(Value value);
  NodeRef md_i1(bool truth) { return md(i1(truth)); }
  NodeRef md_i8(uint32_t integer) { return md(i8(integer)); }
  NodeRef md_i32(uint32_t integer) {
    return remembered(small_i32_nodes_, integer, [&] { return md(i32(integer)); });
  }
  NodeRef md_i64(uint64_t integer) { return md(i64(integer)); }
  NodeRef md_tuple(std::span<const NodeRef> operands);
  NodeRef md_tuple(std::initializer_list<NodeRef> operands) {
    return md_tuple(std::span(operands.begin(), operands.size()));
  }
  // Never merged with an equal one, so its operands may be set afterwards, to later nodes too.
  NodeRef add_node(const Node& node);
  void add_named_metadata(std::string_view name, std::span<const NodeRef> operands, Variants variants = kEveryVariant);
  void add_named_metadata(std::string_view name, std::initializer_list<NodeRef> operands,
                          Variants variants = kEveryVariant) {
    add_named_metadata(name, std::span(operands.begin(), operands.size()), variants);
  }
  const Node& operator[](NodeRef node) const { return nodes_[node.index]; }
  Node& operator[](NodeRef node) { return nodes_[node.index]; }
  uint32_t node_count() const { return static_cast<uint32_t>(nodes_.size()); }

  bool native_16bit = false;
  std::vector<Global> globals;
  std::deque<Function> functions;
  std::vector<NamedMetadata> named_metadata;

 private:
  template <typename T, size_t N, typename Make>
  static T remembered(std::array<T, N>& known, uint32_t integer, Make make) {
    if (integer >= N) return make();
    if (!known[integer]) known[integer] = make();
    return known[integer];
  }

  using ConstantRef = Id<struct ConstantTag>;
  struct Extent {
    uint64_t size = 0;
    uint32_t alignment = 0;
  };

  Extent extent_of(TypeRef record) const;

  Arena& arena_;
  std::vector<Type> types_;
  mutable std::vector<Extent> extents_;  // By type: those of the structs that have been measured.
  std::vector<Constant> constants_;
  std::vector<Node> nodes_;
  std::vector<std::span<const Attribute>> attribute_lists_;
  SmallVector<std::string_view> attachment_names_{std::span(kAttachmentNames)};
  std::vector<TypeRef> global_types_;    // Pointers, by global.
  std::vector<TypeRef> function_types_;  // Likewise.
  HashIndex<TypeRef> type_index_;
  HashIndex<TypeRef> struct_names_;
  HashIndex<ConstantRef> constant_index_;
  HashIndex<NodeRef> node_index_;
  // Opcodes, tags and indices are most of the constants that are asked for.
  std::array<Value, 256> small_i32s_;
  std::array<Value, 16> small_i8s_;
  std::array<Value, 2> i1s_;
  std::array<Value, kBasicTypes> undefined_;
  std::array<NodeRef, 32> small_i32_nodes_;
};

// The bitcode of one variant. Its size is a multiple of four.
std::vector<uint8_t> write(const Module& module, Variants variant);

}  // namespace sheen::dxil::bc
