#pragma once

// The protocol's names for files and for places in them.

#include <string>

#include "editor/text.h"
#include "lsp/transport.h"

namespace sheen::lsp {

// Any URI but a file's, such as that of a buffer which has never been saved, is its own path.
std::string path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

// What a position's `character` counts.
enum class Encoding : uint8_t { Utf8, Utf16, Utf32 };

class Positions {
 public:
  Encoding encoding = Encoding::Utf16;

  uint32_t width(std::string_view text) const;
  // A position beyond its line's end means that end, and one beyond the last line the end of the text.
  uint32_t offset_in(const editor::Text& text, const Json& position) const;
  // For text as the editor has it, whose lines may end in any way.
  size_t offset_in_buffer(std::string_view buffer, const Json& position) const;
  Json position(const editor::Text& text, uint32_t offset) const;
  Json range(const editor::Text& text, editor::Range range) const;

 private:
  uint32_t width(char byte) const;
  size_t bytes_before(std::string_view line, uint64_t character) const;
};

}  // namespace sheen::lsp
