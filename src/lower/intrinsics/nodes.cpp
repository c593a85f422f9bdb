// The methods of a work graph's inputs and outputs.

#include "lower/intrinsics/emitter.h"

namespace sheen::lower::intrinsics {
namespace {

constexpr Direct kNodeOps[] = {
    {Intrinsic::OutputAt, Op::NodeOutputAt},
    {Intrinsic::GetOutputRecords, Op::AllocateRecords},
    {Intrinsic::OutputComplete, Op::CompleteRecords},
    {Intrinsic::GroupIncrementOutputCount, Op::SendEmptyRecords},
    {Intrinsic::ThreadIncrementOutputCount, Op::SendEmptyRecords, mode(1)},
    {Intrinsic::IsValid, Op::IsOutputValid},
    {Intrinsic::InputCount, Op::InputRecordCount},
    {Intrinsic::FinishedCrossGroupSharing, Op::FinishSharing},
    {Intrinsic::GetRemainingRecursionLevels, Op::RecursionLevelsLeft},
};

}  // namespace

Value lower_node(const Emitter& emit) {
  const Direct& row = *find_row(kNodeOps, emit.call.intrinsic);
  return emit.whole(row.op, row.extras);
}

}  // namespace sheen::lower::intrinsics
