#include "driver/c_header.h"

#include <fmt/core.h>

#include "driver/binary.h"

namespace sheen::driver {
namespace {

std::string c_identifier(std::string_view name) {
  std::string identifier(name);
  for (char& c : identifier) {
    const bool is_letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    if (!is_letter && (c < '0' || c > '9')) c = '_';
  }
  return identifier;
}

// The position after the quote that ends a C string, or zero if the line has none.
size_t end_of_c_string(std::string_view line, size_t opener) {
  for (size_t at = opener + 1; at < line.size(); at += line[at] == '\\' ? 2 : 1) {
    if (line[at] == '"') return at + 1;
  }
  return 0;
}

bool begins_trigraph(std::string_view text) {
  return text.size() > 2 && text.starts_with("??") &&
         std::string_view("=/'()!<>-").find(text[2]) != std::string_view::npos;
}

// A C compiler still splits a skipped block into tokens, and a listing holds the user's text. So whatever could begin a
// directive, or a token that outlasts its line, is written as LLVM's escape for it.
void append_inert_line(std::string& text, std::string_view line) {
  const size_t first = line.find_first_not_of(" \t");
  const size_t last = line.find_last_not_of(" \t");
  size_t string_end = 0;
  bool may_have_strings = true;
  for (size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    const std::string_view rest = line.substr(at);
    if (c == '"' && at >= string_end && may_have_strings && !line.substr(0, at).ends_with('R')) {
      string_end = end_of_c_string(line, at);
      may_have_strings = string_end != 0;
    }
    const bool is_control = static_cast<unsigned char>(c) < ' ' && c != '\t';
    const bool is_live = c == '"' || c == '\'' || rest.starts_with("/*") || (at == last && c == '\\') ||
                         (at == first && (c == '#' || rest.starts_with("%:")));
    if (is_control || begins_trigraph(rest) || (is_live && at >= string_end)) {
      text += fmt::format("\\{:02X}", int{c});
    } else {
      text += c;
    }
  }
  text += '\n';
}

std::string skipped_block(std::string_view listing) {
  if (listing.empty()) return {};
  std::string text = "#if 0\n";
  while (!listing.empty()) {
    const std::string_view line = listing.substr(0, listing.find('\n'));
    append_inert_line(text, line);
    listing.remove_prefix(std::min(line.size() + 1, listing.size()));
  }
  return text + "#endif\n\n";
}

}  // namespace

std::string c_header(const Invocation& invocation, std::string_view object) {
  constexpr size_t kBytesInRow = 12;
  constexpr std::string_view kDigits = "0123456789abcdef";
  const std::string name =
      invocation.header_variable.empty() ? "g_" + c_identifier(invocation.options.entry) : invocation.header_variable;
  std::string text = skipped_block(disassemble(object)) + fmt::format("const unsigned char {}[] = {{", name);
  for (size_t i = 0; i < object.size(); ++i) {
    const auto byte = static_cast<unsigned char>(object[i]);
    if (i != 0) text += ',';
    text += i % kBytesInRow == 0 ? "\n  0x" : " 0x";
    text += kDigits[byte >> 4];
    text += kDigits[byte & 15];
  }
  return text + "\n};\n";
}

}  // namespace sheen::driver
