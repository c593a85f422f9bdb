#pragma once

// The IR's operations, and what ops.def says of each.

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace sheen::ir {

enum class Op : uint16_t {
#define SHEEN_OP(name, ...) name,
#include "ir/ops.def"
#undef SHEEN_OP
};

// ---- The columns of ops.def

inline constexpr uint8_t kVariadic = UINT8_MAX;
inline constexpr uint8_t kTextureOperandCount = 15;

enum class Family : uint8_t {
  Control,  // Opens, divides or terminates a region.
  Param,
  Call,
  Memory,  // Makes a variable, or takes a pointer first.
  Barrier,
  Composite,   // Only moves the members of vectors and matrices.
  Arithmetic,  // The operators `+ - * / %`.
  Bitwise,
  Comparison,
  Select,
  Conversion,
  Math,
  Rounding,
  Transcendental,  // No target has these for doubles.
  Geometry,
  Packed,
  Handle,   // Gives a resource.
  Pointer,  // Gives a pointer into a resource.
  Buffer,
  Texture,  // Takes TextureOperands.
  Query,
  Pixel,
  Wave,
  Primitive,
  Ray,
  Hit,  // Makes or takes a hit object.
  Node,
  Vulkan,
  Placeholder,
};

// What the verifier demands of an instruction's types.
enum class TypeRule : uint8_t {
  Own,  // Nothing, here: its row's comment says what it takes.
  Call,
  Memory,
  Members,
  Select,
  // The operands have one type, a scalar or vector, and the result is as long. Unless noted, it has that type too.
  Anything,
  Numbers,  // Not booleans.
  Floats,
  Integers,
  Bits,       // Integers or booleans.
  Equality,   // Gives booleans.
  Ordering,   // Gives booleans, of numbers.
  FloatTest,  // Gives booleans, of floats.
  BitCount,   // Gives uints, of integers.
  AnyToAny,
  SameBits,  // Between a float and an integer of its width.
  FloatToInteger,
  IntegerToFloat,
  FromLane,  // As Anything, but the second operand is an integer.
  // The operands and the result have one component type.
  Alike,    // The first two operands have one type.
  Product,  // Their dimensions agree as in a matrix product.
  // These concern resources.
  Handle,
  SameResource,
  OnResource,    // The first operand is one.
  IntoResource,  // Likewise, and the result is a pointer.
  Status,
  Condition,  // The operand is one boolean.
};

// What an instruction's `imm` holds.
enum class Immediate : uint8_t {
  None,
  Marker,     // For a construct, the index of its End; else that of the construct which it stands in.
  Construct,  // The index of any construct around it.
  Rank,       // Which param of its marker or function it is.
  Function,
  Resource,
  Text,      // A Symbol.
  Picks,     // A byte for each component of the result.
  Position,  // Of a member.
  Number,
};

using Traits = uint32_t;
inline constexpr Traits kPure = 0;
// Effects, and what else keeps an instruction in its place.
inline constexpr Traits kReads = 1 << 0;         // Depends on memory or other mutable state.
inline constexpr Traits kWrites = 1 << 1;        // Has an effect, so it stays though unused.
inline constexpr Traits kDerivative = 1 << 2;    // Neither it nor its operands may sink into a branch.
inline constexpr Traits kWave = 1 << 3;          // Depends on the active lanes: never merged across regions.
inline constexpr Traits kBarrier = 1 << 4;       // Orders memory among threads, and stays though unused.
inline constexpr Traits kChangesLanes = 1 << 5;  // Wave operations never merge across it.
inline constexpr Traits kPinned = 1 << 6;        // Has an identity: never merged or moved.
inline constexpr Traits kOpens = 1 << 7;         // Begins a construct.
inline constexpr Traits kDivides = 1 << 8;       // Ends a region, and may begin the next.
inline constexpr Traits kTerminates = 1 << 9;    // The last instruction of a region.
inline constexpr Traits kControls = kOpens | kDivides | kTerminates;
inline constexpr Traits kImpure =
    kReads | kWrites | kDerivative | kWave | kBarrier | kChangesLanes | kPinned | kControls;
// What the optimiser may do with it.
inline constexpr Traits kEarly = 1 << 10;        // It may run where the source would not have run it.
inline constexpr Traits kLanewise = 1 << 11;     // Component i of the result needs only component i of vector operands.
inline constexpr Traits kCommutes = 1 << 12;     // Its first two operands may change places.
inline constexpr Traits kAssociates = 1 << 13;   // A chain of it may be bracketed anew.
inline constexpr Traits kIgnoresSign = 1 << 14;  // It gives the same bits for signed and unsigned integers.
inline constexpr Traits kCompound = 1 << 15;     // ir/expand.h can spell it in simpler operations.
// Shorthands for the table.
inline constexpr Traits kEach = kLanewise | kEarly;
inline constexpr Traits kUnknown = kReads | kWrites | kDerivative | kWave | kBarrier | kChangesLanes;
inline constexpr Traits kGroups = kCommutes | kAssociates;

struct Cost {
  uint8_t size;  // In the units by which DXC decides whether a loop is small.
  uint8_t time;  // For each component of the result, in additions.
};
inline constexpr Cost kFree{0, 0};
inline constexpr Cost kMove{1, 0};
inline constexpr Cost kBasic{1, 1};
inline constexpr Cost kDivision{1, 4};
inline constexpr Cost kBuiltIn{2, 1};
inline constexpr Cost kSlow{2, 4};
inline constexpr Cost kTexel{9, 16};

struct OpInfo {
  std::string_view text;
  uint8_t operand_count;
  TypeRule type_rule;
  Immediate immediate;
  Cost cost;
};

inline constexpr OpInfo kOpTable[] = {
#define SHEEN_OP(name, text, operands, family, type_rule, immediate, traits, cost, evaluator) \
  {text, operands, TypeRule::type_rule, Immediate::immediate, cost},
#include "ir/ops.def"
#undef SHEEN_OP
};
inline constexpr size_t kOpCount = std::size(kOpTable);

// Passes ask for these two columns of nearly every instruction, so each has a small table of its own.
inline constexpr Traits kOpTraits[] = {
#define SHEEN_OP(name, text, operands, family, type_rule, immediate, traits, cost, evaluator) traits,
#include "ir/ops.def"
#undef SHEEN_OP
};
inline constexpr Family kOpFamilies[] = {
#define SHEEN_OP(name, text, operands, family, ...) Family::family,
#include "ir/ops.def"
#undef SHEEN_OP
};

constexpr const OpInfo& info(Op op) { return kOpTable[static_cast<size_t>(op)]; }
constexpr Traits traits_of(Op op) { return kOpTraits[static_cast<size_t>(op)]; }
constexpr Family family_of(Op op) { return kOpFamilies[static_cast<size_t>(op)]; }
constexpr bool has_trait(Op op, Traits any_of) { return (traits_of(op) & any_of) != 0; }

template <Family... kFamilies>
constexpr bool is_in(Op op) {
  constexpr uint32_t kSet = ((1U << static_cast<uint32_t>(kFamilies)) | ...);
  return (kSet >> static_cast<uint32_t>(family_of(op)) & 1) != 0;
}

constexpr bool is_control(Op op) { return has_trait(op, kControls); }
constexpr bool is_memory_operation(Op op) { return family_of(op) == Family::Memory; }
// Whether it reads or writes through the pointer that it takes first.
constexpr bool accesses_memory(Op op) { return is_memory_operation(op) && has_trait(op, kReads | kWrites); }
constexpr bool moves_members(Op op) { return family_of(op) == Family::Composite; }
// Whether it makes numbers of numbers, and knows of nothing else. A Select may choose among resources too.
constexpr bool is_calculation(Op op) {
  using enum Family;
  return is_in<Composite, Arithmetic, Bitwise, Comparison, Select, Conversion, Math, Rounding, Transcendental, Geometry,
               Packed>(op);
}
constexpr bool is_inline(Op op) { return op == Op::Inline || op == Op::InlinePure; }
// Whether `imm` is the index of another instruction.
constexpr bool names_instruction(Op op) {
  return info(op).immediate == Immediate::Marker || info(op).immediate == Immediate::Construct;
}

// ---- What `mode` holds

enum class Hint : uint8_t { None, Branch, Flatten, ForceCase, Call, Loop, Unroll, FastOpt };

// A loop's mode has the count of `[unroll(n)]` above its hint. Where that count limits the loop, the `if` that is its
// own condition has the hint too. Only a loop with the hint and no count must be unrolled.
inline constexpr uint32_t kHintBits = 3;
inline constexpr uint32_t kMaxUnrollCount = UINT16_MAX >> kHintBits;
inline constexpr uint32_t kOptionalUnrollCount = kMaxUnrollCount;  // For an `[unroll]` that may stay rolled.
constexpr Hint hint_of(uint16_t mode) { return static_cast<Hint>(mode & ((1U << kHintBits) - 1)); }
constexpr uint32_t unroll_count(uint16_t mode) { return mode >> kHintBits; }

enum class Combine : uint8_t { Add, Mul, And, Or, Xor, Min, Max, Exchange };
enum class DerivativeKind : uint8_t { X, Y, CoarseX, CoarseY, FineX, FineY, Width };
enum class EvaluateAt : uint8_t { Centroid, Sample, Offset, Vertex };
enum class PackMode : uint8_t { Truncate, ClampUnsigned, ClampSigned };
inline constexpr uint16_t kGatherRaw = 4;
// On a Handle in an offline library: it is only passed on, and a Coherent opens it wherever it arrives.
inline constexpr uint16_t kUnopened = 1;

// On a RawPointer to 16-bit data, for Vulkan: the same store in the source also covers the two bytes beside it.
enum OwnedHalves : uint8_t { kOwnsHalfBefore = 1, kOwnsHalfAfter = 2 };

// The memory to order, and among whom. These are the flags of HLSL's `Barrier`, the semantics shifted by four.
enum BarrierFlags : uint8_t {
  kBarrierUav = 1,
  kBarrierGroupShared = 2,
  kBarrierNodeInput = 4,
  kBarrierNodeOutput = 8,
  kBarrierRecords = kBarrierNodeInput | kBarrierNodeOutput,
  kBarrierGroupSync = 16,
  kBarrierGroupScope = 32,
  kBarrierDeviceScope = 64,
  kBarrierReorderScope = 128,
};

// The two transforms are float3x4.
enum class RayProperty : uint8_t {
  LaunchIndex,
  LaunchSize,
  Flags,
  TMin,
  T,
  WorldOrigin,
  WorldDirection,
  ObjectOrigin,
  ObjectDirection,
  ObjectToWorld,
  WorldToObject,
  InstanceIndex,
  InstanceId,
  GeometryIndex,
  PrimitiveIndex,
  HitKind,
  // Only queries have these.
  Status,
  HitGroupOffset,
  Barycentrics,
  FrontFace,
  ProceduralNonOpaque,
  // Only hit objects have these.
  IsMiss,
  IsHit,
  IsNop,
  ShaderTableIndex,
};

// ---- What `flags` holds

using Flags = uint8_t;
// No inexact rewrite may touch it. On a Variable, it marks every value stored there.
inline constexpr Flags kPrecise = 1 << 0;
inline constexpr Flags kNonUniform = 1 << 1;       // On a handle; `legalize_resources` derives it from the index.
inline constexpr Flags kWantsStatus = 1 << 2;      // A Status refers to it, so nothing else may stand in for it.
inline constexpr Flags kRowMajor = 1 << 3;         // On an element or a query of a buffer of matrices.
inline constexpr Flags kCoherent = 1 << 4;         // On a HeapHandle, a Coherent or a NodeInput.
inline constexpr Flags kWriteBack = 1 << 5;        // On the Copy that gives an `out` argument back after its call.
inline constexpr Flags kErased = 1 << 6;           // Only during an edit; see ir/edit.h.
inline constexpr Flags kReorderCoherent = 1 << 7;  // On a HeapHandle or a Coherent.
inline constexpr Flags kCoherence = kCoherent | kReorderCoherent;

}  // namespace sheen::ir
