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

uint8_t registers_in(std::span<const DescribedElement> signature, uint32_t stream = 0) {
  size_t count = 0;
  for (const DescribedElement& element : signature) {
    if (element.is_packed && element.stream == stream)
      count = std::max(count, element.start_row + element.indices.size());
  }
  return uint8_t(count);
}

std::array<uint32_t, 4> stage_words(const DeclaredEntry& entry, uint32_t group_shared_bytes) {
  const auto any_of = [&](size_t signature, auto holds) {
    return std::ranges::any_of(entry.signatures[signature], holds) ? 1U : 0U;
  };
  const uint32_t writes_position = any_of(1, [](const auto& e) { return e.system_value == SystemValue::Position; });
  switch (entry.stage) {
    case Stage::Vertex: return {writes_position};
    case Stage::Hull:
      return {entry.property(kHullTag, 1), entry.property(kHullTag, 2), entry.property(kHullTag, 3),
              entry.property(kHullTag, 5)};
    case Stage::Domain: return {entry.property(kDomainTag, 1), writes_position, entry.property(kDomainTag, 0)};
    case Stage::Geometry:
      return {entry.property(kGeometryTag, 0), entry.property(kGeometryTag, 3),
              std::max(entry.property(kGeometryTag, 2), 1U), writes_position};
    case Stage::Pixel: {
      const uint32_t writes_depth = any_of(1, [](const auto& e) { return is_depth(e.system_value); });
      const uint32_t is_per_sample = any_of(
          0, [](const auto& e) { return runs_per_sample(e.system_value, iface::InterpolationMode(e.interpolation)); });
      return {writes_depth | is_per_sample << 8};
    }
    case Stage::Mesh:
      return {group_shared_bytes, 0, entry.property(kMeshTag, 4),
              entry.property(kMeshTag, 1) | entry.property(kMeshTag, 2) << 16};
    case Stage::Amplification: return {entry.property(kAmplificationTag, 1)};
    default: return {};
  }
}

// Copies the tables of `dx.viewIdState`, which count scalars, into PSV0's, which count whole registers. In both, a
// source has a row with a bit for each output scalar.
struct DependencyCopier {
  const DeclaredShader& shader;
  bc::Value state = MetadataView::named(shader.module, "dx.viewIdState")[0].value();
  size_t next = 0;

  uint32_t take_count() { return uint32_t(shader.field(state, next++)); }

  void copy_rows(std::vector<uint32_t>& words, uint32_t sources, uint32_t outputs, uint32_t rows, uint32_t registers) {
    const size_t given_width = (size_t{outputs} + 31) / 32;
    const size_t width = (4 * size_t{registers} + 31) / 32;
    const size_t first = words.size();
    words.resize(first + rows * width);
    for (size_t row = 0; row < std::min(sources, rows); ++row) {
      for (size_t word = 0; word < std::min(given_width, width); ++word)
        words[first + row * width + word] = uint32_t(shader.field(state, next + row * given_width + word));
    }
    next += sources * given_width;
  }
};

struct PipelineStateWriter {
  const DeclaredShader& shader;
  iface::ByteWriter out;
  iface::ByteWriter strings;
  std::vector<uint32_t> indices;

  void write_resources() {
    const std::vector<const DeclaredResource*> resources = shader.listed_resources();
    out.word(uint32_t(resources.size()));
    if (resources.empty()) return;
    const uint32_t size = pipeline_resource_size(shader.validator);
    out.word(size);
    for (const DeclaredResource* resource : resources) out.truncated(pipeline_resource(*resource), size);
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
    PipelineElement record = pipeline_element(element, shader.validator);
    if (element.system_value == SystemValue::None) record.name = add_string(element.name);
    record.indices = insert_indices(element.indices);
    return record;
  }

  void write(PipelineInfo state) {
    add_string("");
    std::vector<PipelineElement> elements;
    for (const std::vector<DescribedElement>& signature : shader.entries[0].signatures) {
      for (const DescribedElement& element : signature) elements.push_back(describe(element));
    }
    if (validator_is_at_least(shader.validator, 8)) state.entry_name = add_string(shader.entries[0].name);
    const uint32_t info_size = pipeline_info_size(shader.validator);
    out.word(info_size);
    out.truncated(state, info_size);
    write_resources();
    if (!validator_is_at_least(shader.validator, 1)) return;
    out.sized(strings.bytes);
    out.word(uint32_t(indices.size()));
    out.records<uint32_t>(indices);
    if (!elements.empty()) out.word(sizeof(PipelineElement));
    out.records<PipelineElement>(elements);
    out.records<uint32_t>(pipeline_dependencies(shader, state));
  }
};

}  // namespace

PipelineInfo pipeline_info(const DeclaredShader& shader, uint32_t group_shared_bytes) {
  const DeclaredEntry& entry = shader.entries[0];
  const auto& [inputs, outputs, others] = entry.signatures;
  MetadataView threads = entry.properties.tagged(kThreadsTag);
  if (!threads) threads = entry.properties.tagged(entry.stage == Stage::Mesh ? kMeshTag : kAmplificationTag)[0];
  PipelineInfo info{
      .stage_words = stage_words(entry, group_shared_bytes),
      .stage = uint8_t(entry.stage),
      .uses_view_id = uint8_t(shader.flags.has(ShaderFlag::ViewId)),
      .stage_count = registers_in(others),
      .element_counts = {uint8_t(inputs.size()), uint8_t(outputs.size()), uint8_t(others.size())},
      .input_registers = registers_in(inputs),
      .threads = {threads[0].number(), threads[1].number(), threads[2].number()},
      .group_shared_bytes = group_shared_bytes,
  };
  if (const auto [least, most] = entry.wave_sizes(); least != 0) {
    info.min_wave_size = least;
    info.max_wave_size = most;
  }
  if (entry.stage == Stage::Geometry) info.stage_count = uint16_t(entry.property(kGeometryTag, 1));
  if (entry.stage == Stage::Mesh) info.stage_count |= uint16_t(entry.property(kMeshTag, 3) << 8);
  for (uint32_t stream = 0; stream < kOutputStreams; ++stream)
    info.output_registers[stream] = registers_in(outputs, stream);
  return info;
}

std::vector<uint32_t> pipeline_dependencies(const DeclaredShader& shader, const PipelineInfo& info) {
  DependencyCopier copier{shader};
  std::vector<uint32_t> words;  // What depends on the view's id comes first.
  std::vector<uint32_t> by_input;
  const uint32_t inputs = copier.take_count();
  const auto copy_outputs = [&](uint32_t registers) {
    const uint32_t outputs = copier.take_count();
    copier.copy_rows(words, info.uses_view_id, outputs, info.uses_view_id, registers);
    copier.copy_rows(by_input, inputs, outputs, 4U * info.input_registers, registers);
    return outputs;
  };
  const uint32_t outputs = copy_outputs(info.output_registers[0]);
  const uint32_t others = registers_in(shader.entries[0].signatures[2]);
  if (shader.stage == Stage::Geometry) {
    for (uint32_t stream = 1; stream < kOutputStreams; ++stream) copy_outputs(info.output_registers[stream]);
  } else if (shader.stage == Stage::Domain) {
    copier.copy_rows(by_input, copier.take_count(), outputs, 4 * others, info.output_registers[0]);
  } else {
    copy_outputs(others);
  }
  words.insert(words.end(), by_input.begin(), by_input.end());
  return words;
}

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

std::vector<uint8_t> write_pipeline_state(const DeclaredShader& shader, uint32_t group_shared_bytes) {
  PipelineStateWriter writer{shader};
  writer.write(pipeline_info(shader, group_shared_bytes));
  return std::move(writer.out.bytes);
}

}  // namespace sheen::dxil
