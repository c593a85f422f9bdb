#include "dxil/container/source_info.h"

#include <array>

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

void add_source_section(iface::ByteWriter& out, SourceSection kind, const auto& header,
                        const iface::ByteWriter& entries) {
  const uint32_t start = out.size();
  out.record(SourceInfoHeader{.count_or_kind = kind});
  out.record(header);
  out.append(entries.bytes);
  out.pad_to_word();
  out.set_word(start, out.size() - start);
}

}  // namespace

std::vector<uint8_t> write_source_info(const SourceInfo& info) {
  constexpr size_t kEntryOverhead = 16;
  size_t content_bytes = 0;
  for (const RecordedFile& file : info.files) content_bytes += file.text.size() + kEntryOverhead;
  iface::ByteWriter names;
  iface::ByteWriter contents;
  contents.bytes.reserve(content_bytes);
  for (const RecordedFile& file : info.files) {
    add_source_entry(names, {terminated_size(file.name), terminated_size(file.text)}, file.name);
    add_source_entry(contents, {terminated_size(file.text)}, file.text);
  }
  iface::ByteWriter arguments;
  for (const RecordedArgument& argument : info.arguments) {
    arguments.text(argument.name);
    arguments.text(argument.value);
  }

  const auto count = uint32_t(info.files.size());
  const std::array<uint16_t, kSourceNamesHeaderBytes / 2> names_header{0, 0, uint16_t(count), uint16_t(count >> 16),
                                                                       uint16_t(names.size())};
  const SourceContentsHeader contents_header{.size = uint32_t(sizeof(SourceContentsHeader)) + contents.size(),
                                             .stored_bytes = contents.size(),
                                             .plain_bytes = contents.size(),
                                             .count = count};
  constexpr size_t kRoomForHeaders = 128;
  iface::ByteWriter out;
  out.bytes.reserve(kRoomForHeaders + names.size() + contents.size() + arguments.size());
  out.record(SourceInfoHeader{.count_or_kind = 3});
  add_source_section(out, kNamesSection, names_header, names);
  add_source_section(out, kContentsSection, contents_header, contents);
  add_source_section(out, kArgumentsSection, std::array{0U, arguments.size(), uint32_t(info.arguments.size())},
                     arguments);
  out.set_word(0, out.size());
  return std::move(out.bytes);
}

}  // namespace sheen::dxil
