#pragma once

// What a farm's files hold. Each is a line `sheen KIND VERSION`, a line with the hash of the rest, and one record in
// the encoding of batch/archive.h.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "batch/inputs.h"

namespace sheen::farm {

// One permutation, with every path as it is seen from the batch file's folder.
struct Task {
  static auto fields(auto& self) { return std::tie(self.key, self.arguments); }

  std::string key;  // A hash of the arguments and the attachments, by which a result finds its permutation.
  std::vector<std::string> arguments;
};

struct BundledPath {
  static auto fields(auto& self) { return std::tie(self.path, self.content, self.problem); }

  std::string path;
  uint32_t content = 0;  // Two paths to one file have one position in the bundle's contents.
  std::string problem;   // Why it cannot be read. Only `__has_include` gets past such a file.
};

struct Bundle {
  static constexpr std::string_view kKind = "bundle";
  static auto fields(auto& self) { return std::tie(self.tasks, self.sources, self.attachments, self.contents); }
  bool is_consistent() const;

  std::vector<Task> tasks;
  std::vector<BundledPath> sources;  // A path that is not here leads to no file.
  std::vector<BundledPath> attachments;
  std::vector<std::string> contents;
};

// All that a permutation's files are made from.
struct Product {
  static auto fields(auto& self) { return std::tie(self.object, self.unstripped, self.debug_file); }

  std::string object;  // Empty after a failure.
  std::string unstripped;
  std::string debug_file;
};

struct Answer {
  static auto fields(auto& self) { return std::tie(self.key, self.inputs, self.product, self.messages); }

  std::string key;
  uint32_t inputs = 0;  // This and the next two are positions in the result's lists.
  uint32_t product = 0;
  uint32_t messages = 0;
};

struct BundleResult {
  static constexpr std::string_view kKind = "result";
  static auto fields(auto& self) { return std::tie(self.answers, self.inputs, self.products, self.messages); }
  bool is_consistent() const;

  std::vector<Answer> answers;
  std::vector<batch::Inputs> inputs;
  std::vector<Product> products;
  std::vector<std::vector<std::string>> messages;
};

// Stays on the machine that cuts and gathers.
struct Manifest {
  static constexpr std::string_view kKind = "manifest";
  static auto fields(auto& self) {
    return std::tie(self.working_folder, self.config_path, self.output_folder, self.arguments, self.force, self.prune,
                    self.depfile_path, self.stamp_path, self.bundles);
  }
  bool is_consistent() const;

  std::string working_folder;  // Of the cut, as seen from the farm's folder. The batch's request follows.
  std::string config_path;
  std::string output_folder;
  std::vector<std::string> arguments;
  bool force = false;
  bool prune = false;
  std::string depfile_path;
  std::string stamp_path;
  std::vector<std::string> bundles;  // Their names, without folder and extension.
};

// Within the farm's folder.
inline constexpr std::string_view kManifestPath = "manifest";
inline std::string bundle_path(const std::string& name) { return "bundles/" + name + ".bundle"; }
inline std::string result_path(const std::string& name) { return "results/" + name + ".result"; }

// These are defined for the three records with a `kKind`. The last two describe what is wrong, if anything is.
template <typename Record>
std::string seal(const Record& record);
template <typename Record>
std::optional<std::string> unseal(std::string_view bytes, Record& record);
template <typename Record>
std::optional<std::string> read_record(const std::string& path, Record& record);

}  // namespace sheen::farm
