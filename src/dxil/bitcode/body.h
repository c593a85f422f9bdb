#pragma once

// The instructions of an LLVM function, as one array. A block runs up to and including its terminator.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "base/small_vector.h"

namespace sheen::dxil::bc {

using TypeRef = Id<struct TypeRefTag>;
using NodeRef = Id<struct NodeRefTag>;

enum class ValueKind : uint8_t { Inst, Parameter, Constant, Global, Function, Label, Node, None = 15 };
inline constexpr size_t kValueKindCount = 7;  // Without None.

class Value {
 public:
  constexpr Value() = default;
  constexpr Value(ValueKind kind, uint32_t index) : bits_(static_cast<uint32_t>(kind) << kIndexBits | index) {}

  constexpr explicit operator bool() const { return bits_ != UINT32_MAX; }
  constexpr bool operator==(const Value&) const = default;
  constexpr ValueKind kind() const { return static_cast<ValueKind>(bits_ >> kIndexBits); }
  constexpr bool is(ValueKind wanted) const { return kind() == wanted; }
  // Whether it is the same in every function.
  constexpr bool is_of_module() const {
    constexpr auto bit = [](ValueKind each) { return 1U << static_cast<uint32_t>(each); };
    return (bit(kind()) & (bit(ValueKind::Inst) | bit(ValueKind::Parameter) | bit(ValueKind::Label))) == 0;
  }
  constexpr uint32_t index() const { return bits_ & ((1U << kIndexBits) - 1); }
  constexpr uint32_t bits() const { return bits_; }

 private:
  static constexpr uint32_t kIndexBits = 28;
  uint32_t bits_ = UINT32_MAX;
};

// Operands stand in [brackets].
enum class Opcode : uint8_t {
  Removed,          // Not written.
  Binary,           // [a, b]; `mode` is a Binary.
  Cast,             // [a]; `mode` is a Cast.
  Compare,          // [a, b]; `mode` is a Predicate.
  Select,           // [condition, a, b]
  ExtractValue,     // [struct]; `imm` is the field.
  InsertValue,      // [struct, member]; likewise.
  ExtractElement,   // [vector, index]
  InsertElement,    // [vector, component, index]
  Shuffle,          // [vector, vector, picks]
  ElementPointer,   // [pointer, indices]; `mode` is 1 for `inbounds`.
  Alloca,           // [count]; `imm` is the alignment.
  Load,             // [pointer]; `imm` is the alignment, and `mode` is 1 for `volatile`.
  Store,            // [pointer, value]; likewise.
  AtomicRmw,        // [pointer, value]; `mode` is an Rmw.
  CompareExchange,  // [pointer, compare, value]
  Phi,              // [value, label, value, label, ...]
  Call,             // [function, arguments]; `imm` is the position of its attribute list.
  // The same, for `llvm.dbg.value` and `llvm.dbg.declare`; only the debug variant has it. A parameter of the type
  // `metadata` takes a Node, or any other value, which the bitcode then wraps.
  DebugCall,
  // The rest end a block.
  Branch,  // [label], or [label if true, label if false, condition]
  Switch,  // [selector, default label, constant, label, ...]
  Return,  // [] or [value]
  Unreachable,
};

// These four are numbered as the bitcode numbers them. Floats divide with SDiv and SRem.
enum class Binary : uint8_t { Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor };
enum class Cast : uint8_t {
  Trunc,
  ZExt,
  SExt,
  FpToUi,
  FpToSi,
  UiToFp,
  SiToFp,
  FpTrunc,
  FpExt,
  PtrToInt,
  IntToPtr,
  Bitcast,
  AddressSpace,
};
enum class Predicate : uint8_t {
  Never,
  OrderedEq,
  OrderedGt,
  OrderedGe,
  OrderedLt,
  OrderedLe,
  UnorderedNe = 14,
  Eq = 32,
  Ne,
  UGt,
  UGe,
  ULt,
  ULe,
  SGt,
  SGe,
  SLt,
  SLe,
};
enum class Rmw : uint8_t { Exchange, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin };

// The bitcode's flags for `fast` arithmetic.
inline constexpr uint8_t kFastMath = 31;

// What `Inst::attachment` is attached as: a position in `Module::attachment_names`, which begins with these.
enum class Attachment : uint8_t { Precise, ControlFlowHints, NonUniform, Loop };

struct Inst {
  Opcode opcode = Opcode::Removed;
  uint8_t mode = 0;
  uint8_t flags = 0;  // Fast-math flags; on integers, the bitcode's wrapping and exactness flags.
  Attachment attachment_kind = Attachment::Precise;
  TypeRef type;  // Of its result.
  uint32_t imm = 0;
  uint32_t first_operand = 0;
  uint32_t operand_count = 0;
  NodeRef attachment;
  uint32_t origin = 0;  // The index of the IR instruction that it translates, or its offset in assembly text.

  template <Opcode... kOpcodes>
  bool is_any_of() const {
    constexpr uint32_t kSet = ((1U << static_cast<uint32_t>(kOpcodes)) | ...);
    return (kSet >> static_cast<uint32_t>(opcode) & 1) != 0;
  }
  bool is_terminator() const {
    return is_any_of<Opcode::Branch, Opcode::Switch, Opcode::Return, Opcode::Unreachable>();
  }
};

struct DebugLocation {
  uint32_t line = 0;
  uint32_t column = 0;
  NodeRef scope;  // None where the instruction has no location.
  NodeRef inlined_at;
  bool operator==(const DebugLocation&) const = default;
};

struct ExtraAttachment {
  uint32_t inst = 0;
  Attachment kind = Attachment::Precise;
  NodeRef node;
};

struct Body {
  PlainVector<Inst> insts;
  PlainVector<Value> operand_pool;
  std::vector<uint32_t> label_blocks;  // For each label, the position of its block.
  std::vector<DebugLocation> debug;    // Empty, or one for each instruction.
  // Those beyond an instruction's first, in the order of the instructions.
  std::vector<ExtraAttachment> extra_attachments;
  std::vector<uint32_t> kept;    // Instructions that a debugger needs, though nothing may use them.
  bool refers_forwards = false;  // Whether an instruction other than a phi may use a later one.

  bool empty() const { return insts.empty(); }
  const Inst& operator[](Value value) const { return insts[value.index()]; }
  Inst& operator[](Value value) { return insts[value.index()]; }
  std::span<const Value> operands(const Inst& inst) const {
    return {operand_pool.data() + inst.first_operand, inst.operand_count};
  }
  std::span<Value> operands(const Inst& inst) { return {operand_pool.data() + inst.first_operand, inst.operand_count}; }

  void set_operands(Inst& inst, std::span<const Value> values) {
    inst.first_operand = static_cast<uint32_t>(operand_pool.size());
    inst.operand_count = static_cast<uint32_t>(values.size());
    operand_pool.append(values);
  }
  std::span<const ExtraAttachment> extra_attachments_of(uint32_t at) const {
    return {std::ranges::lower_bound(extra_attachments, at, {}, &ExtraAttachment::inst),
            std::ranges::upper_bound(extra_attachments, at, {}, &ExtraAttachment::inst)};
  }
  void attach(uint32_t at, Attachment kind, NodeRef node) {
    if (insts[at].attachment) return extra_attachments.push_back({at, kind, node});
    insts[at].attachment_kind = kind;
    insts[at].attachment = node;
  }
  Value append(Inst inst, std::span<const Value> values) {
    set_operands(inst, values);
    insts.push_back(inst);
    return {ValueKind::Inst, static_cast<uint32_t>(insts.size() - 1)};
  }
};

}  // namespace sheen::dxil::bc
