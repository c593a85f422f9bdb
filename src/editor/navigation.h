#pragma once

#include "editor/session.h"

namespace sheen::editor {

// Of the name that the offset touches. One that the parser never met is taken to be global.
std::vector<Meaning> meanings_at(const View& view, uint32_t offset);
std::string comment_on(const Analysis& analysis, const Meaning& meaning);

}  // namespace sheen::editor
