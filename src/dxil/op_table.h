#pragma once

// What DXIL says of each operation: its signature, and by shader model its overloads and stages.

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/shader.h"

namespace sheen::dxil {

enum class DxOp : uint16_t {
  None = 0,  // The table has no opcode zero.
#define SHEEN_DX_OP(opcode, name, ...) name = (opcode),
#include "dxil/dx_ops.def"
#undef SHEEN_DX_OP
};

inline constexpr uint32_t kDxOpcodes[] = {
#define SHEEN_DX_OP(opcode, ...) opcode,
#include "dxil/dx_ops.def"
#undef SHEEN_DX_OP
};
inline constexpr uint32_t kDxOpLimit = *std::max_element(std::begin(kDxOpcodes), std::end(kDxOpcodes)) + 1;

enum class Effect : uint8_t { None, Reads, Writes, WritesArguments, NoDuplicate, NoReturn };

using StageMask = uint16_t;
constexpr StageMask mask_of(Stage stage) { return static_cast<StageMask>(1U << static_cast<uint32_t>(stage)); }
inline constexpr StageMask kEveryStage = UINT16_MAX;
inline constexpr StageMask kGroupStages =
    mask_of(Stage::Compute) | mask_of(Stage::Mesh) | mask_of(Stage::Amplification) | mask_of(Stage::Node);

using OpTraits = uint8_t;
inline constexpr OpTraits kNeedsDerivatives = 1, kWaveOp = 2, kFeedbackOp = 4, kBarrierOp = 8;
// From shader model 6.9, its overload may also be a vector. A result that is `1` or `i` is then as long.
inline constexpr OpTraits kOnVectors = 16;

// A type is one letter:
//   v void   1 i1   b i8   w i16   i i32   l i64   h half   f float   d double   u a user's type   o the overload
//   H a handle   P resource properties   B a binding   D dimensions   S a sample position   X a split double
//   O a hit object   N a node's output   I its properties   r a node's records   J their properties
//   2, 4 that many i32   C i32 and a carry
//   R a constant-buffer row   T a texel and its status   V four components   e a vector's component
// The last four are made of the overload.
struct OpConstraints {
  std::string_view overloads;  // Empty if the operation has only one form.
  StageMask stages = 0;        // Zero before the operation exists.
};

struct OpRecord {
  DxOp op;
  std::string_view hlsl_name;  // For messages.
  std::string_view class_name;
  std::string_view signature;  // The result, a colon, and the operands after the opcode.
  OpConstraints first;         // In the model that introduced it.
  Effect effect;
  uint8_t first_minor;  // That model is 6.first_minor.
  OpTraits traits;
  StageMask latest_stages;  // With what later models add.

  static constexpr uint8_t kNoOperand = UINT8_MAX;
  // The position of the first operand that has the overloaded type.
  uint8_t overloaded_operand =
      signature.find('o', 2) == std::string_view::npos ? kNoOperand : static_cast<uint8_t>(signature.find('o', 2) - 2);
};

inline constexpr uint8_t kLatestMinor = 9;

std::span<const OpRecord> all_ops();
// Null for an opcode that the table lacks.
const OpRecord* find_op(uint64_t opcode);
inline const OpRecord& record_of(DxOp op) { return *find_op(static_cast<uint64_t>(op)); }
// What shader model 6.minor allows.
OpConstraints constraints_of(DxOp op, uint8_t minor);

}  // namespace sheen::dxil
