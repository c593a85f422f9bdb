#include "dxil/container/link_data.h"

#include "dxil/container/container.h"
#include "dxil/container/format.h"
#include "interface/byte_writer.h"

namespace sheen::dxil {

std::span<const uint8_t> link_data_in(std::span<const uint8_t> part) {
  const std::span<const uint8_t> bitcode = program_bitcode(part);
  const size_t end = bitcode.empty() ? 0 : size_t(bitcode.data() - part.data());
  return end > sizeof(ProgramHeader) ? part.first(end).subspan(sizeof(ProgramHeader)) : std::span<const uint8_t>();
}

std::vector<uint8_t> with_link_data(std::span<const uint8_t> part, std::span<const uint8_t> data) {
  const std::span<const uint8_t> bitcode = program_bitcode(part);
  const size_t size = sizeof(ProgramHeader) + data.size() + bitcode.size();
  ProgramHeader header = read_record<ProgramHeader>(part, 0).value_or(ProgramHeader());
  header.size_in_words = uint32_t(size / 4);
  header.bitcode_offset = ProgramHeader().bitcode_offset + uint32_t(data.size());
  iface::ByteWriter out;
  out.bytes.reserve(size);
  out.record(header);
  out.append(data);
  out.append(bitcode);
  return std::move(out.bytes);
}

}  // namespace sheen::dxil
