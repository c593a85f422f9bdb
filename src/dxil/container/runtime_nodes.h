#pragma once

// The tables of RDAT that describe a work graph's nodes.

#include <array>
#include <initializer_list>
#include <utility>
#include <vector>

#include "dxil/container/format.h"
#include "dxil/container/pools.h"
#include "dxil/reflection/metadata_view.h"

namespace sheen::dxil {

class RuntimeNodes {
 public:
  // The pools are those of the whole part.
  RuntimeNodes(StringPool& strings, ListPool& lists) : strings_(strings), lists_(lists) {}

  // Takes the properties of a node's entry point, and gives the position of its record.
  uint32_t add(MetadataView properties, uint32_t group_shared_bytes);
  // In the order of the part. One without records is empty.
  std::array<std::pair<RuntimeSection, std::vector<uint8_t>>, 5> sections() const;

 private:
  // Records of a few words, each kept once.
  struct Table {
    uint32_t words;
    Pool<uint32_t> records;

    uint32_t insert(std::initializer_list<uint32_t> record) { return records.insert(record) / words; }
    std::vector<uint8_t> bytes() const;
  };

  uint32_t add_id(MetadataView id);
  uint32_t add_sizes(MetadataView sizes);
  uint32_t add_port(MetadataView port, bool is_output);
  uint32_t add_ports(MetadataView ports, bool are_outputs);

  StringPool& strings_;
  ListPool& lists_;
  Table ids_{2};              // A name and an index.
  Table node_attributes_{2};  // A kind and a value.
  Table port_attributes_{2};  // Likewise.
  Table ports_{2};            // Flags and a list of attributes.
  Table nodes_{5};            // The launch, groupshared bytes, and lists of attributes, outputs and inputs.
};

}  // namespace sheen::dxil
