// Checks PSV0 against the module. Writers order its strings and indices differently, so it is compared by content.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "dxil/container/format.h"
#include "dxil/validate/checks.h"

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
    // The metadata does not record how much groupshared memory there is.
    expected_ = pipeline_info(shader_, info_.stage_words[0]);
    if (entry_.stage == Stage::Mesh) expected_.stage_words[1] = info_.stage_words[1];
    expect(info_.stage_words == expected_.stage_words, "the properties of the stage");
    expect(info_.min_wave_size == expected_.min_wave_size && info_.max_wave_size == expected_.max_wave_size,
           "the wave size");
    check_bindings();
    if (has_validator(1)) {
      strings_ = take_bytes(take_word());
      indices_ = take_bytes(uint64_t{take_word()} * 4);
      check_info();
      check_elements();
      take_bytes(pipeline_dependencies(shader_, expected_).size() * 4);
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

  void check_info() {
    expect(info_.stage == expected_.stage, "the stage");
    expect((info_.uses_view_id != 0) == (expected_.uses_view_id != 0), "whether SV_ViewID is used");
    expect(info_.stage_count == expected_.stage_count && info_.input_registers == expected_.input_registers &&
               info_.output_registers == expected_.output_registers,
           "the sizes of the signatures");
    if (has_validator(6)) expect(info_.threads == expected_.threads, "the size of the thread group");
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

  Diagnostics& diags_;
  const DeclaredShader& shader_;
  const DeclaredEntry& entry_;
  std::span<const uint8_t> rest_;
  std::span<const uint8_t> strings_;
  std::span<const uint8_t> indices_;
  PipelineInfo info_;
  PipelineInfo expected_;
};

}  // namespace

void check_pipeline_state(Diagnostics& diags, const DeclaredShader& shader, std::span<const uint8_t> part) {
  PipelineStateChecker(diags, shader, part).run();
}

}  // namespace sheen::dxil
