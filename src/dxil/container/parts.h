#pragma once

// The parts that describe a program to the Direct3D runtime. DXC's validator derives each from the metadata and
// compares, so the order of every table here is part of the format.

#include <cstdint>
#include <vector>

#include "dxil/container/format.h"
#include "dxil/metadata/dependencies.h"
#include "dxil/summary.h"

namespace sheen::dxil {

// A signature element as the metadata and the parts describe it.
struct DescribedElement {
  std::string_view name;
  SmallVector<uint32_t> indices;  // One for each row.
  iface::SystemValue system_value = iface::SystemValue::None;
  ComponentType component = ComponentType::Invalid;
  bool is_min_precision = false;  // Matters only to a 16-bit component.
  uint8_t interpolation = 0;
  uint8_t columns = 0;
  bool is_packed = false;  // Whether it has a start row and column.
  uint32_t start_row = 0;
  uint8_t start_column = 0;
  uint8_t stream = 0;
  ElementUsage usage;
};
std::vector<DescribedElement> describe_signature(const Program& program, iface::SignatureKind kind);

// ISG1, OSG1 or PSG1.
std::vector<uint8_t> write_signature_part(std::span<const DescribedElement> elements, iface::SignatureKind kind,
                                          Stage stage, ast::Domain domain, Version validator);
std::vector<uint8_t> write_signature_part(const Program& program, iface::SignatureKind kind);

// PSV0.
std::vector<uint8_t> write_pipeline_state(const Program& program, const Dependencies& dependencies);

// PSV0's records, and their sizes under each validator version. An element's name and indices are left to the caller.
PipelineResource pipeline_resource(const UsedResource& resource);
PipelineElement pipeline_element(const DescribedElement& element, Version validator);
uint32_t pipeline_info_size(Version validator);
uint32_t pipeline_resource_size(Version validator);

// RDAT. Reports errors in the root signatures of subobjects.
std::vector<uint8_t> write_runtime_data(const Program& program);
// `name` is an offset in its strings.
RuntimeResource runtime_resource(const UsedResource& resource, uint32_t name);

}  // namespace sheen::dxil
