#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/context.h"
#include "base/hash_index.h"
#include "base/small_vector.h"
#include "base/table.h"
#include "interface/entry_point.h"
#include "interface/resource.h"
#include "ir/function.h"

namespace sheen::ir {

class DebugInfo;

enum class ConstantKind : uint8_t {
  Undefined,  // Of any type.
  Scalar,
  Composite,  // A vector or matrix; or an array or struct, which only a global's initialiser may be.
};

struct Constant {
  ConstantKind kind = ConstantKind::Undefined;
  TypeId type;
  uint64_t bits = 0;  // A scalar's `storage_bits`, zero-extended. True is one.
  std::span<const Value> members;
};

class Constants {
 public:
  Constants(Arena& arena, Types& types) : arena_(arena), types_(types) {}

  const Constant& operator[](Value value) const { return constants_[value.constant()]; }
  uint32_t size() const { return constants_.size(); }

  Value undefined(TypeId type) {
    return type.index < undefined_.size() && undefined_[type.index] ? undefined_[type.index] : add_undefined(type);
  }
  Value from_bits(TypeId scalar, uint64_t bits);
  Value composite(TypeId type, std::span<const Value> members);
  // These convert the number to the component type, and repeat it in every component of any type.
  Value integer(TypeId type, int64_t number);
  Value real(TypeId type, double number);
  Value zero(TypeId type) { return integer(type, 0); }
  Value uint(uint32_t number) {
    if (number >= small_uints_.size()) return from_bits(Types::kUint, number);
    Value& known = small_uints_[number];
    return known ? known : known = from_bits(Types::kUint, number);
  }
  Value boolean(bool truth) { return from_bits(Types::kBool, truth ? 1 : 0); }

  bool is_undefined(Value value) const { return value.is_constant() && (*this)[value].kind == ConstantKind::Undefined; }
  // The number in a scalar constant of that class; integers and booleans extend by their signedness.
  std::optional<int64_t> as_integer(Value value) const;
  std::optional<double> as_real(Value value) const;
  Value member(Value composite, uint32_t index);  // Of a constant, which may be undefined.
  // A scalar constant itself, or the one that fills a vector or matrix; else none. Takes any value.
  Value splat_of(Value value) const;

 private:
  Value intern(const Constant& constant);
  Value add_undefined(TypeId type);
  template <typename MakeScalar>
  Value filled(TypeId type, MakeScalar make_scalar);

  Arena& arena_;
  Types& types_;
  FlatTable<ConstantId, Constant> constants_;
  HashIndex<ConstantId> index_;
  PlainVector<Value> undefined_;  // By type.
  std::array<Value, 64> small_uints_;
};

enum class Space : uint8_t {
  Function,  // A Variable.
  Private,   // A static.
  Constant,  // A static that is never written.
  GroupShared,
  Resource,  // Holds handles. A load from it becomes a Handle.
  Input,
  Output,
  MeshIndices,   // An array of uint2 or uint3.
  MeshPayload,   // What a mesh shader receives.
  BuiltInInput,  // `[[vk::ext_builtin_input]]`. It is never split, and has no initialiser.
  Inline,        // Inline SPIR-V gives its storage class, built-in or decorations. It is never split or made local.
  // Only pointers have the spaces below.
  ConstantBuffer,  // Texture buffers too.
  ReadOnlyBuffer,
  WritableBuffer,
  Texel,
  Address,
  ReadOnlyRecord,  // Of a work graph.
  WritableRecord,
  Parameter,  // Not known before inlining.
};

constexpr bool is_read_only(Space space) {
  return space == Space::Constant || space == Space::Resource || space == Space::Input || space == Space::MeshPayload ||
         space == Space::BuiltInInput || space == Space::ConstantBuffer || space == Space::ReadOnlyBuffer ||
         space == Space::ReadOnlyRecord;
}

// Whether other threads may write it. Of the outputs, only a mesh shader's are written in place.
constexpr bool is_shared(Space space) {
  return space == Space::GroupShared || space == Space::Output || space == Space::MeshIndices ||
         space == Space::Inline || space == Space::WritableBuffer || space == Space::Address ||
         space == Space::WritableRecord;
}

// Whether it lies in a buffer or texture, which a descriptor or an address leads to.
constexpr bool is_in_resource(Space space) {
  return space == Space::ConstantBuffer || space == Space::ReadOnlyBuffer || space == Space::WritableBuffer ||
         space == Space::Texel || space == Space::Address;
}

constexpr bool is_in_record(Space space) { return space == Space::ReadOnlyRecord || space == Space::WritableRecord; }

// Whether it is one of the shader's own variables.
constexpr bool is_plain_memory(Space space) {
  return space == Space::Function || space == Space::Private || space == Space::Constant || space == Space::GroupShared;
}

// As a Value, a global is a pointer to `type`. Back ends write only those that a live function uses.
struct Global {
  std::string_view name;
  SourceLoc loc;
  TypeId type;
  Space space = Space::Private;
  bool is_precise = false;
  bool is_external = false;  // Groupshared and not `static`, so that only one library may define its name.
  Value initializer;         // A constant, or none.
  iface::ResourceId resource;
  // An input or output begins as a whole parameter, whose leaves are the entry's elements from `element` on. The
  // optimiser splits it, so that a back end sees one global for a leaf, of the element's type under the port's
  // outer array. Several may name one element. A patch function reads its OutputPatch as inputs that name the
  // control-point function's output elements.
  uint32_t entry = 0;
  uint32_t element = 0;
  const ast::Annotations* annotations = &ast::kNoAnnotations;  // For inline SPIR-V, and to name a SpecConstant.
};

// Ray-tracing shaders take pointers to their payload and attributes. All others take and return nothing, and
// reach the pipeline through globals.
struct Entry {
  iface::EntryPoint interface_data;
  FunctionId function;
  FunctionId patch_function;
};

// What a call of a function with `[[vk::ext_instruction]]` stands for.
struct InlineInstruction {
  enum class Role : uint8_t { Value, Literal, Reference };

  std::string_view name;
  const ast::InlineSpirv* spirv = nullptr;
  std::span<const Role> roles;  // By operand.
};

struct InlinedCall {
  Location call;
  FunctionId callee;
};

// Where a pointer leads: its root, and the index of each Access from there.
struct PointerPath {
  Value root;
  Space space = Space::Function;
  SmallVector<Value> indices;
};

// In the immediate of an Uninitialized, beside the 0 or 1 that it reads as: it was found before any unrolling.
inline constexpr uint32_t kSurelyUnset = 2;

struct Module {
  explicit Module(Context& compile)
      : context(compile),
        types(compile.arena),
        constants(compile.arena, types),
        globals(compile.arena),
        inlined_calls(compile.arena) {}

  Function& operator[](FunctionId id) { return functions[id.index]; }
  const Function& operator[](FunctionId id) const { return functions[id.index]; }
  FunctionId add_function(Function function);
  IdRange<FunctionId> function_ids() const { return {0, static_cast<uint32_t>(functions.size())}; }

  TypeId type_of(const Body& body, Value value) {
    if (value.is_inst()) return body[value.inst()].type;
    if (value.is_constant()) return constants[value].type;
    return value ? types.pointer(globals[value.global()].type) : Types::kVoid;
  }
  Space space_of(const Body& body, Value pointer) const;
  PointerPath trace(const Body& body, Value pointer) const;
  // The opcode's traits, refined by the operands: a load of read-only memory is pure, for one.
  Traits traits_of(const Body& body, InstId inst) const;
  // Whether a store to one resource may change what a read-only one holds.
  bool resources_may_alias() const { return context.options.dxil.resources_may_alias; }
  // Adds a note for each call from the entry point to `location`, after a diagnostic there.
  void note_call_chain(Location location) const;

  Context& context;
  Types types;
  Constants constants;
  Table<GlobalId, Global> globals;
  Table<InlineId, InlinedCall> inlined_calls;
  std::deque<Function> functions;  // No function calls itself, directly or not.
  std::vector<Entry> entries;
  std::vector<iface::Resource> resources;
  std::vector<iface::Subobject> subobjects;
  std::vector<InlineInstruction> inline_instructions;
  std::vector<const ast::InlineSpirv*> requirements;  // Of the variables, fields and aliases that are in use.
  std::vector<Symbol> strings;                        // A string's value is its position here.
  FunctionId initializer;            // In a library, what gives statics their values, if any code must.
  std::shared_ptr<DebugInfo> debug;  // Only where variables are to be described.
  // Set during lowering, and after it until whatever is `precise` has spread. Meanwhile folds are exact.
  bool precise_is_pending = false;
  // While this is set, float arithmetic on an undefined value leaves an Uninitialized, for `optimize` to report.
  bool marks_uninitialized = false;
  bool has_unrolled = false;  // From then on, a value may be known to be unset that DXC keeps in a loop.
  // Set by `opt::scalarize`. From then on no fold turns a Construct into another kind of vector.
  bool is_scalarized = false;
};

}  // namespace sheen::ir
