#include "dxil/container/container.h"

#include <algorithm>
#include <cstddef>

#include "dxil/container/format.h"
#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

Digest signature_of(std::span<const uint8_t> container) {
  const uint32_t size = read_record<ContainerHeader>(container, 0)->size;
  return container_hash(container.first(size).subspan(offsetof(ContainerHeader, major)));
}

std::optional<Part> part_at(std::span<const uint8_t> bytes, size_t offset) {
  const auto header = read_record<PartHeader>(bytes, offset);
  if (!header || header->size > bytes.size() - offset - sizeof(PartHeader)) return std::nullopt;
  return Part{{reinterpret_cast<const char*>(&bytes[offset]), header->name.size()},
              bytes.subspan(offset + sizeof(PartHeader), header->size)};
}

}  // namespace

void sign(std::span<uint8_t> container) {
  std::ranges::copy(signature_of(container), &container[offsetof(ContainerHeader, hash)]);
}

bool is_signed(std::span<const uint8_t> container) {
  return read_record<ContainerHeader>(container, 0)->hash == signature_of(container);
}

std::vector<uint8_t> make_container(std::span<const Part> parts) {
  std::vector<uint8_t> container = make_unsigned_container(parts);
  sign(container);
  return container;
}

std::vector<uint8_t> make_unsigned_container(std::span<const Part> parts) {
  ContainerHeader header{.part_count = uint32_t(parts.size())};
  const auto first_offset = uint32_t(sizeof header + 4 * parts.size());
  header.size = first_offset;
  for (const Part& part : parts) header.size += uint32_t(sizeof(PartHeader) + part.data.size());

  iface::ByteWriter out;
  out.bytes.reserve(header.size);
  out.record(header);
  uint32_t offset = first_offset;
  for (const Part& part : parts) {
    out.word(offset);
    offset += uint32_t(sizeof(PartHeader) + part.data.size());
  }
  for (const Part& part : parts) {
    PartHeader part_header{.size = uint32_t(part.data.size())};
    part.name.copy(part_header.name.data(), part_header.name.size());
    out.record(part_header);
    out.append(part.data);
  }
  return std::move(out.bytes);
}

std::optional<std::vector<Part>> read_container(std::span<const uint8_t> container) {
  const auto header = read_record<ContainerHeader>(container, 0);
  if (!header || header->magic != ContainerHeader().magic) return std::nullopt;
  if (header->size < sizeof *header || header->size > container.size()) return std::nullopt;
  container = container.first(header->size);
  std::vector<Part> parts;
  for (uint64_t i = 0; i < header->part_count; ++i) {
    const auto offset = read_record<uint32_t>(container, sizeof(ContainerHeader) + 4 * i);
    const std::optional<Part> part = offset ? part_at(container, *offset) : std::nullopt;
    if (!part) return std::nullopt;
    parts.push_back(*part);
  }
  return parts;
}

std::vector<Part> read_loose_parts(std::span<const uint8_t> bytes) {
  std::vector<Part> parts;
  for (size_t offset = 0; const std::optional<Part> part = part_at(bytes, offset);) {
    parts.push_back(*part);
    offset += sizeof(PartHeader) + part->data.size();
  }
  return parts;
}

const Part* find_part(std::span<const Part> parts, std::string_view name) {
  const auto found = std::find_if(parts.begin(), parts.end(), [&](const Part& part) { return part.name == name; });
  return found == parts.end() ? nullptr : &*found;
}

std::string_view debug_name_in(std::span<const uint8_t> part) {
  constexpr uint32_t kHeaderSize = 4;  // Flags and the name's length, which its terminator makes needless.
  return string_at(part, kHeaderSize).value_or("");
}

std::span<const uint8_t> program_bitcode(std::span<const uint8_t> part) {
  const auto header = read_record<ProgramHeader>(part, 0);
  if (!header || header->magic != ProgramHeader().magic) return {};
  const uint64_t start = offsetof(ProgramHeader, magic) + uint64_t{header->bitcode_offset};
  if (start + header->bitcode_size > part.size()) return {};
  return part.subspan(size_t(start), header->bitcode_size);
}

std::span<const uint8_t> find_runtime_section(std::span<const uint8_t> runtime_data, RuntimeSection wanted) {
  for (uint64_t i = 0; i < read_record<uint32_t>(runtime_data, 4).value_or(0); ++i) {
    const auto offset = read_record<uint32_t>(runtime_data, 8 + 4 * i);
    const auto header = offset ? read_record<std::array<uint32_t, 2>>(runtime_data, *offset) : std::nullopt;
    if (!header) break;
    const std::span<const uint8_t> rest = runtime_data.subspan(size_t{*offset} + 8);
    if ((*header)[0] == uint32_t(wanted)) return rest.first(std::min<size_t>((*header)[1], rest.size()));
  }
  return {};
}

}  // namespace sheen::dxil
