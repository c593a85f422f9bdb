// Checks a library's RDAT against the module: its resources, and its functions with their stages and payloads.

#include <fmt/format.h>

#include <cstddef>
#include <map>

#include "dxil/container/format.h"
#include "dxil/metadata/encoding.h"
#include "dxil/validate/checks.h"

namespace sheen::dxil {
namespace {

struct RuntimeDataChecker {
  Diagnostics& diags;
  const DeclaredShader& shader;
  std::span<const uint8_t> part;
  std::span<const uint8_t> strings = find_runtime_section(part, RuntimeSection::Strings);

  // A section without records is left out.
  template <typename Record>
  std::vector<Record> table(RuntimeSection section, size_t least_stride) const {
    const std::span<const uint8_t> bytes = find_runtime_section(part, section);
    if (bytes.empty()) return {};
    const auto [count, stride] = read_record<std::array<uint32_t, 2>>(bytes, 0).value_or(std::array<uint32_t, 2>{});
    if (stride < least_stride || 8 + uint64_t{count} * stride > bytes.size())
      diags.fatal({}, "a table of RDAT is malformed");
    std::vector<Record> records;
    records.reserve(count);
    for (size_t i = 0; i < count; ++i) records.push_back(read_truncated<Record>(bytes.subspan(8 + i * stride, stride)));
    return records;
  }

  void check_resources() const {
    const auto records = table<RuntimeResource>(RuntimeSection::Resources, sizeof(RuntimeResource));
    const std::vector<const DeclaredResource*> resources = shader.listed_resources();
    if (records.size() != resources.size())
      return diags.error({}, "RDAT and the module differ in their number of resources");
    for (size_t i = 0; i < records.size(); ++i) {
      const RuntimeResource expected = runtime_resource(*resources[i], records[i].name);
      if (std::memcmp(&records[i], &expected, sizeof expected) != 0 ||
          string_at(strings, records[i].name) != resources[i]->name)
        diags.error({}, "RDAT and the module differ in the resource {:?}", resources[i]->name);
    }
  }

  static bool agrees(const RuntimeFunction& record, const DeclaredEntry* entry) {
    if (entry == nullptr) return record.stage == uint32_t(Stage::Library);
    return record.stage == uint32_t(entry->stage) &&
           record.payload_bytes == entry->properties.tagged(kPayloadSizeTag).number() &&
           record.attribute_bytes == entry->properties.tagged(kAttributeSizeTag).number();
  }

  void check_functions() const {
    const std::vector<const DeclaredEntry*> entries = shader.entries_by_function();
    std::map<std::string_view, const DeclaredEntry*> unlisted;
    for (uint32_t i = 0; i < shader.module.functions.size(); ++i) {
      const bc::Function& function = shader.module.functions[i];
      if (!function.body.empty()) unlisted.emplace(function.name, entries[i]);
    }
    for (const RuntimeFunction& record :
         table<RuntimeFunction>(RuntimeSection::Functions, offsetof(RuntimeFunction, min_wave_size))) {
      const std::string_view name = string_at(strings, record.name).value_or("");
      const auto function = unlisted.extract(name);
      if (!function) {
        diags.error({}, "RDAT lists the function {:?} twice, or the module does not define it", name);
      } else if (!agrees(record, function.mapped())) {
        diags.error({}, "RDAT and the module differ in the stage or payload of {:?}", name);
      }
    }
    for (const auto& function : unlisted) diags.error({}, "RDAT lacks the function {:?}", function.first);
  }
};

}  // namespace

void check_runtime_data(Diagnostics& diags, const DeclaredShader& shader, std::span<const uint8_t> part) {
  if (read_record<uint32_t>(part, 0) != kRuntimeDataVersion) return diags.error({}, "RDAT has an unknown version");
  const RuntimeDataChecker checker{diags, shader, part};
  checker.check_resources();
  checker.check_functions();
}

}  // namespace sheen::dxil
