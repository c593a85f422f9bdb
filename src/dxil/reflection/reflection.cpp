// Reads a shader's properties and signatures from its metadata, and a library's functions from its runtime data.

#include "dxil/reflection/reflection.h"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "dxil/bitcode/read.h"
#include "dxil/container/container.h"
#include "dxil/container/debug_file.h"
#include "dxil/container/format.h"
#include "dxil/metadata/encoding.h"
#include "dxil/reflection/counts.h"
#include "dxil/reflection/metadata_view.h"
#include "dxil/reflection/resources.h"

namespace sheen::dxil {
namespace {

using Bytes = std::span<const uint8_t>;

// D3D_SHADER_REQUIRES_* are the feature flags, but for the second bit.
uint64_t required_features(uint64_t features, bool early_depth_stencil) {
  constexpr uint64_t kEarlyDepthStencil = 2, kUsesDerivatives = uint64_t{1} << 40;
  return (features & ~kEarlyDepthStencil & ~kUsesDerivatives) | (early_depth_stencil ? kEarlyDepthStencil : 0);
}

bool has_early_depth_stencil(MetadataView entry) {
  return ShaderFlags{entry[kProperties].tagged(kFlagsTag).bits()}.has(ShaderFlag::EarlyDepthStencil);
}

ComponentType widened(ComponentType component) {
  if (component == ComponentType::I16) return ComponentType::I32;
  if (component == ComponentType::U16) return ComponentType::U32;
  return component == ComponentType::F16 ? ComponentType::F32 : component;
}

void add_rows(std::vector<ReflectedParameter>& rows, MetadataView element, bool is_input, bool native_16bit,
              Reflection& result) {
  const auto value = iface::SystemValue(element[kSystemValue].number());
  const auto component = ComponentType(element[kComponent].number());
  const bool is_packed = element[kStartRow].number() != UINT32_MAX;
  const uint32_t shift = is_packed ? element[kStartColumn].number() % 4 : 0;
  const uint32_t used = element[kElementTags].tagged(kUsageMaskTag).number() << shift;
  ReflectedParameter row{.semantic = std::string(element[kSemanticName].text()),
                         .declared_semantic = std::string(element[kSemanticName].text()),
                         .row = element[kStartRow].number(),
                         .component_type = register_component_type(widened(component)),
                         .declared_component_type = register_component_type(component),
                         .mask = uint8_t(((1U << std::min(element[kColumns].number(), 4U)) - 1) << shift),
                         .read_write_mask = uint8_t((is_input ? used : ~used) & 0xF),
                         .stream = element[kElementTags].tagged(kStreamTag).number(),
                         .min_precision = min_precision_of(component),
                         .is_native = native_16bit,
                         .interpolation = element[kInterpolation].number()};
  if (value != iface::SystemValue::None) {
    for (char& c : row.semantic) c = c >= 'a' && c <= 'z' ? char(c - 'a' + 'A') : c;
  }
  for (uint32_t i = 0; i < element[kIndices].size(); ++i) {
    row.index = element[kIndices][i].number();
    row.system_value = system_value_name(value, i, ast::Domain(result.domain));
    rows.push_back(row);
    if (is_packed) ++row.row;
  }
  const auto interpolation = iface::InterpolationMode(element[kInterpolation].number());
  result.runs_per_sample |= result.stage == Stage::Pixel && runs_per_sample(value, interpolation);
}

void read_properties(MetadataView properties, Reflection& result) {
  constexpr uint32_t kPatchPrimitives = 7;
  MetadataView threads = properties.tagged(kThreadsTag);
  if (const MetadataView geometry = properties.tagged(kGeometryTag)) {
    result.input_primitive = geometry[0].number();
    result.max_vertex_count = geometry[1].number();
    result.output_topology = geometry[3].number();
    result.instance_count = geometry[4].number();
  } else if (const MetadataView domain = properties.tagged(kDomainTag)) {
    result.domain = domain[0].number();
    result.control_points = domain[1].number();
  } else if (const MetadataView hull = properties.tagged(kHullTag)) {
    result.input_primitive = kPatchPrimitives + hull[1].number();
    result.control_points = hull[2].number();
    result.domain = hull[3].number();
    result.partitioning = hull[4].number();
    result.tessellator_primitive = hull[5].number();
  } else if (!threads) {
    threads = properties.tagged(result.stage == Stage::Mesh ? kMeshTag : kAmplificationTag)[0];
  }
  result.threads = {threads[0].number(), threads[1].number(), threads[2].number()};
}

void read_entry(const bc::Module& module, Reflection& result) {
  const MetadataView entry = MetadataView::named(module, "dx.entryPoints");
  const ShaderFlags flags{entry[kProperties].tagged(kFlagsTag).bits()};
  result.entry = entry[kEntryName].text();
  result.required_features = required_features(flags.features(), has_early_depth_stencil(entry));
  read_properties(entry[kProperties], result);
  const std::array signatures{&result.inputs, &result.outputs, &result.patch_constants};
  for (size_t i = 0; i < signatures.size(); ++i) {
    const MetadataView elements = entry[kSignatures][i];
    for (size_t j = 0; j < elements.size(); ++j)
      add_rows(*signatures[i], elements[j], i == 0, module.native_16bit, result);
  }
}

void read_counts(MetadataView counters, InstructionCounts& counts) {
  for (size_t i = 0; i + 1 < counters.size(); i += 2) {
    for (const CounterName& counter : kCounterNames) {
      if (counter.name == counters[i].text()) counts.*counter.count += counters[i + 1].number();
    }
  }
}

void read_functions(const bc::Module& module, Bytes runtime_data, Reflection& result) {
  const Bytes strings = find_runtime_section(runtime_data, RuntimeSection::Strings);
  const Bytes lists = find_runtime_section(runtime_data, RuntimeSection::Indices);
  const Bytes table = find_runtime_section(runtime_data, RuntimeSection::Functions);
  const size_t stride = read_record<uint32_t>(table, 4).value_or(0);
  if (stride < offsetof(RuntimeFunction, min_wave_size)) return;
  std::vector<std::string_view> early_functions;
  for (size_t i = 0; const MetadataView entry = MetadataView::named(module, "dx.entryPoints", i); ++i) {
    if (has_early_depth_stencil(entry)) early_functions.push_back(entry[kEntryName].text());
  }
  std::sort(early_functions.begin(), early_functions.end());

  for (size_t offset = 8; stride <= table.size() - offset; offset += stride) {
    const auto record = read_truncated<RuntimeFunction>(table.subspan(offset, stride));
    const Bytes name = strings.subspan(std::min<size_t>(record.name, strings.size()));
    ReflectedFunction function{{name.begin(), std::find(name.begin(), name.end(), 0)},
                               Stage(std::min(record.stage, uint32_t(Stage::Node)))};
    function.required_features =
        required_features(std::bit_cast<uint64_t>(record.features),
                          std::binary_search(early_functions.begin(), early_functions.end(), function.name));
    const uint64_t list = uint64_t{record.resources} * 4;
    const size_t count = std::min<size_t>(read_record<uint32_t>(lists, list).value_or(0), result.bindings.size());
    for (uint64_t i = 1; i <= count; ++i) {
      const uint32_t binding = read_record<uint32_t>(lists, list + 4 * i).value_or(kNoReference);
      if (binding < result.bindings.size()) function.bindings.push_back(binding);
    }
    result.functions.push_back(std::move(function));
  }
  std::stable_sort(result.functions.begin(), result.functions.end(),
                   [](const auto& a, const auto& b) { return a.name < b.name; });
}

std::vector<Part> parts_of(Bytes bytes) {
  if (std::optional<std::vector<Part>> parts = read_container(bytes)) return std::move(*parts);
  return program_bitcode(bytes).empty() ? read_loose_parts(bytes) : std::vector<Part>{{"STAT", bytes}};
}

}  // namespace

std::optional<Reflection> reflect(std::span<const uint8_t> bytes) {
  const std::optional<DebugFile> debug_file = read_debug_file(bytes);
  if (debug_file) bytes = debug_file->container;
  const std::vector<Part> parts = parts_of(bytes);
  const Part* program = nullptr;
  for (const std::string_view name : {"DXIL", "ILDB", "STAT"}) {
    if (const Part* part = find_part(parts, name)) program = part;
  }
  const auto header = program ? read_record<ProgramHeader>(program->data, 0) : std::nullopt;
  if (!header || header->target >> 16 > uint32_t(Stage::Node)) return std::nullopt;
  Arena arena;
  bc::Module module(arena);
  if (!bc::read(program_bitcode(program->data), module, bc::Bodies::Skip)) return std::nullopt;

  Reflection result{.stage = Stage(header->target >> 16),
                    .model = {uint8_t(header->target >> 4 & 0xF), uint8_t(header->target & 0xF)},
                    .creator = std::string(MetadataView::named(module, "llvm.ident")[0].text())};
  if (!reflect_resources(module, result)) return std::nullopt;
  read_entry(module, result);
  read_counts(MetadataView::named(module, "dx.counters"), result.counts);
  if (const Part* runtime_data = find_part(parts, "RDAT")) read_functions(module, runtime_data->data, result);
  return result;
}

}  // namespace sheen::dxil
