#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dxil/metadata/dependencies.h"
#include "dxil/summary.h"

namespace sheen::dxil {

// The forms of the module that keep the names of resources and the annotations of types.
inline constexpr bc::Variants kDescribedVariants = bc::kReflection | bc::kDebug | bc::kDescribedProgram;

// Adds `llvm.ident` and the `dx.*` named metadata to the bitcode. `root_signatures` has the bytes of each entry's.
void write_metadata(const Program& program, const Dependencies& dependencies,
                    std::span<const std::vector<uint8_t>> root_signatures);

// The four lists of resource records, or none without resources.
bc::NodeRef describe_resources(const Program& program, bool with_names);

// Adds `dx.typeAnnotations` and `dx.dxrPayloadAnnotations`.
void write_annotations(const Program& program);

// Builds the lists of tags and values that extend most records.
class TagList {
 public:
  explicit TagList(bc::Module& bitcode) : bitcode_(bitcode) {}

  void add(uint32_t tag, bc::NodeRef value) {
    operands_.push_back(bitcode_.md_i32(tag));
    operands_.push_back(value);
  }
  void add(uint32_t tag, uint32_t number) { add(tag, bitcode_.md_i32(number)); }
  // None if it is empty.
  bc::NodeRef node() const { return operands_.empty() ? bc::NodeRef() : tuple(); }
  bc::NodeRef tuple() const { return bitcode_.md_tuple(operands_); }

 private:
  bc::Module& bitcode_;
  SmallVector<bc::NodeRef, 16> operands_;
};

// Adds what a work graph needs to know of a node: how it is launched, its name, and its input and outputs.
void add_node_properties(const Program& program, const iface::EntryPoint& entry, TagList& tags);

inline bc::NodeRef md_numbers(bc::Module& bitcode, std::span<const uint32_t> numbers) {
  SmallVector<bc::NodeRef> operands;
  for (const uint32_t number : numbers) operands.push_back(bitcode.md_i32(number));
  return bitcode.md_tuple(operands);
}

// A tuple of one array, as a root signature is kept.
inline bc::NodeRef md_bytes(bc::Module& bitcode, std::span<const uint8_t> bytes) {
  std::vector<bc::Value> members;
  members.reserve(bytes.size());
  for (const uint8_t byte : bytes) members.push_back(bitcode.i8(byte));
  return bitcode.md_tuple(
      {bitcode.md(bitcode.aggregate(bitcode.array(bc::Module::kI8, uint32_t(bytes.size())), members))});
}

inline bc::NodeRef md_numbers(bc::Module& bitcode, std::initializer_list<uint32_t> numbers) {
  return md_numbers(bitcode, std::span(numbers.begin(), numbers.size()));
}

}  // namespace sheen::dxil
