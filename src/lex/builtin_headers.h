#pragma once

#include <string_view>

#include "lex/source_text.h"

namespace sheen::lex {

// The header that `#include <name>` finds if no -I folder has one. Null if there is none.
const SourceText* builtin_header(std::string_view name);

}  // namespace sheen::lex
