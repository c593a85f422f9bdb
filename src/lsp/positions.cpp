#include "lsp/positions.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "lex/scan.h"

namespace sheen::lsp {
namespace {

constexpr std::string_view kFileScheme = "file://";

bool begins_with_drive(std::string_view path) { return path.size() >= 2 && lex::is_letter(path[0]) && path[1] == ':'; }

uint64_t count_in(const Json& position, const char* name) {
  const Json& count = position.at(name);
  if (!count.is_number_unsigned())
    throw Failure{ErrorCode::InvalidParams, "a position needs two whole numbers from zero"};
  return count.get<uint64_t>();
}

}  // namespace

std::string path_of_uri(std::string_view uri) {
  if (!uri.starts_with(kFileScheme)) return std::string(uri);
  uri.remove_prefix(kFileScheme.size());
  std::string path;
  for (size_t at = 0; at < uri.size(); ++at) {
    uint8_t byte = 0;
    const bool is_escape = uri[at] == '%' && at + 2 < uri.size() &&
                           std::from_chars(&uri[at + 1], &uri[at + 1] + 2, byte, 16).ptr == &uri[at + 1] + 2;
    path += is_escape ? static_cast<char>(byte) : uri[at];
    if (is_escape) at += 2;
  }
  if (!path.starts_with('/')) return "//" + path;  // It names a host.
  return begins_with_drive(std::string_view(path).substr(1)) ? path.substr(1) : path;
}

std::string uri_of_path(std::string_view path) {
  std::string uri(kFileScheme);
  if (path.starts_with("//")) path.remove_prefix(2);
  if (begins_with_drive(path)) uri += '/';
  for (const char byte : path) {
    const bool is_plain = lex::is_word_byte(byte) || std::string_view("/:.-~").find(byte) != std::string_view::npos;
    uri += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<uint8_t>(byte));
  }
  return uri;
}

// A character's whole width is given to its first byte.
uint32_t Positions::width(char byte) const {
  const auto bits = static_cast<uint8_t>(byte);
  if (encoding == Encoding::Utf8) return 1;
  return (bits & 0xC0) == 0x80 ? 0 : bits >= 0xF0 && encoding == Encoding::Utf16 ? 2 : 1;
}

uint32_t Positions::width(std::string_view text) const {
  uint32_t sum = 0;
  for (const char byte : text) sum += width(byte);
  return sum;
}

size_t Positions::bytes_before(std::string_view line, uint64_t character) const {
  size_t at = 0;
  for (uint64_t passed = 0; at < line.size() && (passed += width(line[at])) <= character;) ++at;
  return at;
}

uint32_t Positions::offset_in(const editor::Text& text, const Json& position) const {
  const editor::Range line =
      text.line(static_cast<uint32_t>(std::min<uint64_t>(count_in(position, "line"), UINT32_MAX)));
  return line.begin + static_cast<uint32_t>(bytes_before(text[line], count_in(position, "character")));
}

size_t Positions::offset_in_buffer(std::string_view buffer, const Json& position) const {
  const auto line_end = [&](size_t at) {
    while (at < buffer.size() && buffer[at] != '\n' && buffer[at] != '\r') ++at;
    return at;
  };
  size_t start = 0;
  for (uint64_t lines = count_in(position, "line"); lines != 0 && start < buffer.size(); --lines) {
    const size_t end = line_end(start);
    start = std::min(end + (buffer.substr(end, 2) == "\r\n" ? 2 : 1), buffer.size());
  }
  return start + bytes_before(buffer.substr(start, line_end(start) - start), count_in(position, "character"));
}

Json Positions::position(const editor::Text& text, uint32_t offset) const {
  const uint32_t line = text.line_of(offset);
  const std::string_view before = text[{text.line(line).begin, offset}];
  // A minified shader is one long line, which must not be measured anew for each of its names.
  return {{"line", line}, {"character", text.is_ascii() ? before.size() : width(before)}};
}

Json Positions::range(const editor::Text& text, editor::Range range) const {
  return {{"start", position(text, range.begin)}, {"end", position(text, range.end)}};
}

}  // namespace sheen::lsp
