#pragma once

// What `-exports` asks for, of a compile or of a link.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::lower {

// One name under which a function is wanted.
struct ExportRequest {
  std::string_view exported;
  std::string_view original;  // A name, or a symbol whose first byte is written as `\01`.
  bool is_met = false;

  bool is_by_symbol() const { return original.starts_with("\\01"); }
  bool names(std::string_view name, std::string_view symbol) const {
    return is_by_symbol() ? symbol.starts_with('\x01') && original.substr(3) == symbol.substr(1) : original == name;
  }
  // What a function that it names is exported as.
  std::string_view name_for(std::string_view own_name) const { return original == exported ? own_name : exported; }
};

std::vector<ExportRequest> parse_export_requests(std::span<const std::string> exports);

}  // namespace sheen::lower
