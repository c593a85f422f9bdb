#pragma once

// index.json: from each permutation to its files, and what a later run needs to tell whether those are up to date.

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "batch/inputs.h"
#include "batch/messages.h"

namespace sheen::batch {

// Several batches may share an output folder. This tells them apart.
struct BatchName {
  static auto fields(auto& self) { return std::tie(self.id, self.file, self.target, self.options); }

  std::string id;    // A hash of the others. Empty in an index of the first release.
  std::string file;  // As seen from the output folder.
  std::string target;
  std::vector<std::string> options;
};

inline constexpr std::string_view kObjectKind = "object";
// Named by the hash of the code, so that permutations with the same code name one file.
inline constexpr std::string_view kSharedDebugKind = "shared_debug";

struct Output {
  static auto fields(auto& self) { return std::tie(self.kind, self.name, self.hash); }

  std::string kind;
  std::string name;  // Within the output folder.
  std::string hash;
};

// One permutation, as one run built it.
struct Entry {
  // All but those that entries share.
  static auto fields(auto& self) {
    return std::tie(self.source, self.entry_point, self.defines, self.arguments, self.key, self.outputs, self.stamp);
  }

  std::string source;
  std::string entry_point;
  std::vector<std::string> defines;  // Each `NAME` or `NAME=text`.
  std::vector<std::string> arguments;
  std::string key;              // A hash of all that is known before compiling, which a later run finds the entry by.
  std::vector<Output> outputs;  // None if it was not built.
  Messages messages;
  std::string stamp;  // A hash of all that the outputs depend on. Empty if some are missing.
  SharedInputs inputs;
  std::shared_ptr<const BatchName> batch;
  bool is_current = true;  // Otherwise it is no part of its batch's last run, and only its files remain.
};

std::string write_index(std::span<const Entry* const> entries);

// Each entry has a batch and inputs. A damaged index has no entries; a JSON file that is no index gives none.
std::optional<std::vector<Entry>> read_index(std::string_view text);

}  // namespace sheen::batch
