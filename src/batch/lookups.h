#pragma once

// A compile depends on every path that it asked for: one that was missing matters as much as one that it read.

#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "driver/readers.h"

namespace sheen::batch {

// Gives one compile its files, and lists the paths that it asks for.
class RecordingReader final : public lex::FileReader {
 public:
  explicit RecordingReader(driver::DiskReader& disk) : disk_(disk) {}

  const lex::SourceText* read(const std::string& path) override;
  std::optional<std::string> read_bytes(const std::string& path) override { return disk_.read_bytes(path); }
  std::string find_ignoring_case(const std::string& path) override { return disk_.find_ignoring_case(path); }

  // Each once, in the order of first asking.
  std::vector<std::string> take_paths() { return std::move(paths_); }

 private:
  driver::DiskReader& disk_;
  std::unordered_set<std::string> asked_;
  std::vector<std::string> paths_;
};

// What paths lead to during this run.
class FileStates {
 public:
  explicit FileStates(driver::DiskReader& disk) : disk_(disk) {}

  // Of the file's text; empty if there is no such file.
  const std::string& text_hash(const std::string& path);
  // Covers all that a compile can tell: which paths exist, what they hold, and which of them are one file.
  std::string hash(std::span<const std::string> paths);

 private:
  driver::DiskReader& disk_;
  std::unordered_map<const lex::SourceText*, std::string> text_hashes_;
};

}  // namespace sheen::batch
