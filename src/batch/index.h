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
  std::string output;  // Within the output folder. Empty if it was not built.
  std::string hash;    // Of the output.
  std::vector<uint32_t> files;
};

struct Index {
  std::vector<IndexedFile> files;
  std::vector<IndexEntry> entries;
};

std::string write_index(const Index& index);

// Reads only the files, outputs and hashes. Empty if the text is damaged or another version wrote it.
Index read_index(std::string_view text);

}  // namespace sheen::batch
