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

std::vector<uint8_t> write_signature_part(const Program& program, iface::SignatureKind kind) {
  const iface::EntryPoint& entry = program.module.entries[0].interface_data;
  const std::span<const uint32_t> signature = signatures_of(entry)[size_t(kind) - 1];
  const bool is_input = kind == iface::SignatureKind::Input ||
                        (kind == iface::SignatureKind::PatchOrPrimitive && entry.stage == Stage::Domain);
  // Before 1.7, only system values share their names.
  const bool is_compact = validator_is_at_least(program, 7);

  uint32_t record_count = 0;
  for (uint32_t id = 0; id < signature.size(); ++id) record_count += iface::listed_element(entry, signature, id).rows;
  const auto first_name = uint32_t(kHeaderBytes + record_count * sizeof(SignatureRecord));

  std::vector<SignatureRecord> records;
  records.reserve(record_count);
  iface::ByteWriter names;
  SmallVector<uint32_t, 32> name_offsets;
  for (uint32_t id = 0; id < signature.size(); ++id) {
    const iface::SignatureElement element = iface::listed_element(entry, signature, id);
    const auto earlier =
        signature.first(is_compact || element.system_value != SystemValue::None ? name_offsets.size() : 0);
    const auto same = std::find_if(earlier.begin(), earlier.end(),
                                   [&](uint32_t other) { return entry.elements[other].name == element.name; });
    name_offsets.push_back(same == earlier.end() ? first_name + names.size()
                                                 : name_offsets[size_t(same - earlier.begin())]);
    if (same == earlier.end()) names.text(element.name);

    const int shift = element.is_packed() ? element.start_column : 0;
    const auto mask = uint8_t(((1U << element.columns) - 1) << shift);
    const auto used =
        uint8_t(validator_is_at_least(program, 5) ? program.summary.entries[0].elements[signature[id]].mask << shift
                                                  : (is_input ? 0 : mask));
    for (uint32_t row = 0; row < element.rows; ++row) {
      records.push_back(
          {.stream = element.stream,
           .name = name_offsets.back(),
           .index = element.indices[row],
           .system_value = system_value_name(element.system_value, row, entry.attributes->domain),
           .component_type = register_component_type(program, element),
           .row = element.is_packed() ? uint32_t(element.start_row) + row : UINT32_MAX,
           .mask = mask,
           .usage = uint8_t(is_input ? used : ~used & (validator_is_at_least(program, 5) ? 0xF : 0xFF)),
           .min_precision = is_min_precision(element.scalar) ? min_precision_of(signature_component(element)) : 0});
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
