#pragma once

// SRCI: the sources and arguments of a compile, in its debug file.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/sources.h"

namespace sheen::dxil {

struct RecordedArgument {
  std::string name;  // Without its dash. Empty for a word that is no option.
  std::string value;
  bool operator==(const RecordedArgument&) const = default;
};

struct RecordedFile {
  std::string name;
  std::string text;
};

struct SourceInfo {
  std::vector<RecordedFile> files;  // The main file is first.
  std::vector<RecordedArgument> arguments;
};

// A header, and then sections, each of which has one. Every size of a record includes its header and its padding.
struct SourceInfoHeader {
  uint32_t size = 0;
  uint16_t flags = 0;
  uint16_t count_or_kind = 0;  // The number of sections, or a section's kind.
};
enum SourceSection : uint8_t { kContentsSection, kNamesSection, kArgumentsSection };

// Begins the section of contents. An entry for each file follows: its size, flags, the text's size, and the text.
struct SourceContentsHeader {
  uint32_t size = 0;
  uint16_t flags = 0;
  uint16_t is_compressed = 0;  // With zlib.
  uint32_t stored_bytes = 0;
  uint32_t plain_bytes = 0;
  uint32_t count = 0;
};

// The section of names begins with flags, a count and a 16-bit size. An entry for each file follows: its size, flags,
// the sizes of the name and of the text, and the name.
inline constexpr uint32_t kSourceNamesHeaderBytes = 10;

std::vector<uint8_t> write_source_info(std::span<const SourceFile> files, std::span<const RecordedArgument> arguments);

}  // namespace sheen::dxil
