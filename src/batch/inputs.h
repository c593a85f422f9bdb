#pragma once

// A compile depends on every path that it asked for: one that was missing matters as much as one that it read.

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lex/source_text.h"

namespace sheen::batch {

// Gives one compile its files, and lists the paths that it asks for.
class RecordingReader final : public lex::FileReader {
 public:
  explicit RecordingReader(lex::FileReader& files) : files_(files) {}

  const lex::SourceText* read(const std::string& path) override;
  std::optional<std::string> read_bytes(const std::string& path) override { return files_.read_bytes(path); }
  std::string find_ignoring_case(const std::string& path) override { return files_.find_ignoring_case(path); }

  // Each once, in the order of first asking.
  std::vector<std::string> take_paths() { return std::move(paths_); }

 private:
  lex::FileReader& files_;
  std::unordered_set<std::string> asked_;
  std::vector<std::string> paths_;
};

// What a compile asked for and found. Many permutations share one of these.
struct Inputs {
  static auto fields(auto& self) { return std::tie(self.lookups, self.files, self.file_hashes, self.state); }

  std::vector<std::string> lookups;  // Every path, found or not.
  std::vector<std::string> files;    // Those that it read.
  std::vector<std::string> file_hashes;
  // Covers all that a compile can tell: which paths exist, what they hold, and which of them are one file.
  // The index does not keep it.
  std::string state;
};
using SharedInputs = std::shared_ptr<const Inputs>;

// What paths lead to during one run. Any number of threads may use it.
class InputsTable {
 public:
  explicit InputsTable(lex::FileReader& reader) : reader_(reader) {}

  SharedInputs find(std::vector<std::string> lookups, std::span<const std::string> files);
  // The same paths, as they are now.
  SharedInputs refresh(const SharedInputs& earlier);

 private:
  const std::string& text_hash(const lex::SourceText* source);
  std::string state_of(std::span<const std::string> paths);

  lex::FileReader& reader_;
  std::recursive_mutex mutex_;
  std::unordered_map<const lex::SourceText*, std::string> text_hashes_;
  std::unordered_map<std::string, SharedInputs> by_paths_;
  std::unordered_map<SharedInputs, SharedInputs> refreshed_;
};

}  // namespace sheen::batch
