#pragma once

// The IR is structured SSA, stored flat: a function's body is one array of instructions, in which markers open
// and close the regions of four constructs.
//
//   block          if %c          loop %init          switch %s, %init
//     ...            ...            %i = param          case 1, 2
//   end            else             ...                   %p = param ... fallthrough %next
//   %r = param       ...            continue %next      case default
//                  end            end                     %q = param ...
//                  %r = param     %r = param          end
//                                                     %r = param
//
// - Every region ends in one terminator, and has no other. `exit` leaves any enclosing construct, and its
//   operands become the params after that construct's `end`. If nothing exits to an `end`, `unreachable` follows.
// - An `if` always has an `else`, and a `switch` one default. `continue` and `fallthrough` stand only at the end
//   of their construct's own region; HLSL's `continue` is an exit from a block around the loop's body.
// - A value is visible from its definition to the end of its region. So operands point only backwards.
// - The body begins with one param for each of the function's parameters.
// - Values are scalars, vectors, matrices, objects, pointers and opaque. Structs and arrays live only in memory. No
//   pointer is selected, stored or passed through an exit, so each leads back to one root.
//
// There are no use lists. A pass that adds instructions reads the old body and emits a new one through a Builder,
// which folds and numbers values as it goes. One that only takes them away edits the body in place (ir/edit.h).

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "base/small_vector.h"
#include "base/source_loc.h"
#include "interface/types.h"
#include "ir/ops.h"

namespace sheen::ir {

using iface::Type;
using iface::TypeId;
using iface::TypeKind;
using iface::Types;

using InstId = Id<struct InstTag>;
using ConstantId = Id<struct ConstantTag>;
using GlobalId = Id<struct GlobalTag>;
using FunctionId = Id<struct FunctionTag>;
using InlineId = Id<struct InlineTag>;
using DebugVariableId = Id<struct DebugVariableTag>;

// An instruction's result, a constant, a global's address, or none (an optional operand left out).
class Value {
 public:
  constexpr Value() = default;
  constexpr Value(InstId id) : bits_(id.index) {}
  constexpr Value(ConstantId id) : bits_(id.index | kConstantTag) {}
  constexpr Value(GlobalId id) : bits_(id.index | kGlobalTag) {}

  constexpr explicit operator bool() const { return bits_ != UINT32_MAX; }
  constexpr bool operator==(const Value&) const = default;
  constexpr bool is_inst() const { return (bits_ & kTagMask) == 0; }
  constexpr bool is_constant() const { return (bits_ & kTagMask) == kConstantTag; }
  constexpr bool is_global() const { return (bits_ & kTagMask) == kGlobalTag; }
  constexpr InstId inst() const { return InstId(bits_); }
  constexpr ConstantId constant() const { return ConstantId(bits_ & ~kTagMask); }
  constexpr GlobalId global() const { return GlobalId(bits_ & ~kTagMask); }
  constexpr uint32_t bits() const { return bits_; }
  static constexpr Value from_bits(uint32_t bits) { return InstId(bits); }

 private:
  static constexpr uint32_t kConstantTag = 1U << 30, kGlobalTag = 2U << 30, kTagMask = 3U << 30;
  uint32_t bits_ = UINT32_MAX;
};

struct Location {
  SourceLoc source;
  InlineId inlined_at;  // None in the function where it was written.
};

// What the branches around the place where a Builder now emits say of a condition. In a finished body, nothing.
enum class Truth : uint8_t { Unknown, False, True };

struct Inst {
  Op op = Op::Unreachable;
  uint16_t mode = 0;
  Flags flags = 0;
  Truth truth = Truth::Unknown;
  TypeId type = Types::kVoid;
  uint32_t imm = 0;  // Its operation's row says what kind of Immediate this is.
  uint32_t first_operand = 0;
  uint32_t operand_count = 0;
  Location location;

  InstId target() const { return InstId(imm); }
};
static_assert(sizeof(Inst) == 32);

inline bool is_handle(const Inst& inst) { return inst.op == Op::Handle || inst.op == Op::HeapHandle; }

// Of a HeapHandle. The source names the heap, whatever type it then gives the descriptor.
inline bool reads_sampler_heap(const Types& types, const Inst& handle) {
  return is_sampler(types[handle.type].object) != (handle.imm != 0);
}

// The operands of every texture operation, in order. Those that do not apply are none.
struct TextureOperands {
  Value texture;
  Value sampler;
  Value coordinates;  // With the layer last, and without the level. Floats with a sampler, else integers.
  Value level;
  Value bias;
  Value ddx;
  Value ddy;
  Value compare;
  std::array<Value, 4> offsets;  // All four only in a gather with one for each texel.
  Value clamp;
  Value sample;
  Value value;  // What Write writes.

  using Array = std::array<Value, kTextureOperandCount>;
  Array to_array() const { return std::bit_cast<Array>(*this); }
  static TextureOperands from(std::span<const Value> operands);
};

// What a debugger is told about a variable, whose scalars ir/debug.h numbers. It is no instruction and keeps nothing
// alive, so debug info cannot change optimised code.
struct Note {
  enum class Kind : uint8_t {
    Birth,    // Its declaration is reached.
    Assign,   // These scalars now have this value, or an unknown one if there is none.
    Observe,  // They have this value, and have had it since they were last assigned.
    Pointer,  // It lies at this pointer. `follow_variables` turns that into the other kinds.
    Home,     // This memory holds its leaf `first`, or only that leaf's component `lane`, for as long as it lives.
  };
  static constexpr uint16_t kEveryLane = UINT16_MAX;
  static constexpr uint32_t kEveryLeaf = UINT32_MAX;

  uint32_t before = 0;  // The index of an instruction.
  Kind kind = Kind::Assign;
  uint16_t lane = 0;  // The component of the value that the first scalar has.
  DebugVariableId variable;
  InlineId call;
  uint32_t first = 0;
  uint32_t count = 0;
  Value value;

  bool is_about_value() const { return kind == Kind::Assign || kind == Kind::Observe; }
};

struct Body {
  PlainVector<Inst> insts;
  PlainVector<Value> operand_pool;  // In no order, and it may hold some that no instruction has any more.
  PlainVector<Note> notes;          // In the order of their instructions.
  // A load from a global may now fold. Any rebuild sees to that.
  bool has_unfolded_loads = false;

  const Inst& operator[](InstId id) const { return insts[id.index]; }
  Inst& operator[](InstId id) { return insts[id.index]; }
  uint32_t size() const { return static_cast<uint32_t>(insts.size()); }
  IdRange<InstId> ids() const { return {0, size()}; }

  std::span<const Value> operands(const Inst& inst) const {
    return {operand_pool.data() + inst.first_operand, inst.operand_count};
  }
  std::span<Value> operands(const Inst& inst) { return {operand_pool.data() + inst.first_operand, inst.operand_count}; }
  std::span<const Value> operands(InstId id) const { return operands((*this)[id]); }
  Value operand(InstId id, uint32_t position) const { return operands(id)[position]; }
  // The instruction that defines `value`, if there is one and it is an `op`.
  const Inst* match(Value value, Op op) const {
    return value.is_inst() && (*this)[value.inst()].op == op ? &(*this)[value.inst()] : nullptr;
  }

  // What a pointer is an Access of, through any number of them.
  Value root_of(Value pointer) const {
    while (const Inst* access = match(pointer, Op::Access)) pointer = operands(*access)[0];
    return pointer;
  }
  // The params that follow a Loop, Case or End.
  IdRange<InstId> params_after(InstId marker) const;
  // The Else, Case or End that closes the region which `marker` opens.
  InstId region_end(InstId marker) const;
};

enum class Linkage : uint8_t {
  Internal,
  Entry,     // An entry point or a patch function.
  Exported,  // From a library.
  Imported,  // Into a library; it has no body.
};

// An aggregate or `out` parameter is a pointer to the caller's own copy. A function that returns an aggregate
// takes a pointer to the result first; `this` comes next.
struct Function {
  std::string_view name;
  std::string_view mangled_name;  // In a library.
  SourceLoc loc;
  TypeId result = Types::kVoid;
  std::vector<TypeId> parameters;
  Linkage linkage = Linkage::Internal;
  bool is_noinline = false;
  bool is_static_or_inline = false;    // As it was declared.
  bool is_dead = false;                // Nothing refers to it any more, and no back end writes it.
  std::optional<Denormals> denormals;  // Of a linked function, in place of the option.
  const ast::Annotations* annotations = &ast::kNoAnnotations;
  Body body;
};

}  // namespace sheen::ir
