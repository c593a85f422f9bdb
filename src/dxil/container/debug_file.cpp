// Microsoft's multi-stream format, version 7: blocks of one size, and a directory of the blocks of each stream.

#include "dxil/container/debug_file.h"

#include <algorithm>
#include <string_view>

#include "dxil/container/container.h"
#include "dxil/container/format.h"
#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

constexpr uint32_t kFileBlockBytes = 4096;
constexpr uint32_t kReservedBlocks = 3;  // The header, and two maps of free blocks.
constexpr std::string_view kMagic{
    "Microsoft C/C++ MSF 7.00\r\n\x1A"
    "DS\0\0\0",
    32};

constexpr uint32_t kIdentityStream = 1, kContainerStream = 5;

// Follows the magic text.
struct FileHeader {
  uint32_t block_bytes = kFileBlockBytes;
  uint32_t free_map_block = 1;
  uint32_t block_count = 0;
  uint32_t directory_bytes = 0;
  uint32_t reserved = 0;
  uint32_t directory_map = 0;  // The block that begins the list of the directory's blocks.
};

// The first `size` bytes of the blocks whose numbers lie in `list` from `offset` on, which it advances.
std::optional<std::vector<uint8_t>> gather_blocks(std::span<const uint8_t> file, uint64_t block_bytes, uint32_t size,
                                                  std::span<const uint8_t> list, uint64_t& offset) {
  if (size > file.size()) return std::nullopt;
  iface::ByteWriter stream;
  for (; stream.size() < size; offset += 4) {
    const std::optional<uint32_t> block = read_record<uint32_t>(list, offset);
    const uint64_t count = std::min<uint64_t>(block_bytes, size - stream.size());
    if (!block || *block * block_bytes + count > file.size()) return std::nullopt;
    stream.append(file.subspan(size_t(*block * block_bytes), size_t(count)));
  }
  return std::move(stream.bytes);
}

struct BlockWriter {
  iface::ByteWriter file{std::vector<uint8_t>(size_t{kReservedBlocks} * kFileBlockBytes)};

  uint32_t block_count() const { return file.size() / kFileBlockBytes; }

  // Appends the numbers of the new blocks to `list`.
  void add(std::span<const uint8_t> data, iface::ByteWriter& list) {
    const uint32_t first = block_count();
    file.append(data);
    file.bytes.resize((file.bytes.size() + kFileBlockBytes - 1) / kFileBlockBytes * kFileBlockBytes);
    for (uint32_t block = first; block < block_count(); ++block) list.word(block);
  }
};

}  // namespace

std::vector<uint8_t> make_debug_file(std::span<const uint8_t> container, const Digest& shader_hash) {
  constexpr uint32_t kPdbVersion = 20000404;
  iface::ByteWriter identity;
  identity.words({kPdbVersion, 0, 1});
  identity.record(shader_hash);
  identity.words({0, 0, 1, 0, 0});  // An empty table of named streams.

  // The number of streams, and the size of each.
  iface::ByteWriter directory;
  directory.words({6, 0, identity.size(), 0, 0, 0, uint32_t(container.size())});
  constexpr size_t kOtherBlocks = 8;  // Enough beside a container of a few megabytes.
  BlockWriter blocks;
  blocks.file.bytes.reserve(container.size() + kOtherBlocks * kFileBlockBytes);
  blocks.add(identity.bytes, directory);
  blocks.add(container, directory);
  iface::ByteWriter directory_blocks;
  blocks.add(directory.bytes, directory_blocks);
  const uint32_t directory_map = blocks.block_count();
  iface::ByteWriter map_blocks;
  blocks.add(directory_blocks.bytes, map_blocks);

  iface::ByteWriter header;
  header.records(std::span(kMagic));
  header.record(FileHeader{
      .block_count = blocks.block_count(), .directory_bytes = directory.size(), .directory_map = directory_map});
  std::copy(header.bytes.begin(), header.bytes.end(), blocks.file.bytes.begin());
  return std::move(blocks.file.bytes);
}

bool is_debug_file(std::span<const uint8_t> bytes) {
  return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()).starts_with(kMagic);
}

std::optional<DebugFile> read_debug_file(std::span<const uint8_t> bytes) {
  const std::optional<FileHeader> header = read_record<FileHeader>(bytes, kMagic.size());
  if (!is_debug_file(bytes) || !header || header->block_bytes == 0) return std::nullopt;
  uint64_t offset = uint64_t{header->directory_map} * header->block_bytes;
  const auto directory = gather_blocks(bytes, header->block_bytes, header->directory_bytes, bytes, offset);
  if (!directory) return std::nullopt;
  // The sizes of all streams come before the lists of their blocks. A stream that was deleted has the largest.
  const uint32_t stream_count = read_record<uint32_t>(*directory, 0).value_or(0);
  offset = 4 + uint64_t{4} * stream_count;
  DebugFile file;
  for (uint32_t i = 0; i < stream_count && i <= kContainerStream; ++i) {
    const uint32_t size = read_record<uint32_t>(*directory, 4 + 4 * i).value_or(0);
    auto stream = gather_blocks(bytes, header->block_bytes, size == UINT32_MAX ? 0 : size, *directory, offset);
    if (!stream) return std::nullopt;
    constexpr uint32_t kHashOffset = 12;
    if (i == kIdentityStream) file.shader_hash = read_record<Digest>(*stream, kHashOffset).value_or(Digest());
    if (i == kContainerStream) file.container = std::move(*stream);
  }
  return read_container(file.container) ? std::optional(std::move(file)) : std::nullopt;
}

}  // namespace sheen::dxil
