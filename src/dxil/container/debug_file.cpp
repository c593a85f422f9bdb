// Microsoft's multi-stream format, version 7: blocks of one size, and a directory of the blocks of each stream.

#include "dxil/container/debug_file.h"

#include <algorithm>
#include <string_view>

#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

constexpr uint32_t kFileBlockBytes = 4096;
constexpr uint32_t kReservedBlocks = 3;  // The header, and two maps of free blocks.
constexpr std::string_view kMagic{
    "Microsoft C/C++ MSF 7.00\r\n\x1A"
    "DS\0\0\0",
    32};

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

  // Readers look for the identity in stream 1, and the container in stream 5.
  iface::ByteWriter directory;
  directory.words({6, 0, identity.size(), 0, 0, 0, uint32_t(container.size())});
  BlockWriter blocks;
  blocks.add(identity.bytes, directory);
  blocks.add(container, directory);
  iface::ByteWriter directory_blocks;
  blocks.add(directory.bytes, directory_blocks);
  const uint32_t directory_map = blocks.block_count();
  iface::ByteWriter map_blocks;
  blocks.add(directory_blocks.bytes, map_blocks);

  iface::ByteWriter header;
  header.records(std::span(kMagic));
  header.words({kFileBlockBytes, 1, blocks.block_count(), directory.size(), 0, directory_map});
  std::copy(header.bytes.begin(), header.bytes.end(), blocks.file.bytes.begin());
  return std::move(blocks.file.bytes);
}

}  // namespace sheen::dxil
