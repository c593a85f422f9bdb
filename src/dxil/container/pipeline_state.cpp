// PSV0: what the runtime needs to validate a pipeline without reading the program.

#include <algorithm>
#include <cstddef>

#include "dxil/container/format.h"
#include "dxil/container/parts.h"
#include "dxil/metadata/encoding.h"
#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

using iface::SystemValue;

uint32_t binding_type(const ResourceShape& shape) {
  constexpr uint32_t kSampler = 1, kConstantBuffer = 2, kTypedSrv = 3, kTypedUav = 6;
  if (shape.resource_class == ResourceClass::Sampler) return kSampler;
  if (shape.resource_class == ResourceClass::ConstantBuffer) return kConstantBuffer;
  const uint32_t typed = shape.resource_class == ResourceClass::Srv ? kTypedSrv : kTypedUav;
  if (shape.kind == ResourceKind::RawBuffer || shape.kind == ResourceKind::AccelerationStructure) return typed + 1;
  if (shape.kind == ResourceKind::StructuredBuffer) return typed + (shape.has_counter ? 3 : 2);
  return typed;
}

struct PipelineStateWriter {
  const Program& program;
  const Dependencies& dependencies;
  const iface::EntryPoint& entry = program.module.entries[0].interface_data;
  const EntrySummary& summary = program.summary.entries[0];
  const ast::EntryAttributes& attributes = *entry.attributes;
  iface::ByteWriter out;
  iface::ByteWriter strings;
  std::vector<uint32_t> indices;

  template <typename Predicate>
  uint32_t any_of(std::span<const uint32_t> signature, Predicate holds) const {
    return std::any_of(signature.begin(), signature.end(), [&](uint32_t i) { return holds(entry.elements[i]); }) ? 1
                                                                                                                 : 0;
  }

  std::array<uint32_t, 4> stage_words() const {
    const uint32_t writes_position =
        any_of(entry.outputs, [](const auto& element) { return element.system_value == SystemValue::Position; });
    switch (entry.stage) {
      case Stage::Vertex: return {writes_position};
      case Stage::Hull:
        return {entry.input_control_points, attributes.output_control_points.value_or(0), uint32_t(attributes.domain),
                uint32_t(attributes.topology)};
      case Stage::Domain: return {entry.input_control_points, writes_position, uint32_t(attributes.domain)};
      case Stage::Geometry:
        return {encode_input_primitive(entry), encode(entry.stream_topology), std::max<uint32_t>(entry.stream_mask, 1),
                writes_position};
      case Stage::Pixel: {
        const uint32_t writes_depth =
            any_of(entry.outputs, [](const auto& element) { return is_depth(element.system_value); });
        const uint32_t is_per_sample = any_of(entry.inputs, [](const auto& element) {
          return runs_per_sample(element.system_value, element.interpolation);
        });
        return {writes_depth | is_per_sample << 8};
      }
      case Stage::Mesh:
        return {program.summary.group_shared_bytes, 0, summary.payload_bytes,
                entry.max_vertices | entry.max_primitives << 16};
      case Stage::Amplification: return {summary.payload_bytes};
      default: return {};
    }
  }

  PipelineInfo info() const {
    PipelineInfo result{
        .stage_words = stage_words(),
        .stage = uint8_t(entry.stage),
        .uses_view_id = uint8_t(dependencies.uses_view_id),
        .stage_count = uint16_t(iface::registers_in(entry, entry.patch_or_primitive)),
        .element_counts = {uint8_t(entry.inputs.size()), uint8_t(entry.outputs.size()),
                           uint8_t(entry.patch_or_primitive.size())},
        .input_registers = uint8_t(iface::registers_in(entry, entry.inputs)),
        .threads = threads_of(entry),
        .group_shared_bytes = program.summary.group_shared_bytes,
    };
    if (entry.stage == Stage::Compute && attributes.wave_size) {
      result.min_wave_size = attributes.wave_size->min;
      result.max_wave_size = std::max(attributes.wave_size->min, attributes.wave_size->max);
    }
    if (entry.stage == Stage::Geometry) result.stage_count = uint16_t(attributes.max_vertex_count.value_or(0));
    if (entry.stage == Stage::Mesh) result.stage_count |= uint16_t(encode_mesh_topology(attributes.topology) << 8);
    for (uint32_t stream = 0; stream < Dependencies::kStreams; ++stream) {
      result.output_registers[stream] = uint8_t(iface::registers_in(entry, entry.outputs, stream));
    }
    return result;
  }

  void write_resources() {
    out.word(uint32_t(program.summary.resources.size()));
    if (program.summary.resources.empty()) return;
    const uint32_t size = pipeline_resource_size(validator_of(program));
    out.word(size);
    for (const UsedResource& resource : program.summary.resources) out.truncated(pipeline_resource(resource), size);
  }

  // Validators before 1.8 compare bytes, and expect a repeated name to be repeated.
  uint32_t add_string(std::string_view text) {
    const uint32_t offset = strings.size();
    strings.text(text);
    return offset;
  }

  // A list of indices may lie within an earlier one.
  uint32_t insert_indices(std::span<const uint32_t> list) {
    const auto found = std::search(indices.begin(), indices.end(), list.begin(), list.end());
    const auto position = uint32_t(found - indices.begin());
    if (found == indices.end()) indices.insert(indices.end(), list.begin(), list.end());
    return position;
  }

  PipelineElement describe(const DescribedElement& element) {
    PipelineElement record = pipeline_element(element, validator_of(program));
    if (element.system_value == SystemValue::None) record.name = add_string(element.name);
    record.indices = insert_indices(element.indices);
    return record;
  }

  // Unlike the metadata's, these tables have a row for every scalar of each register.
  void write_dependencies(const PipelineInfo& state) {
    std::vector<std::span<const Dependencies::Sources>> targets(dependencies.outputs.begin(),
                                                                dependencies.outputs.end());
    if (entry.stage != Stage::Domain) targets.emplace_back(dependencies.patch_or_primitive);
    std::vector<uint32_t> words;
    for (const auto outputs : targets) append_masks(words, outputs, Dependencies::kViewId, state.uses_view_id);
    for (const auto outputs : targets)
      append_masks(words, outputs, Dependencies::kFirstInput, 4U * state.input_registers);
    if (entry.stage == Stage::Domain) {
      append_masks(words, targets[0], Dependencies::kFirstPatchConstant, 4U * state.stage_count);
    }
    out.records<uint32_t>(words);
  }

  void write() {
    add_string("");
    std::vector<PipelineElement> elements;
    using enum iface::SignatureKind;
    for (const iface::SignatureKind kind : {Input, Output, PatchOrPrimitive}) {
      for (const DescribedElement& element : describe_signature(program, kind)) elements.push_back(describe(element));
    }
    PipelineInfo state = info();
    if (validator_is_at_least(program, 8)) {
      state.entry_name = add_string(program.bitcode.function(program.summary.functions[summary.function].symbol).name);
    }
    const uint32_t info_size = pipeline_info_size(validator_of(program));
    out.word(info_size);
    out.truncated(state, info_size);
    write_resources();
    if (!validator_is_at_least(program, 1)) return;
    out.sized(strings.bytes);
    out.word(uint32_t(indices.size()));
    out.records<uint32_t>(indices);
    if (!elements.empty()) out.word(sizeof(PipelineElement));
    out.records<PipelineElement>(elements);
    write_dependencies(state);
  }
};

}  // namespace

PipelineResource pipeline_resource(const UsedResource& resource) {
  return {binding_type(resource.shape),  resource.space,
          resource.lower_bound,          upper_bound(resource),
          uint32_t(resource.shape.kind), resource.has_64bit_atomics ? 1U : 0U};
}

PipelineElement pipeline_element(const DescribedElement& element, Version validator) {
  constexpr uint32_t kHasRegister = 0x40;
  const uint32_t place = element.is_packed ? kHasRegister | uint32_t{element.start_column} << 4 : 0;
  return {.rows = uint8_t(element.indices.size()),
          .start_row = uint8_t(element.is_packed ? element.start_row : 0),
          .columns = uint8_t(element.columns | place),
          .system_value = uint8_t(element.system_value),
          .component_type = uint8_t(register_component_type(element.component, validator)),
          .interpolation = element.interpolation,
          .dynamic_mask_and_stream = uint8_t(element.usage.dynamic_mask | element.stream << 4)};
}

uint32_t pipeline_info_size(Version validator) {
  if (validator_is_at_least(validator, 10)) return sizeof(PipelineInfo);
  if (validator_is_at_least(validator, 8)) return offsetof(PipelineInfo, group_shared_bytes);
  if (validator_is_at_least(validator, 6)) return offsetof(PipelineInfo, entry_name);
  return validator_is_at_least(validator, 1) ? offsetof(PipelineInfo, threads) : offsetof(PipelineInfo, stage);
}

uint32_t pipeline_resource_size(Version validator) {
  return validator_is_at_least(validator, 6) ? sizeof(PipelineResource) : offsetof(PipelineResource, kind);
}

std::vector<uint8_t> write_pipeline_state(const Program& program, const Dependencies& dependencies) {
  PipelineStateWriter writer{program, dependencies};
  writer.write();
  return std::move(writer.out.bytes);
}

}  // namespace sheen::dxil
