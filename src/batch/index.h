#pragma once

// index.json: from each permutation to its file, and what the next run needs to tell whether that is up to date.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sheen::batch {

struct IndexedFile {
  std::string path;
  std::string hash;
};

struct IndexEntry {
  std::string source;
  std::string entry;
  std::vector<std::string> defines;  // Each `NAME` or `NAME=text`.
  std::vector<std::string> arguments;
  std::string output;           // Within the output folder. Empty if it was not built.
  std::string hash;             // Of the output.
  std::vector<uint32_t> files;  // This and the next two are positions in the index's lists.
  std::vector<uint32_t> messages;
  uint32_t search = 0;
  std::string stamp;  // A hash of all that the result depends on besides the arguments. Empty if unknown.
};

struct Index {
  std::vector<IndexedFile> files;
  std::vector<std::string> paths;
  std::vector<std::vector<uint32_t>> searches;  // Each is the paths that some compiles asked for.
  std::vector<std::string> messages;
  std::vector<IndexEntry> entries;
};

std::string write_index(const Index& index);

// Reads only what tells whether an output is up to date; every position that it gives is in range. Empty if the
// text is damaged or lacks that, or if another version wrote it.
Index read_index(std::string_view text);

}  // namespace sheen::batch
