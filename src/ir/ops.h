#pragma once

#include <cstdint>
#include <string_view>

namespace sheen::ir {

enum class Op : uint8_t {
#define SHEEN_OP(name, text, operands, traits) name,
#include "ir/ops.def"
#undef SHEEN_OP
};

using Traits = uint16_t;
inline constexpr Traits kPure = 0;
inline constexpr Traits kLanewise = 1 << 0;  // Component i of the result needs only component i of vector operands.
inline constexpr Traits kCommutes = 1 << 1;
inline constexpr Traits kReads = 1 << 2;         // Depends on memory or other mutable state.
inline constexpr Traits kWrites = 1 << 3;        // Has an effect, so it stays though unused.
inline constexpr Traits kDerivative = 1 << 4;    // Neither it nor its operands may sink into a branch.
inline constexpr Traits kWave = 1 << 5;          // Depends on the active lanes: never merged across regions.
inline constexpr Traits kBarrier = 1 << 6;       // Orders memory among threads, and stays though unused.
inline constexpr Traits kChangesLanes = 1 << 7;  // Wave operations never merge across it.
inline constexpr Traits kPinned = 1 << 8;        // Has an identity: never merged or moved.
inline constexpr Traits kOpens = 1 << 9;         // Begins a construct.
inline constexpr Traits kDivides = 1 << 10;      // Ends a region, and may begin the next.
inline constexpr Traits kTerminates = 1 << 11;   // The last instruction of a region.

inline constexpr uint8_t kVariadic = UINT8_MAX;
inline constexpr uint8_t kTextureOperandCount = 15;

struct OpInfo {
  std::string_view text;
  uint8_t operand_count;
};

inline constexpr OpInfo kOpTable[] = {
#define SHEEN_OP(name, text, operands, traits) {text, operands},
#include "ir/ops.def"
#undef SHEEN_OP
};

// Passes ask for these of nearly every instruction, so they have a small table of their own.
inline constexpr Traits kOpTraits[] = {
#define SHEEN_OP(name, text, operands, traits) traits,
#include "ir/ops.def"
#undef SHEEN_OP
};

constexpr Traits traits_of(Op op) { return kOpTraits[static_cast<uint8_t>(op)]; }
constexpr const OpInfo& info(Op op) { return kOpTable[static_cast<uint8_t>(op)]; }
constexpr bool has_trait(Op op, Traits any_of) { return (traits_of(op) & any_of) != 0; }
// Whether it opens, divides or terminates a region.
constexpr bool is_control(Op op) { return op <= Op::Unreachable && op != Op::Param; }

// Whether it makes a variable, or takes a pointer first.
constexpr bool is_memory_operation(Op op) { return op >= Op::Variable && op <= Op::AtomicCompareExchange; }
// Whether `imm` is the index of another instruction.
constexpr bool names_instruction(Op op) { return is_control(op) && op != Op::Return && op != Op::Unreachable; }

// ---- What `mode` holds

enum class Hint : uint8_t { None, Branch, Flatten, ForceCase, Call, Loop, Unroll, FastOpt };

// A loop's mode has the count of `[unroll(n)]` above its hint. Where that count limits the loop, the `if` that is its
// own condition has the hint too.
inline constexpr uint32_t kHintBits = 3;
inline constexpr uint32_t kMaxUnrollCount = UINT16_MAX >> kHintBits;
constexpr Hint hint_of(uint16_t mode) { return static_cast<Hint>(mode & ((1U << kHintBits) - 1)); }
constexpr uint32_t unroll_count(uint16_t mode) { return mode >> kHintBits; }

enum class Combine : uint8_t { Add, Mul, And, Or, Xor, Min, Max, Exchange };
enum class DerivativeKind : uint8_t { X, Y, CoarseX, CoarseY, FineX, FineY, Width };
enum class EvaluateAt : uint8_t { Centroid, Sample, Offset, Vertex };
enum class PackMode : uint8_t { Truncate, ClampUnsigned, ClampSigned };
inline constexpr uint16_t kGatherRaw = 4;

// On a RawPointer to 16-bit data, for Vulkan: the same store in the source also covers the two bytes beside it.
enum OwnedHalves : uint8_t { kOwnsHalfBefore = 1, kOwnsHalfAfter = 2 };

// The memory to order, and among whom. These are the flags of HLSL's `Barrier`, the semantics shifted by four.
enum BarrierFlags : uint8_t {
  kBarrierUav = 1,
  kBarrierGroupShared = 2,
  kBarrierNodeInput = 4,
  kBarrierNodeOutput = 8,
  kBarrierGroupSync = 16,
  kBarrierGroupScope = 32,
  kBarrierDeviceScope = 64,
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
};

// ---- What `flags` holds

using Flags = uint8_t;
// No inexact rewrite may touch it. On a Variable, it marks every value stored there.
inline constexpr Flags kPrecise = 1 << 0;
inline constexpr Flags kNonUniform = 1 << 1;   // On a handle; `legalize_resources` derives it from the index.
inline constexpr Flags kWantsStatus = 1 << 2;  // A Status refers to it, so nothing else may stand in for it.
inline constexpr Flags kRowMajor = 1 << 3;     // On an element or a query of a buffer of matrices.
inline constexpr Flags kCoherent = 1 << 4;     // On a HeapHandle.
inline constexpr Flags kWriteBack = 1 << 5;    // On the Copy that gives an `out` argument back after its call.

}  // namespace sheen::ir
