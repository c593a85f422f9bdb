#include <algorithm>
#include <tuple>

#include "dxil/container/format.h"
#include "dxil/container/parts.h"
#include "dxil/metadata/encoding.h"
#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

using iface::SystemValue;

constexpr uint32_t kHeaderBytes = 8;

}  // namespace

std::vector<uint8_t> write_signature_part(const DeclaredShader& shader, size_t signature) {
  const DeclaredEntry& entry = shader.entries[0];
  const std::span<const DescribedElement> elements = entry.signatures[signature];
  const Version validator = shader.validator;
  const auto domain =
      ast::Domain(entry.stage == Stage::Hull ? entry.property(kHullTag, 3) : entry.property(kDomainTag, 0));
  const bool is_input = signature == 0 || (signature == 2 && entry.stage == Stage::Domain);
  // Before 1.7, only system values share their names.
  const bool is_compact = validator_is_at_least(validator, 7);
  const bool has_usage = validator_is_at_least(validator, 5);

  uint32_t record_count = 0;
  for (const DescribedElement& element : elements) record_count += uint32_t(element.indices.size());
  const auto first_name = uint32_t(kHeaderBytes + record_count * sizeof(SignatureRecord));

  std::vector<SignatureRecord> records;
  records.reserve(record_count);
  iface::ByteWriter names;
  SmallVector<uint32_t, 32> name_offsets;
  for (const DescribedElement& element : elements) {
    const auto earlier =
        elements.first(is_compact || element.system_value != SystemValue::None ? name_offsets.size() : 0);
    const auto same = std::ranges::find(earlier, element.name, &DescribedElement::name);
    name_offsets.push_back(same == earlier.end() ? first_name + names.size()
                                                 : name_offsets[size_t(same - earlier.begin())]);
    if (same == earlier.end()) names.text(element.name);

    const int shift = element.is_packed ? element.start_column : 0;
    const auto mask = uint8_t(((1U << element.columns) - 1) << shift);
    const auto used = uint8_t(has_usage ? element.usage.mask << shift : (is_input ? 0 : mask));
    for (uint32_t row = 0; row < element.indices.size(); ++row) {
      records.push_back({.stream = element.stream,
                         .name = name_offsets.back(),
                         .index = element.indices[row],
                         .system_value = system_value_name(element.system_value, row, domain),
                         .component_type = register_component_type(element.component, validator),
                         .row = element.is_packed ? element.start_row + row : UINT32_MAX,
                         .mask = mask,
                         .usage = uint8_t(is_input ? used : ~used & (has_usage ? 0xF : 0xFF)),
                         .min_precision = shader.module.native_16bit ? 0 : min_precision_of(element.component)});
    }
  }
  std::sort(records.begin(), records.end(), [](const SignatureRecord& a, const SignatureRecord& b) {
    return std::tie(a.stream, a.row, a.name) < std::tie(b.stream, b.row, b.name);
  });

  iface::ByteWriter out;
  out.words({record_count, kHeaderBytes});
  out.records<SignatureRecord>(records);
  out.append(names.bytes);
  if (is_compact) out.pad_to_word();
  return std::move(out.bytes);
}

}  // namespace sheen::dxil
