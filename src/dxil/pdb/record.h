#pragma once

// What a debug file, or a container with debug info, records of the compile that made it.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dxil/container/format.h"
#include "dxil/container/source_info.h"

namespace sheen::dxil {

struct RecordedCompiler {
  CompilerVersion version;
  std::string commit;
  std::string name;
};

struct DebugRecord {
  SourceInfo sources;
  // A debug module keeps the command line as it was given, instead of `sources.arguments`, and these two beside it.
  std::vector<std::string> command_line;
  std::string profile;
  std::string entry;

  std::string debug_name;
  std::vector<uint8_t> hash;  // The HASH part: flags, and a digest.
  std::optional<RecordedCompiler> compiler;
  bool has_debug_module = false;
};

// Takes a debug file, a container, or a debug module with or without its part's header, from Sheen or from DXC. None if
// it is none of those, or damaged.
std::optional<DebugRecord> read_debug_record(std::span<const uint8_t> bytes);

}  // namespace sheen::dxil
