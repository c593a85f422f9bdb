#pragma once

// What brackets, commas and comments alone say of a text. It knows no grammar.

#include <span>
#include <string>
#include <vector>

#include "editor/meaning.h"
#include "editor/text.h"

namespace sheen::editor {

// The whole of the declaration whose name is there. Brackets in `inactive` text do not count.
Range extent_of(const Text& text, Range name, Kind kind, std::span<const Range> inactive = {});

// The comment above that declaration, or else at the end of its line, without its marks.
std::string comment_on(const Text& text, Range name, Kind kind);

bool is_in_comment_or_string(const Text& text, uint32_t offset);

struct OpenCall {
  Range callee;
  uint32_t argument = 0;  // The one that holds the offset, from zero.
};
// Each `name(` before the offset that has not been closed there, innermost first.
std::vector<OpenCall> open_calls(const Text& text, uint32_t offset);

}  // namespace sheen::editor
