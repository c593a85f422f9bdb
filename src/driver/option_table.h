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

// An invocation while it is being parsed. The extra fields wait for rules that need all the arguments.
struct Draft : Invocation {
  std::string profile;
  std::optional<uint32_t> language_version;
  std::optional<bool> payload_qualifiers;
  bool has_spirv_debug_choice = false;
  bool full_debug = false;
  bool write_dependencies = false;
  std::string_view option;  // The name of the option that is being applied, for messages.
};

using Values = std::span<const std::string_view>;

struct Option {
  // Without its `-`, `--` or `/`. An underscore may stand for a hyphen. After a final `=`, the value is joined.
  std::string_view name;
  // One word for each value. A single value may be joined to the name.
  std::string_view values;
  std::string_view help;  // Empty for an alias.
  void (*apply)(Draft&, Values);
  char initial = name[0];  // Spares a search most of the names, which lie far apart.
};

struct OptionGroup {
  std::string_view title;
  std::span<const Option> options;
  bool is_recorded = true;  // Whether debug info lists it among the arguments.
};

std::span<const OptionGroup> option_groups();

}  // namespace sheen::driver
