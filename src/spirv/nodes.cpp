#include "spirv/nodes.h"

#include <algorithm>

namespace sheen::spirv {
namespace {

SpvId node_name(Writer& writer, std::string_view name) {
  WordList words;
  append_text(words, name);
  return writer.type(amdx::kOpConstantString, words);  // Like a type, it has a result and no type.
}

struct PortWriter {
  Backend& backend;
  Writer& writer = backend.writer;

  void decorate(SpvId type, spv::Decoration decoration, SpvId operand) {
    writer.add(Section::Decorations, spv::OpDecorateId, {type, decoration, operand});
  }

  // What a decoration names must be declared before the type that it decorates.
  SpvId payload_array(const iface::NodePort& port) {
    const TypeId record = backend.module.types[port.type].element;
    const SpvId element = record ? backend.types.of(record, Memory::Record) : writer.type(spv::OpTypeStruct);
    const SpvId most = writer.uint(port.attributes->max_records.value_or(1));
    const SpvId type = writer.new_id();
    writer.add(Section::Declarations, amdx::kOpTypePayloadArray, {type, element});
    decorate(type, amdx::kMaxPayloads, most);
    return type;
  }

  SpvId output(const iface::NodePort& port, SpvId shares_limit_with) {
    const ast::NodePortAttributes& attributes = *port.attributes;
    const uint32_t size = attributes.array_size.value_or(ast::NodePortAttributes::kUnbounded);
    const SpvId name = node_name(writer, port.id().name);
    const SpvId base_index = port.id().index != 0 ? writer.uint(port.id().index) : 0;
    const SpvId array_size = size != ast::NodePortAttributes::kUnbounded ? writer.uint(size) : 0;
    const SpvId type = payload_array(port);
    decorate(type, amdx::kNodeName, name);
    if (base_index != 0) decorate(type, amdx::kNodeBaseIndex, base_index);
    if (array_size != 0) decorate(type, amdx::kNodeArraySize, array_size);
    if (shares_limit_with != 0) decorate(type, amdx::kSharesLimitsWith, shares_limit_with);
    if (attributes.allows_sparse_nodes) writer.decorate(type, amdx::kSparseArray);
    return type;
  }
};

}  // namespace

void choose_memory_model_for_nodes(Backend& backend) {
  const auto orders_records = [](const ir::Inst& inst) {
    return inst.op == ir::Op::Barrier && (inst.mode & ir::kBarrierRecords) != 0;
  };
  for (const ir::Entry& entry : backend.module.entries) {
    if (entry.interface_data.stage == Stage::Node &&
        std::ranges::any_of(backend.module[entry.function].body.insts, orders_records))
      backend.environment.use_vulkan_memory_model();
  }
}

NodePorts declare_node_ports(Backend& backend, const iface::EntryPoint& entry) {
  PortWriter ports{backend};
  NodePorts result{.outputs = std::vector<SpvId>(entry.node_outputs.size())};
  if (entry.node_input) {
    result.input = backend.writer.variable(amdx::kPayloadStorage, ports.payload_array(*entry.node_input));
    backend.writer.name(result.input, fmt::format("in.var.{}", entry.node_input->name));
  }
  // Those with a limit of their own come first, since the others name them.
  for (const bool shares : {false, true}) {
    for (size_t at = 0; at < entry.node_outputs.size(); ++at) {
      const std::string_view other = entry.node_outputs[at].attributes->shares_records_with;
      if (other.empty() == shares) continue;
      const auto owner = std::ranges::find(entry.node_outputs, other, &iface::NodePort::name);
      const SpvId limit = shares ? result.outputs[static_cast<size_t>(owner - entry.node_outputs.begin())] : 0;
      result.outputs[at] = ports.output(entry.node_outputs[at], limit);
    }
  }
  return result;
}

void write_node_modes(Backend& backend, const iface::EntryPoint& entry, SpvId function) {
  Writer& writer = backend.writer;
  const ast::NodeAttributes& node = *entry.attributes->node;
  const auto add = [&](spv::ExecutionMode mode, Words ids) {
    append(writer[Section::ExecutionModes], spv::OpExecutionModeId, {function, mode}, ids);
  };
  // A thread node is a coalescing one with one thread and one record.
  if (node.launch != NodeLaunch::Broadcasting)
    writer.add(Section::ExecutionModes, spv::OpExecutionMode, {function, amdx::kCoalescing});
  add(amdx::kShaderIndex, {writer.uint(node.id.value_or(ast::NodeId()).index)});
  if (const auto other = node.shares_input_of)
    add(amdx::kSharesInputWith, {node_name(writer, other->name), writer.uint(other->index)});
  if (node.max_recursion_depth != 0) add(amdx::kMaxRecursion, {writer.uint(node.max_recursion_depth)});
  if (const auto grid = node.grid ? node.grid : node.max_grid) {
    const auto [x, y, z] = *grid;
    add(node.grid ? amdx::kStaticGroups : amdx::kMaxGroups, {writer.uint(x), writer.uint(y), writer.uint(z)});
  }
}

}  // namespace sheen::spirv
