#pragma once

// Locations for code that was read from libraries.

#include <map>
#include <string_view>
#include <tuple>

#include "base/context.h"
#include "base/sources.h"

namespace sheen::link {

class Places {
 public:
  explicit Places(Context& context) : context_(context) {}

  // Stands for a declaration of a library without debug info, or with no name for the library as a whole. It lies in a
  // file that is not real, which has the library's name, and the declaration's as its text.
  SourceLoc stand_in(std::string_view library, std::string_view name);

  // Libraries share a file that they both have. Another text under the same name gets its library's name as a folder.
  FileId add_file(std::string_view library, SourceFile file);
  // `name` and `line` are what `#line` made of that offset; no name means the file's own.
  SourceLoc locate(FileId file, uint32_t offset, std::string_view name, uint32_t line);

 private:
  // The start of a view of the file, whose lines have another name and are counted from another number.
  // None once locations have run out.
  SourceLoc view_of(FileId file, std::string_view name, uint32_t line_shift);

  Context& context_;
  std::map<std::pair<std::string_view, std::string_view>, SourceLoc> stand_ins_;
  std::multimap<std::string_view, FileId> files_;  // By the name that they came with.
  std::map<std::tuple<uint32_t, std::string_view, uint32_t>, SourceLoc> views_;
};

}  // namespace sheen::link
