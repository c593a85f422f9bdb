#pragma once

// The files of one compile, and the meaning of a SourceLoc.
//
// Each inclusion of a file takes a range of the lower half of the locations, one for each byte. Each macro
// expansion takes a range of the upper half, one for each byte of the macro's body. A macro's arguments keep the
// locations that they had.
//
// Where the front end's work is kept, one object serves many compiles. Files then take only the lowest quarter of the
// locations. Tokens are located in the second quarter, in movable text, which each compile places in its files.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "base/movable_text.h"
#include "base/source_loc.h"
#include "base/symbols.h"

namespace sheen {

using FileId = Id<struct FileTag>;

struct SourceFile {
  std::string_view name;
  std::string_view text;  // Lines end in '\n', the last one too.
  bool is_real = true;    // False for a built-in header, and for the text of the command line's macros.
};

// Where a user sees a location. The line is zero for no location.
struct Position {
  FileId file;
  std::string_view name;  // As `#line` gives it, or the file's.
  uint32_t line = 0;      // As `#line` gives it, from one.
  uint32_t column = 0;    // In bytes, from one.
};

struct FileOffset {
  FileId file;
  uint32_t offset = 0;

  bool operator==(const FileOffset&) const = default;
};

// One step out of a macro.
struct MacroOrigin {
  Symbol macro;
  SourceLoc spelling;  // In the macro's definition.
  SourceLoc use;       // Of the macro's name, perhaps in another expansion.
};

class Sources {
 public:
  // For an object that serves many compiles. Forgets the files, but neither expansions nor movable text.
  void begin_compile();
  MovableText& pieces() { return pieces_; }            // They stand in files.
  MovableText& definitions() { return definitions_; }  // Those of macros, which stand in pieces.
  // Whether a further compile might run out of locations.
  bool is_worn() const;
  size_t memory() const {
    return expansions_.capacity() * sizeof(Expansion) + pieces_.memory() + definitions_.memory();
  }

  // The main file comes first. Its name and text must outlive this object.
  FileId add_file(SourceFile file);
  const SourceFile& operator[](FileId id) const { return files_[id.index].file; }
  IdRange<FileId> files() const { return {0, static_cast<uint32_t>(files_.size())}; }

  // These two return the first location of the new range, or none when locations have run out.
  SourceLoc add_inclusion(FileId file, SourceLoc included_at);
  SourceLoc add_expansion(Symbol macro, SourceLoc body, uint32_t body_bytes, SourceLoc use);
  // The line after the one that holds `directive` has this number, and this name unless it is empty.
  void add_line_marker(SourceLoc directive, uint32_t line, std::string_view name);

  static bool is_in_macro(SourceLoc loc) { return loc && loc.index >= kFirstMacroLoc; }
  MacroOrigin origin(SourceLoc in_macro) const;
  // Where it stands in a file. For a location in a macro, that is the use of the outermost macro.
  SourceLoc file_loc(SourceLoc loc) const;

  // These look through macros with `file_loc`.
  Position position(SourceLoc loc) const;
  Position real_position(SourceLoc loc) const;  // Whatever `#line` says.
  FileOffset offset_of(SourceLoc loc) const;
  std::string_view line_text(SourceLoc loc) const;
  SourceLoc included_at(SourceLoc loc) const;
  bool comes_before(SourceLoc a, SourceLoc b) const;

  // The start of the main file, for a message that belongs to no token.
  SourceLoc main_file_start() const { return SourceLoc(0); }

 private:
  static constexpr uint32_t kFirstPieceLoc = 2U << 29;
  static constexpr uint32_t kFirstDefinitionLoc = 3U << 29;
  static constexpr uint32_t kFirstMacroLoc = 4U << 29;

  struct File {
    SourceFile file;
    mutable std::vector<uint32_t> line_starts;  // Made when first needed.
  };
  struct LineMarker {
    uint32_t real_line;
    uint32_t line;
    std::string_view name;
  };
  struct Inclusion {
    uint32_t start;
    FileId file;
    SourceLoc included_at;
    std::vector<LineMarker> markers;
  };
  struct Expansion {
    uint32_t start;
    Symbol macro;
    SourceLoc body;
    SourceLoc use;
  };

  uint32_t inclusion_index(SourceLoc in_file) const;
  std::span<const uint32_t> line_starts(FileId file) const;
  uint32_t real_line(FileId file, uint32_t offset) const;

  std::vector<File> files_;
  std::vector<Inclusion> inclusions_;
  std::vector<Expansion> expansions_;
  MovableText pieces_{kFirstPieceLoc, kFirstDefinitionLoc};
  MovableText definitions_{kFirstDefinitionLoc, kFirstMacroLoc};
  uint32_t next_file_loc_ = 0;
  uint32_t file_loc_limit_ = kFirstMacroLoc;
  uint32_t next_macro_loc_ = kFirstMacroLoc;
};

}  // namespace sheen
