#include "execution/machine/mesh_as_compute.h"

#include <algorithm>
#include <map>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string_view>

#include "execution/debugger/spirv_module.h"
#include "execution/machine/machine.h"

namespace sheen::execution {
namespace {

using Words = std::vector<uint32_t>;

struct Operation {
  spv::Op op = spv::OpNop;
  Words operands;
};

void append(Words& words, spv::Op op, const Words& operands) {
  words.push_back(static_cast<uint32_t>(operands.size() + 1) << spv::WordCountShift | op);
  words.insert(words.end(), operands.begin(), operands.end());
}

class Rewriter {
 public:
  explicit Rewriter(const Words& module) : header_(module.begin(), module.begin() + kHeaderWords) {
    for (auto rest = std::span(module).subspan(kHeaderWords); !rest.empty();) {
      const auto words = rest.first(rest[0] >> spv::WordCountShift);
      instructions_.push_back({static_cast<spv::Op>(words[0] & spv::OpCodeMask), {words.begin() + 1, words.end()}});
      survey(instructions_.back());
      rest = rest.subspan(words.size());
    }
  }

  bool is_mesh() const { return old_entry_ != 0; }

  Words rewrite() {
    write_entry();
    Words module = header_;
    for (Operation& instruction : instructions_) {
      if (instruction.op == spv::OpDecorate) flush(decorations_, module);
      if (instruction.op == spv::OpFunction) flush(declarations_, module);
      if (adapt(instruction)) append(module, instruction.op, instruction.operands);
    }
    flush(code_, module);
    return module;
  }

 private:
  // Outputs stand in the order of these ranks, to which a location is added.
  enum Rank : uint32_t { kPosition = 0, kVertex = 1, kPrimitive = 1000, kIndices = 2000 };

  static void flush(Words& pending, Words& module) {
    module.insert(module.end(), pending.begin(), pending.end());
    pending.clear();
  }

  void survey(const Operation& instruction) {
    const Words& in = instruction.operands;
    const spv::Op op = instruction.op;
    if (op == spv::OpEntryPoint && in[0] == spv::ExecutionModelMeshEXT) old_entry_ = in[1];
    if (op == spv::OpTypeInt && in[1] == 32 && in[2] == 0) uint_ = in[0];
    if (op >= spv::OpTypeVoid && op <= spv::OpTypePointer) definitions_[in[0]] = instruction;
    if (op == spv::OpConstant || op == spv::OpVariable || op == spv::OpFunction) definitions_[in[1]] = instruction;
    if (op == spv::OpVariable && in[2] == spv::StorageClassOutput) outputs_.push_back(in[1]);
    if (op != spv::OpDecorate) return;
    const bool is_built_in = in[1] == spv::DecorationBuiltIn;
    if (is_built_in && in[2] == spv::BuiltInLocalInvocationIndex) thread_ = in[0];
    if (is_built_in && in[2] == spv::BuiltInPrimitiveTriangleIndicesEXT) ranks_[in[0]] += kIndices;
    if (in[1] == spv::DecorationLocation) ranks_[in[0]] += kVertex + in[2];
    if (in[1] == spv::DecorationPerPrimitiveEXT) ranks_[in[0]] += kPrimitive;
  }

  // Tells whether the instruction stays.
  bool adapt(Operation& instruction) const {
    Words& in = instruction.operands;
    switch (instruction.op) {
      case spv::OpCapability:
        if (in[0] == spv::CapabilityMeshShadingEXT) in[0] = spv::CapabilityShader;
        return true;
      case spv::OpExtension: return std::string_view(reinterpret_cast<const char*>(in.data())) != "SPV_EXT_mesh_shader";
      case spv::OpEntryPoint:
        in[0] = spv::ExecutionModelGLCompute;
        in[1] = new_entry_;
        in.push_back(buffer_);
        return true;
      case spv::OpExecutionMode: in[0] = new_entry_; return in[1] == spv::ExecutionModeLocalSize;
      case spv::OpDecorate: return std::find(outputs_.begin(), outputs_.end(), in[0]) == outputs_.end();
      case spv::OpTypePointer:
      case spv::OpVariable: {
        uint32_t& storage = in[instruction.op == spv::OpVariable ? 2 : 1];
        if (storage == spv::StorageClassOutput) storage = spv::StorageClassWorkgroup;
        return true;
      }
      default: return instruction.op != spv::OpSetMeshOutputsEXT;
    }
  }

  uint32_t new_id() { return header_[kBoundWord]++; }
  uint32_t operand(uint32_t id, size_t position) const { return definitions_.at(id).operands[position]; }

  uint32_t declare_type(spv::Op op, Words operands) {
    operands.insert(operands.begin(), new_id());
    append(declarations_, op, operands);
    return operands[0];
  }

  uint32_t define(Words& section, spv::Op op, uint32_t type, Words operands) {
    operands.insert(operands.begin(), {type, new_id()});
    append(section, op, operands);
    return operands[1];
  }

  uint32_t constant(uint32_t value) { return define(declarations_, spv::OpConstant, uint_, {value}); }

  void declare_buffer() {
    const uint32_t array = declare_type(spv::OpTypeRuntimeArray, {uint_});
    const uint32_t block = declare_type(spv::OpTypeStruct, {array});
    const uint32_t pointer = declare_type(spv::OpTypePointer, {spv::StorageClassStorageBuffer, block});
    word_pointer_ = declare_type(spv::OpTypePointer, {spv::StorageClassStorageBuffer, uint_});
    buffer_ = define(declarations_, spv::OpVariable, pointer, {spv::StorageClassStorageBuffer});
    append(decorations_, spv::OpDecorate, {array, spv::DecorationArrayStride, sizeof(uint32_t)});
    append(decorations_, spv::OpDecorate, {block, spv::DecorationBlock});
    append(decorations_, spv::OpMemberDecorate, {block, 0, spv::DecorationOffset, 0});
    append(decorations_, spv::OpDecorate, {buffer_, spv::DecorationDescriptorSet, 0});
    append(decorations_, spv::OpDecorate, {buffer_, spv::DecorationBinding, kMeshSlot});
  }

  void store_scalars(uint32_t value, uint32_t type, uint32_t& position) {
    const spv::Op op = definitions_.at(type).op;
    if (op == spv::OpTypeArray || op == spv::OpTypeMatrix || op == spv::OpTypeVector) {
      const uint32_t part = operand(type, 1);
      const uint32_t count = op == spv::OpTypeArray ? operand(operand(type, 2), 2) : operand(type, 2);
      for (uint32_t at = 0; at < count; ++at)
        store_scalars(define(code_, spv::OpCompositeExtract, part, {value, at}), part, position);
      return;
    }
    const uint32_t word = type == uint_ ? value : define(code_, spv::OpBitcast, uint_, {value});
    const uint32_t zero = constant(0);
    append(code_, spv::OpStore, {define(code_, spv::OpAccessChain, word_pointer_, {buffer_, zero, position}), word});
    position = define(code_, spv::OpIAdd, uint_, {position, constant(1)});
  }

  void write_entry() {
    declare_buffer();
    const uint32_t nothing = operand(old_entry_, 0);
    new_entry_ = define(code_, spv::OpFunction, nothing, {spv::FunctionControlMaskNone, operand(old_entry_, 3)});
    append(code_, spv::OpLabel, {new_id()});
    define(code_, spv::OpFunctionCall, nothing, {old_entry_});
    const uint32_t group = constant(spv::ScopeWorkgroup);
    const uint32_t order = constant(spv::MemorySemanticsAcquireReleaseMask | spv::MemorySemanticsWorkgroupMemoryMask);
    append(code_, spv::OpControlBarrier, {group, group, order});
    const uint32_t thread = define(code_, spv::OpLoad, uint_, {thread_});
    uint32_t position = define(code_, spv::OpIMul, uint_, {thread, constant(kMeshWordsPerThread)});
    std::sort(outputs_.begin(), outputs_.end(), [&](uint32_t a, uint32_t b) { return ranks_[a] < ranks_[b]; });
    for (const uint32_t output : outputs_) {
      const uint32_t element = operand(operand(operand(output, 0), 2), 1);
      const uint32_t pointer = declare_type(spv::OpTypePointer, {spv::StorageClassWorkgroup, element});
      const uint32_t place = define(code_, spv::OpAccessChain, pointer, {output, thread});
      store_scalars(define(code_, spv::OpLoad, element, {place}), element, position);
    }
    append(code_, spv::OpReturn, {});
    append(code_, spv::OpFunctionEnd, {});
  }

  Words header_;
  std::vector<Operation> instructions_;
  std::map<uint32_t, Operation> definitions_;
  std::map<uint32_t, uint32_t> ranks_;
  Words outputs_;
  uint32_t old_entry_ = 0, new_entry_ = 0, uint_ = 0, thread_ = 0, buffer_ = 0, word_pointer_ = 0;
  Words decorations_, declarations_, code_;  // To be added.
};

}  // namespace

Words mesh_as_compute(const Words& module) {
  Rewriter rewriter(module);
  return rewriter.is_mesh() ? rewriter.rewrite() : module;
}

}  // namespace sheen::execution
