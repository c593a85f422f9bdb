// The metadata of a work graph's node.

#include "dxil/nodes.h"

#include <algorithm>

#include "dxil/metadata/encoding.h"
#include "dxil/metadata/metadata.h"

namespace sheen::dxil {
namespace {

bc::NodeRef describe_id(bc::Module& out, ast::NodeId id) {
  return out.md_tuple({out.md_string(id.name), out.md_i32(id.index)});
}

bc::NodeRef describe_record(bc::Module& out, const NodeObjectShape& shape) {
  TagList tags(out);
  tags.add(kRecordSizeTag, shape.record_size);
  if (shape.grid)
    tags.add(kRecordGridTag, md_numbers(out, {shape.grid->offset, uint32_t(shape.grid->component), shape.grid->count}));
  tags.add(kRecordAlignmentTag, shape.record_alignment);
  return tags.node();
}

bc::NodeRef describe_port(const Program& program, const iface::EntryPoint& entry, const iface::NodePort& port) {
  bc::Module& out = program.bitcode;
  const ir::Type& object = program.module.types[port.type];
  const NodeObjectShape shape = describe_node_object(program.module, object, port.is_coherent);
  const ast::NodePortAttributes& given = *port.attributes;
  const bool is_output = class_of(object.object) == ObjectClass::NodeOutput;
  TagList tags(out);
  tags.add(kPortFlagsTag, shape.flags);
  if (shape.record_size != 0) tags.add(kRecordTag, describe_record(out, shape));
  if (is_output || given.max_records.value_or(0) != 0) tags.add(kMaxRecordsTag, given.max_records.value_or(0));
  if (given.array_size.value_or(0) != 0) tags.add(kOutputArraySizeTag, given.array_size.value_or(0));
  if (!given.shares_records_with.empty()) {
    const auto other = std::ranges::find(entry.node_outputs, given.shares_records_with, &iface::NodePort::name);
    tags.add(kSharedRecordsTag, uint32_t(other - entry.node_outputs.begin()));
  }
  if (given.allows_sparse_nodes) tags.add(kSparseNodesTag, out.md_i1(true));
  if (is_output) tags.add(kOutputIdTag, describe_id(out, port.id()));
  return tags.node();
}

}  // namespace

void add_node_properties(const Program& program, const iface::EntryPoint& entry, TagList& tags) {
  bc::Module& out = program.bitcode;
  const ast::NodeAttributes& node = *entry.attributes->node;
  tags.add(kNodeLaunchTag, uint32_t(node.launch));
  if (node.is_program_entry) tags.add(kProgramEntryTag, out.md_i1(true));
  tags.add(kNodeIdTag, describe_id(out, node.id.value_or(ast::NodeId{entry.name})));
  tags.add(kRootTableIndexTag, node.root_table_index.value_or(UINT32_MAX));
  if (node.shares_input_of) tags.add(kSharedInputTag, describe_id(out, *node.shares_input_of));
  if (node.grid) tags.add(kDispatchGridTag, md_numbers(out, *node.grid));
  if (node.max_grid) tags.add(kMaxDispatchGridTag, md_numbers(out, *node.max_grid));
  if (node.max_recursion_depth != 0) tags.add(kRecursionDepthTag, node.max_recursion_depth);
  if (entry.node_input) tags.add(kNodeInputsTag, out.md_tuple({describe_port(program, entry, *entry.node_input)}));
  SmallVector<bc::NodeRef> outputs;
  for (const iface::NodePort& port : entry.node_outputs) outputs.push_back(describe_port(program, entry, port));
  if (!outputs.empty()) tags.add(kNodeOutputsTag, out.md_tuple(outputs));
}

}  // namespace sheen::dxil
