#include "dxil/container/source_info.h"

#include <array>
#include <cstddef>

#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

uint32_t terminated_size(std::string_view text) { return uint32_t(text.size()) + 1; }

// An entry is its own size, flags, these sizes, and the text.
void add_source_entry(iface::ByteWriter& out, std::initializer_list<uint32_t> sizes, std::string_view text) {
  const uint32_t start = out.size();
  out.words({0, 0});
  out.words(sizes);
  out.text(text);
  out.pad_to_word();
  out.set_word(start, out.size() - start);
}

// Gives where it starts.
uint32_t begin_section(iface::ByteWriter& out, SourceSection kind) {
  const uint32_t start = out.size();
  out.record(SourceInfoHeader{.count_or_kind = kind});
  return start;
}

void end_section(iface::ByteWriter& out, uint32_t start) {
  out.pad_to_word();
  out.set_word(start, out.size() - start);
}

void add_names(iface::ByteWriter& out, std::span<const SourceFile> files) {
  iface::ByteWriter entries;
  for (const SourceFile& file : files)
    add_source_entry(entries, {terminated_size(file.name), terminated_size(file.text)}, file.name);
  const auto count = uint32_t(files.size());
  const uint32_t start = begin_section(out, kNamesSection);
  out.record(std::array<uint16_t, kSourceNamesHeaderBytes / 2>{0, 0, uint16_t(count), uint16_t(count >> 16),
                                                               uint16_t(entries.size())});
  out.append(entries.bytes);
  end_section(out, start);
}

// The texts are large, so they go straight to their places, and the header is filled in afterwards.
void add_contents(iface::ByteWriter& out, std::span<const SourceFile> files) {
  const uint32_t start = begin_section(out, kContentsSection);
  const uint32_t header = out.size();
  out.record(SourceContentsHeader{.count = uint32_t(files.size())});
  const uint32_t entries = out.size();
  for (const SourceFile& file : files) add_source_entry(out, {terminated_size(file.text)}, file.text);
  out.set_word(header + offsetof(SourceContentsHeader, size), out.size() - header);
  out.set_word(header + offsetof(SourceContentsHeader, stored_bytes), out.size() - entries);
  out.set_word(header + offsetof(SourceContentsHeader, plain_bytes), out.size() - entries);
  end_section(out, start);
}

void add_arguments(iface::ByteWriter& out, std::span<const RecordedArgument> arguments) {
  iface::ByteWriter entries;
  for (const RecordedArgument& argument : arguments) {
    entries.text(argument.name);
    entries.text(argument.value);
  }
  const uint32_t start = begin_section(out, kArgumentsSection);
  out.words({0, entries.size(), uint32_t(arguments.size())});
  out.append(entries.bytes);
  end_section(out, start);
}

}  // namespace

std::vector<uint8_t> write_source_info(std::span<const SourceFile> files, std::span<const RecordedArgument> arguments) {
  constexpr size_t kRoomForEachEntry = 64;
  size_t room = kRoomForEachEntry;
  for (const SourceFile& file : files) room += kRoomForEachEntry + file.name.size() + file.text.size();
  for (const RecordedArgument& each : arguments) room += kRoomForEachEntry + each.name.size() + each.value.size();
  iface::ByteWriter out;
  out.bytes.reserve(room);
  out.record(SourceInfoHeader{.count_or_kind = 3});
  add_names(out, files);
  add_contents(out, files);
  add_arguments(out, arguments);
  out.set_word(0, out.size());
  return std::move(out.bytes);
}

}  // namespace sheen::dxil
