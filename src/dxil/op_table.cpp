#include "dxil/op_table.h"

#include <array>

namespace sheen::dxil {
namespace {

constexpr StageMask kPs = mask_of(Stage::Pixel), kVs = mask_of(Stage::Vertex), kGs = mask_of(Stage::Geometry),
                    kHs = mask_of(Stage::Hull), kDs = mask_of(Stage::Domain), kLib = mask_of(Stage::Library),
                    kMs = mask_of(Stage::Mesh), kAs = mask_of(Stage::Amplification),
                    kRayGen = mask_of(Stage::RayGeneration), kIntersection = mask_of(Stage::Intersection),
                    kAnyHit = mask_of(Stage::AnyHit), kClosestHit = mask_of(Stage::ClosestHit),
                    kMiss = mask_of(Stage::Miss), kCallable = mask_of(Stage::Callable), kNode = mask_of(Stage::Node);
constexpr StageMask kHit = kIntersection | kAnyHit | kClosestHit, kRay = kHit | kRayGen | kMiss | kCallable,
                    kTracers = kLib | kRayGen | kClosestHit | kMiss, kGroups = kGroupStages, kAll = kEveryStage;

// From model 6.minor on, the operation takes these overloads, and these stages besides.
struct Revision {
  DxOp op;
  uint8_t minor;
  std::string_view overloads;
  StageMask more_stages = 0;
};

// From the oldest to the newest.
constexpr Revision kRevisions[] = {
    {DxOp::RawBufferLoad, 3, "hfwidl"},
    {DxOp::RawBufferStore, 3, "hfwidl"},
    {DxOp::AtomicBinOp, 6, "li"},
    {DxOp::AtomicCompareExchange, 6, "li"},
    {DxOp::Sample, 6, "hf", kGroups},
    {DxOp::SampleBias, 6, "hf", kGroups},
    {DxOp::SampleCmp, 6, "hf", kGroups},
    {DxOp::CalculateLOD, 6, "f", kGroups},
    {DxOp::DerivCoarseX, 6, "hf", kGroups},
    {DxOp::DerivCoarseY, 6, "hf", kGroups},
    {DxOp::DerivFineX, 6, "hf", kGroups},
    {DxOp::DerivFineY, 6, "hf", kGroups},
    {DxOp::Sample, 7, "hfwi"},
    {DxOp::SampleBias, 7, "hfwi"},
    {DxOp::SampleLevel, 7, "hfwi"},
    {DxOp::SampleGrad, 7, "hfwi"},
    {DxOp::SampleCmpBias, 8, "hf", kGroups},
    {DxOp::IsNaN, 9, "hf"},
    {DxOp::IsInf, 9, "hf"},
    {DxOp::IsFinite, 9, "hf"},
    {DxOp::IsNormal, 9, "hf"},
};

constexpr StageMask added_stages(DxOp op) {
  StageMask stages = 0;
  for (const Revision& revision : kRevisions) {
    if (revision.op == op) stages |= revision.more_stages;
  }
  return stages;
}

constexpr OpRecord kOps[] = {
#define SHEEN_DX_OP(opcode, name, hlsl, op_class, signature, overloads, effect, minor, stages, traits) \
  {DxOp::name,                                                                                         \
   hlsl,                                                                                               \
   op_class,                                                                                           \
   signature,                                                                                          \
   {overloads, stages},                                                                                \
   Effect::effect,                                                                                     \
   minor,                                                                                              \
   traits,                                                                                             \
   static_cast<StageMask>((stages) | added_stages(DxOp::name))},
#include "dxil/dx_ops.def"
#undef SHEEN_DX_OP
};

constexpr uint16_t kNoRow = UINT16_MAX;
static_assert(std::size(kOps) < kNoRow);

constexpr auto kRowOfOpcode = [] {
  std::array<uint16_t, kDxOpLimit> rows{};
  rows.fill(kNoRow);
  for (size_t row = 0; row < std::size(kOps); ++row)
    rows[static_cast<size_t>(kOps[row].op)] = static_cast<uint16_t>(row);
  return rows;
}();

}  // namespace

std::span<const OpRecord> all_ops() { return kOps; }

const OpRecord* find_op(uint64_t opcode) {
  return opcode < kDxOpLimit && kRowOfOpcode[opcode] != kNoRow ? &kOps[kRowOfOpcode[opcode]] : nullptr;
}

OpConstraints constraints_of(DxOp op, uint8_t minor) {
  const OpRecord& record = record_of(op);
  if (minor < record.first_minor) return {};
  OpConstraints constraints = record.first;
  for (const Revision& revision : kRevisions) {
    if (op != revision.op || minor < revision.minor) continue;
    constraints.overloads = revision.overloads;
    constraints.stages |= revision.more_stages;
  }
  return constraints;
}

}  // namespace sheen::dxil
