#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sheen::iface {

static_assert(std::endian::native == std::endian::little, "Direct3D's formats are written from memory");

// Builds one of Direct3D's binary formats.
struct ByteWriter {
  std::vector<uint8_t> bytes;

  uint32_t size() const { return uint32_t(bytes.size()); }

  void append(std::span<const uint8_t> data) { bytes.insert(bytes.end(), data.begin(), data.end()); }
  template <typename Record>
  void records(std::span<const Record> items) {
    static_assert(std::has_unique_object_representations_v<Record>, "padding would leak into the output");
    append({reinterpret_cast<const uint8_t*>(items.data()), items.size_bytes()});
  }
  template <typename Record>
  void record(const Record& item) {
    records(std::span(&item, 1));
  }
  // For an older version of a format, which lacks the record's last fields.
  template <typename Record>
  void truncated(const Record& item, uint32_t kept_bytes) {
    record(item);
    bytes.resize(bytes.size() - sizeof item + kept_bytes);
  }
  void word(uint32_t value) { record(value); }
  void words(std::initializer_list<uint32_t> values) { records(std::span(values.begin(), values.size())); }
  // With its terminator.
  void text(std::string_view characters) {
    records(std::span(characters));
    bytes.push_back(0);
  }
  void pad_to_word() { bytes.resize((bytes.size() + 3) & ~size_t{3}); }
  // Padded, after its padded size.
  void sized(std::span<const uint8_t> data) {
    word((uint32_t(data.size()) + 3) & ~3U);
    append(data);
    pad_to_word();
  }
  void set_word(uint32_t offset, uint32_t value) { std::memcpy(&bytes[offset], &value, sizeof value); }
};

}  // namespace sheen::iface
