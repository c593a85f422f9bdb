#include "dxil/pdb/record.h"

#include <fmt/core.h>

#include <algorithm>

#include "dxil/bitcode/read.h"
#include "dxil/container/container.h"
#include "dxil/container/debug_file.h"
#include "dxil/pdb/inflate.h"
#include "dxil/reflection/metadata_view.h"

namespace sheen::dxil {
namespace {

struct DamagedRecord {};

// Takes pieces from the front of some bytes.
struct ByteReader {
  std::span<const uint8_t> rest;

  ByteReader take(uint64_t size) {
    if (size > rest.size()) throw DamagedRecord{};
    return {std::exchange(rest, rest.subspan(size_t(size))).first(size_t(size))};
  }
  template <typename Record>
  Record record() {
    return read_truncated<Record>(take(sizeof(Record)).rest);
  }
  uint32_t word() { return record<uint32_t>(); }
  // A record that begins with its own size and flags. Gives what follows those.
  ByteReader entry() {
    ByteReader whole = take(ByteReader(*this).word());
    whole.take(2 * sizeof(uint32_t));
    return whole;
  }
  // The size counts a terminator.
  std::string text(uint32_t size) {
    const std::span<const uint8_t> bytes = take(size).rest;
    return {bytes.begin(), bytes.end() - (size != 0 ? 1 : 0)};
  }
  std::string terminated_text() { return text(uint32_t(std::ranges::find(rest, 0) - rest.begin()) + 1); }
};

RecordedFile& file_at(SourceInfo& info, size_t index) {
  info.files.resize(std::max(info.files.size(), index + 1));
  return info.files[index];
}

void read_names(ByteReader in, SourceInfo& info) {
  ByteReader header = in.take(kSourceNamesHeaderBytes);
  header.word();
  for (uint32_t index = 0, count = header.word(); index < count; ++index) {
    ByteReader entry = in.entry();
    const auto [name_size, text_size] = entry.record<std::array<uint32_t, 2>>();
    file_at(info, index).name = entry.text(name_size);
  }
}

void read_contents(ByteReader in, SourceInfo& info) {
  const auto header = in.record<SourceContentsHeader>();
  ByteReader entries = in.take(header.stored_bytes);
  std::optional<std::vector<uint8_t>> inflated;
  if (header.is_compressed != 0) {
    inflated = inflate(entries.rest, header.plain_bytes);
    if (!inflated) throw DamagedRecord{};
    entries = {*inflated};
  }
  for (uint32_t index = 0; index < header.count; ++index) {
    ByteReader entry = entries.entry();
    const uint32_t size = entry.word();
    file_at(info, index).text = entry.text(size);
  }
}

void read_arguments(ByteReader in, SourceInfo& info) {
  const auto [flags, size, count] = in.record<std::array<uint32_t, 3>>();
  ByteReader pairs = in.take(size);
  for (uint32_t index = 0; index < count; ++index)
    info.arguments.push_back({pairs.terminated_text(), pairs.terminated_text()});
}

SourceInfo read_source_info(ByteReader in) {
  SourceInfo info;
  for (uint32_t count = in.record<SourceInfoHeader>().count_or_kind; count != 0; --count) {
    const uint32_t kind = ByteReader(in).record<SourceInfoHeader>().count_or_kind;
    const ByteReader section = in.entry();
    if (kind == kNamesSection) read_names(section, info);
    if (kind == kContentsSection) read_contents(section, info);
    if (kind == kArgumentsSection) read_arguments(section, info);
  }
  return info;
}

RecordedCompiler read_compiler(ByteReader in) {
  RecordedCompiler compiler{in.record<CompilerVersion>()};
  ByteReader texts = in.take(compiler.version.text_bytes);
  for (std::string* text : {&compiler.commit, &compiler.name}) {
    if (!texts.rest.empty()) *text = texts.terminated_text();
  }
  return compiler;
}

void read_debug_module(std::span<const uint8_t> bitcode, DebugRecord& record) {
  Arena arena;
  bc::Module module(arena);
  if (!bc::read(bitcode, module, bc::Bodies::Skip, bc::Trees::AnySize)) throw DamagedRecord{};
  // Nodes may share a string, so the size of the input does not bound what is copied.
  uint64_t copied_bytes = 0;
  const auto copy = [&](MetadataView node) {
    copied_bytes += node.text().size();
    if (copied_bytes > uint64_t{bitcode.size()} * 2 + limits::kFileBytes) throw DamagedRecord{};
    return std::string(node.text());
  };
  // Old versions of DXC have the other prefix.
  const std::string prefix = MetadataView::named(module, "llvm.dbg.contents") ? "llvm.dbg." : "dx.source.";
  std::vector<RecordedFile>& files = record.sources.files;
  for (size_t i = 0; const MetadataView file = MetadataView::named(module, prefix + "contents", i); ++i) {
    if (!file[0].text().empty()) files.push_back({copy(file[0]), copy(file[1])});
  }
  const auto main_file =
      std::ranges::find(files, MetadataView::named(module, prefix + "mainFileName")[0].text(), &RecordedFile::name);
  if (main_file != files.end()) std::rotate(files.begin(), main_file, main_file + 1);
  const MetadataView words = MetadataView::named(module, prefix + "args");
  for (size_t i = 0; i < words.size(); ++i) record.command_line.push_back(copy(words[i]));
  const MetadataView target = MetadataView::named(module, "dx.shaderModel");
  record.profile = fmt::format("{}_{}_{}", target[0].text(), target[1].number(), target[2].number());
  record.entry = MetadataView::named(module, "dx.entryPoints")[kEntryName].text();
}

DebugRecord read_parts(std::span<const Part> parts) {
  DebugRecord record;
  if (const Part* part = find_part(parts, "SRCI")) record.sources = read_source_info({part->data});
  if (const Part* part = find_part(parts, "ILDN")) record.debug_name = debug_name_in(part->data);
  if (const Part* part = find_part(parts, "HASH")) record.hash.assign(part->data.begin(), part->data.end());
  if (const Part* part = find_part(parts, "VERS")) record.compiler = read_compiler({part->data});
  if (const Part* part = find_part(parts, "ILDB")) {
    record.has_debug_module = true;
    if (record.sources.files.empty()) read_debug_module(program_bitcode(part->data), record);
  }
  return record;
}

}  // namespace

std::optional<DebugRecord> read_debug_record(std::span<const uint8_t> bytes) {
  const std::optional<DebugFile> file = read_debug_file(bytes);
  try {
    if (const auto parts = read_container(file ? file->container : bytes)) return read_parts(*parts);
    DebugRecord record{.has_debug_module = true};
    read_debug_module(bare_bitcode(bytes), record);
    return record;
  } catch (const DamagedRecord&) {
    return std::nullopt;
  }
}

}  // namespace sheen::dxil
