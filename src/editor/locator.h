#pragma once

#include <vector>

#include "base/sources.h"
#include "editor/files.h"

namespace sheen::editor {

// Turns the source locations of one compile into places in the texts that it read.
class Locator {
 public:
  Locator(const Sources& sources, Snapshot& files) : sources_(sources), files_(files) {}

  const Sources& sources() const { return sources_; }
  // Null for the command line's macros, and for the compiler's own headers.
  TextPtr text_of(FileId file) const;
  // None if the compile did not read it.
  FileId file_of(const std::string& name) const;

  // Where the token is written. For one that a macro gave, that is in the macro's definition.
  FileOffset spelling(SourceLoc loc) const {
    return sources_.offset_of(Sources::is_in_macro(loc) ? sources_.origin(loc).spelling : loc);
  }
  // Whether this name stands there. It does not where `##` made it.
  bool spells(FileOffset at, std::string_view name) const;
  Place token_at(FileOffset at) const;
  // Where the name is written, or else the macro call that made it.
  Place place_of(SourceLoc loc, std::string_view name) const;

 private:
  const Sources& sources_;
  Snapshot& files_;
};

}  // namespace sheen::editor
