#include "dxil/container/runtime_nodes.h"

#include "dxil/metadata/encoding.h"
#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

enum NodeAttributeKind : uint8_t {
  kOwnId = 1,
  kThreadCounts,
  kSharesInputOf,
  kFixedGrid,
  kRecursionDepth,
  kRootTableIndex,
  kLargestGrid,
};

enum PortAttributeKind : uint8_t {
  kTargetId = 1,
  kMostRecords,
  kSharesRecordsWith,
  kRecordBytes,
  kGridInRecord,
  kArrayLength,
  kMayBeSparse,
  kRecordAlignment,
};

}  // namespace

std::vector<uint8_t> RuntimeNodes::Table::bytes() const {
  if (records.items().empty()) return {};
  iface::ByteWriter out;
  out.words({uint32_t(records.items().size() / words), 4 * words});
  for (const uint32_t word : records.items()) out.word(word);
  return std::move(out.bytes);
}

uint32_t RuntimeNodes::add_id(MetadataView id) { return ids_.insert({strings_.insert(id[0].text()), id[1].number()}); }

uint32_t RuntimeNodes::add_sizes(MetadataView sizes) {
  return lists_.insert(std::array{sizes[0].number(), sizes[1].number(), sizes[2].number()});
}

uint32_t RuntimeNodes::add_port(MetadataView port, bool is_output) {
  SmallVector<uint32_t> attributes;
  const auto add = [&](uint32_t kind, uint32_t value) { attributes.push_back(port_attributes_.insert({kind, value})); };
  if (is_output) {
    add(kTargetId, add_id(port.tagged(kOutputIdTag)));
    add(kArrayLength, port.tagged(kOutputArraySizeTag).number());
  }
  if (const uint32_t most = port.tagged(kMaxRecordsTag).number(); most != 0) {
    add(kMostRecords, most);
  } else if (const MetadataView other = port.tagged(kSharedRecordsTag)) {
    add(kSharesRecordsWith, other.number());
  }
  if (port.tagged(kSparseNodesTag).number() != 0) add(kMayBeSparse, 1);
  if (const MetadataView record = port.tagged(kRecordTag)) {
    add(kRecordBytes, record.tagged(kRecordSizeTag).number());
    // The offset has sixteen bits. Above it lie the count, with two, and the component type.
    if (const MetadataView grid = record.tagged(kRecordGridTag))
      add(kGridInRecord, uint16_t(grid[0].number()) | (grid[2].number() & 3) << 16 | grid[1].number() << 18);
    if (const MetadataView alignment = record.tagged(kRecordAlignmentTag)) add(kRecordAlignment, alignment.number());
  }
  return ports_.insert({port.tagged(kPortFlagsTag).number(), lists_.insert(attributes)});
}

uint32_t RuntimeNodes::add_ports(MetadataView ports, bool are_outputs) {
  SmallVector<uint32_t> added;
  for (size_t i = 0; i < ports.size(); ++i) added.push_back(add_port(ports[i], are_outputs));
  return lists_.insert(added);
}

uint32_t RuntimeNodes::add(MetadataView properties, uint32_t group_shared_bytes) {
  SmallVector<uint32_t> attributes;
  const auto add = [&](uint32_t kind, uint32_t value) { attributes.push_back(node_attributes_.insert({kind, value})); };
  if (const MetadataView id = properties.tagged(kNodeIdTag)) add(kOwnId, add_id(id));
  if (const MetadataView threads = properties.tagged(kThreadsTag)) add(kThreadCounts, add_sizes(threads));
  if (const MetadataView index = properties.tagged(kRootTableIndexTag); index && index.number() <= INT32_MAX)
    add(kRootTableIndex, index.number());
  if (const MetadataView other = properties.tagged(kSharedInputTag)) add(kSharesInputOf, add_id(other));
  if (const MetadataView grid = properties.tagged(kDispatchGridTag)) add(kFixedGrid, add_sizes(grid));
  if (const uint32_t depth = properties.tagged(kRecursionDepthTag).number(); depth != 0) add(kRecursionDepth, depth);
  if (const MetadataView grid = properties.tagged(kMaxDispatchGridTag)) add(kLargestGrid, add_sizes(grid));
  const uint32_t listed = lists_.insert(attributes);
  const uint32_t inputs = add_ports(properties.tagged(kNodeInputsTag), false);
  const uint32_t outputs = add_ports(properties.tagged(kNodeOutputsTag), true);
  return nodes_.insert({properties.tagged(kNodeLaunchTag).number(), group_shared_bytes, listed, outputs, inputs});
}

std::array<std::pair<RuntimeSection, std::vector<uint8_t>>, 5> RuntimeNodes::sections() const {
  return {{{RuntimeSection::NodeIds, ids_.bytes()},
           {RuntimeSection::NodeAttributes, node_attributes_.bytes()},
           {RuntimeSection::PortAttributes, port_attributes_.bytes()},
           {RuntimeSection::NodePorts, ports_.bytes()},
           {RuntimeSection::Nodes, nodes_.bytes()}}};
}

}  // namespace sheen::dxil
