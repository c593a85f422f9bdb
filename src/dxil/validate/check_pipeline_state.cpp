// Checks PSV0 against the module. Writers order its strings and indices differently, so it is compared by content.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dxil/container/format.h"
#include "dxil/metadata/encoding.h"
#include "dxil/validate/declared.h"

namespace sheen::dxil {
namespace {

class PipelineStateChecker {
 public:
  PipelineStateChecker(Diagnostics& diags, const DeclaredShader& shader, std::span<const uint8_t> part)
      : diags_(diags), shader_(shader), entry_(shader.entries[0]), rest_(part) {}

  void run() {
    const uint32_t info_size = take_word();
    if (info_size != pipeline_info_size(shader_.validator))
      return diags_.error({}, "PSV0 has the form of another validator version than the module names");
    info_ = take<PipelineInfo>(info_size);
    check_stage_words();
    check_bindings();
    if (has_validator(1)) {
      strings_ = take_bytes(take_word());
      indices_ = take_bytes(uint64_t{take_word()} * 4);
      check_info();
      check_elements();
      take_bytes(dependency_words() * 4);
    }
    if (!rest_.empty()) diags_.error({}, "PSV0 is longer than its contents");
  }

 private:
  bool has_validator(uint8_t minor) const { return shader_.validator >= Version{1, minor}; }

  std::span<const uint8_t> take_bytes(uint64_t size) {
    if (size > rest_.size()) diags_.fatal({}, "PSV0 is shorter than its contents");
    return std::exchange(rest_, rest_.subspan(size_t(size))).first(size_t(size));
  }
  uint32_t take_word() { return *read_record<uint32_t>(take_bytes(4), 0); }
  template <typename Record>
  Record take(size_t size) {
    return read_truncated<Record>(take_bytes(size));
  }

  void expect(bool agrees, std::string_view what) {
    if (!agrees) diags_.error({}, "PSV0 and the module differ in {}", what);
  }

  template <typename Predicate>
  uint32_t any_of(size_t signature, Predicate holds) const {
    return std::ranges::any_of(entry_.signatures[signature], holds) ? 1 : 0;
  }

  void check_stage_words() {
    using iface::SystemValue;
    const uint32_t position = any_of(1, [](const auto& e) { return e.system_value == SystemValue::Position; });
    const auto property = [&](uint32_t tag, size_t field) { return entry_.properties.tagged(tag)[field].number(); };
    std::array<uint32_t, 4> words{};
    switch (entry_.stage) {
      case Stage::Vertex: words = {position}; break;
      case Stage::Hull:
        words = {property(kHullTag, 1), property(kHullTag, 2), property(kHullTag, 3), property(kHullTag, 5)};
        break;
      case Stage::Domain: words = {property(kDomainTag, 1), position, property(kDomainTag, 0)}; break;
      case Stage::Geometry:
        words = {property(kGeometryTag, 0), property(kGeometryTag, 3), std::max(property(kGeometryTag, 2), 1U),
                 position};
        break;
      case Stage::Pixel:
        words = {any_of(1, [](const auto& e) { return is_depth(e.system_value); }) |
                 any_of(0, [](const auto& e) {
                   return runs_per_sample(e.system_value, iface::InterpolationMode(e.interpolation));
                 }) << 8};
        break;
      case Stage::Mesh:
        // The first two measure groupshared memory, which the metadata does not record.
        words = {info_.stage_words[0], info_.stage_words[1], property(kMeshTag, 4),
                 property(kMeshTag, 1) | property(kMeshTag, 2) << 16};
        break;
      case Stage::Amplification: words = {property(kAmplificationTag, 1)}; break;
      default: break;
    }
    expect(words == info_.stage_words, "the properties of the stage");

    MetadataView wave_size = entry_.properties.tagged(kWaveSizeRangeTag);
    if (!wave_size) wave_size = entry_.properties.tagged(kWaveSizeTag);
    const uint32_t largest = wave_size ? std::max(wave_size[0].number(), wave_size[1].number()) : UINT32_MAX;
    expect(info_.min_wave_size == wave_size[0].number() && info_.max_wave_size == largest, "the wave size");
  }

  void check_bindings() {
    const std::vector<const DeclaredResource*> resources = shader_.listed_resources();
    if (take_word() != resources.size()) diags_.fatal({}, "PSV0 and the module differ in their number of resources");
    if (resources.empty()) return;
    const uint32_t size = pipeline_resource_size(shader_.validator);
    if (take_word() != size) diags_.fatal({}, "PSV0's resources have the form of another validator version");
    for (const DeclaredResource* resource : resources) {
      const PipelineResource expected = pipeline_resource(*resource);
      if (std::memcmp(take_bytes(size).data(), &expected, size) == 0) continue;
      expect(false, fmt::format("the binding of {}{}, space {}", "tubs"[size_t(resource->shape.resource_class)],
                                resource -> lower_bound, resource -> space));
    }
  }

  uint8_t registers_in(size_t signature, uint32_t stream = 0) const {
    size_t count = 0;
    for (const DescribedElement& element : entry_.signatures[signature]) {
      if (element.is_packed && element.stream == stream)
        count = std::max(count, element.start_row + size_t{element.indices.size()});
    }
    return uint8_t(count);
  }

  void check_info() {
    expect(info_.stage == uint8_t(entry_.stage), "the stage");
    expect((info_.uses_view_id != 0) == shader_.flags.has(ShaderFlag::ViewId), "whether SV_ViewID is used");
    uint32_t stage_count = registers_in(2);
    if (entry_.stage == Stage::Geometry) stage_count = entry_.properties.tagged(kGeometryTag)[1].number();
    if (entry_.stage == Stage::Mesh) stage_count |= entry_.properties.tagged(kMeshTag)[3].number() << 8;
    const std::array outputs{registers_in(1, 0), registers_in(1, 1), registers_in(1, 2), registers_in(1, 3)};
    expect(info_.stage_count == stage_count && info_.input_registers == registers_in(0) &&
               info_.output_registers == outputs,
           "the sizes of the signatures");
    if (has_validator(6)) {
      MetadataView threads = entry_.properties.tagged(kThreadsTag);
      if (!threads) threads = entry_.properties.tagged(entry_.stage == Stage::Mesh ? kMeshTag : kAmplificationTag)[0];
      expect(info_.threads == std::array{threads[0].number(), threads[1].number(), threads[2].number()},
             "the size of the thread group");
    }
    if (has_validator(8)) expect(string_at(strings_, info_.entry_name) == entry_.name, "the entry point's name");
  }

  void check_elements() {
    if (!std::ranges::equal(info_.element_counts, entry_.signatures, {}, {}, std::ranges::size))
      diags_.fatal({}, "PSV0 and the module differ in their number of signature elements");
    if (info_.element_counts == std::array<uint8_t, 3>{}) return;
    if (take_word() != sizeof(PipelineElement)) diags_.fatal({}, "PSV0's signature elements have an unknown form");
    for (const std::vector<DescribedElement>& signature : entry_.signatures) {
      for (const DescribedElement& element : signature) {
        if (!agrees(take<PipelineElement>(sizeof(PipelineElement)), element))
          expect(false, fmt::format("the signature element {:?}", element.name));
      }
    }
  }

  bool agrees(const PipelineElement& found, const DescribedElement& element) const {
    PipelineElement expected = pipeline_element(element, shader_.validator);
    expected.name = found.name;
    expected.indices = found.indices;
    for (size_t row = 0; row < element.indices.size(); ++row) {
      if (read_record<uint32_t>(indices_, (uint64_t{found.indices} + row) * 4) != element.indices[row]) return false;
    }
    const std::string_view name = element.system_value == iface::SystemValue::None ? element.name : "";
    return std::memcmp(&found, &expected, sizeof found) == 0 && string_at(strings_, found.name) == name;
  }

  // Each table has a row of bits, one for each output scalar, for each source.
  uint64_t dependency_words() const {
    const auto row_words = [](uint32_t registers) { return (uint64_t{registers} * 4 + 31) / 32; };
    uint64_t outputs = entry_.stage == Stage::Domain ? 0 : row_words(registers_in(2));
    for (uint32_t stream = 0; stream < Dependencies::kStreams; ++stream) outputs += row_words(registers_in(1, stream));
    const uint64_t sources = (shader_.flags.has(ShaderFlag::ViewId) ? 1 : 0) + 4U * registers_in(0) +
                             (entry_.stage == Stage::Domain ? 4U * registers_in(2) : 0);
    return outputs * sources;
  }

  Diagnostics& diags_;
  const DeclaredShader& shader_;
  const DeclaredEntry& entry_;
  std::span<const uint8_t> rest_;
  std::span<const uint8_t> strings_;
  std::span<const uint8_t> indices_;
  PipelineInfo info_;
};

}  // namespace

void check_pipeline_state(Diagnostics& diags, const DeclaredShader& shader, std::span<const uint8_t> part) {
  PipelineStateChecker(diags, shader, part).run();
}

}  // namespace sheen::dxil
