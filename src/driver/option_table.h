#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "driver/invocation.h"

namespace sheen::driver {

struct ArgumentError {
  std::string text;
};

// An invocation, with what can be judged only when every argument has been read.
struct Draft : Invocation {
  std::string profile;
  std::optional<uint32_t> language_version;
  std::optional<bool> payload_qualifiers;
  bool has_spirv_debug_choice = false;
  bool full_debug = false;
  bool write_dependencies = false;
  std::string_view option;  // The name of the one being applied.
};

using Values = std::span<const std::string_view>;

struct Option {
  // Without its `-`, `--` or `/`. An underscore may stand for a hyphen. After a final `=`, the value is joined.
  std::string_view name;
  // One word for each value. A single value may be joined to the name.
  std::string_view values;
  std::string_view help;  // Empty for an alias.
  void (*apply)(Draft&, Values);
};

struct OptionGroup {
  std::string_view title;
  std::span<const Option> options;
  bool is_recorded = true;  // In debug info.
};

std::span<const OptionGroup> option_groups();

}  // namespace sheen::driver
