#include "dxil/reflection/counts.h"

#include <utility>
#include <vector>

#include "base/small_vector.h"

namespace sheen::dxil {
namespace {

using Counts = InstructionCounts;
using Count = uint32_t Counts::*;

// An operation counts under the first row whose text is a prefix of its class's name.
constexpr CounterName kOperationClasses[] = {
    {"sampleCmp", &Counts::compared_samples},
    {"textureGatherCmp", &Counts::compared_samples},
    {"sampleBias", &Counts::biased_samples},
    {"sampleGrad", &Counts::gradient_samples},
    {"sampleLevel", &Counts::samples},
    {"sample.", &Counts::samples},
    {"textureGather", &Counts::samples},
    {"textureLoad", &Counts::loads},
    {"bufferLoad", &Counts::loads},
    {"rawBufferLoad", &Counts::loads},
    {"textureStore", &Counts::stores},
    {"bufferStore", &Counts::stores},
    {"rawBufferStore", &Counts::stores},
    {"atomic", &Counts::atomics},
    {"bufferUpdateCounter", &Counts::atomics},
    {"barrier", &Counts::barriers},
    {"emit", &Counts::emits},
    {"cutStream", &Counts::cuts},
    {"unary.f", &Counts::floats},
    {"binary.f", &Counts::floats},
    {"tertiary.f", &Counts::floats},
    {"dot", &Counts::floats},
    {"unary", &Counts::uints},
    {"binary", &Counts::ints},
    {"tertiary", &Counts::ints},
};

Count count_for_callee(std::string_view name) {
  constexpr std::string_view kPrefix = "dx.op.";
  if (!name.starts_with(kPrefix)) return nullptr;
  for (const CounterName& row : kOperationClasses) {
    if (name.substr(kPrefix.size()).starts_with(row.name)) return row.count;
  }
  return nullptr;
}

Count count_for_arithmetic(const bc::Inst& inst) {
  using bc::Binary;
  const bool is_real =
      inst.type == bc::Module::kFloat || inst.type == bc::Module::kHalf || inst.type == bc::Module::kDouble;
  if (is_real) return &Counts::floats;
  const auto operation = Binary(inst.mode);
  const bool is_signed = operation == Binary::Add || operation == Binary::Sub || operation == Binary::Mul ||
                         operation == Binary::SDiv || operation == Binary::SRem || operation == Binary::AShr;
  return is_signed ? &Counts::ints : &Counts::uints;
}

Count count_for(const bc::Body& body, const bc::Inst& inst, const std::vector<Count>& callees) {
  using bc::Opcode;
  switch (inst.opcode) {
    case Opcode::Call: return callees[body.operands(inst)[0].index()];
    case Opcode::Binary: return count_for_arithmetic(inst);
    case Opcode::Load:
    case Opcode::Store: return &Counts::array_accesses;
    case Opcode::AtomicRmw:
    case Opcode::CompareExchange: return &Counts::atomics;
    case Opcode::Branch: return inst.operand_count > 1 ? &Counts::branches : nullptr;
    case Opcode::Switch: return &Counts::branches;
    default: return nullptr;
  }
}

}  // namespace

void write_counters(bc::Module& module) {
  std::vector<Count> callees;
  callees.reserve(module.functions.size());
  for (const bc::Function& function : module.functions) callees.push_back(count_for_callee(function.name));
  Counts counts;
  for (const bc::Function& function : module.functions) {
    for (const bc::Inst& inst : function.body.insts) {
      if (!inst.is_any_of<bc::Opcode::Removed, bc::Opcode::DebugCall>()) ++counts.total;
      if (const Count count = count_for(function.body, inst, callees)) ++(counts.*count);
    }
  }
  SmallVector<bc::NodeRef, 32> operands;
  for (const CounterName& counter : kCounterNames) {
    const uint32_t count = std::exchange(counts.*counter.count, 0);
    if (count == 0) continue;
    operands.push_back(module.md_string(counter.name));
    operands.push_back(module.md_i32(count));
  }
  module.add_named_metadata("dx.counters", {module.md_tuple(operands)}, bc::kReflection);
}

}  // namespace sheen::dxil
