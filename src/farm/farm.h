#pragma once

// Spreads a batch over the machines of a build farm, which another tool runs. docs/farm.md is the manual.

#include <cstdint>
#include <optional>
#include <string>

#include "batch/batch.h"
#include "farm/records.h"

namespace sheen::farm {

struct CutRequest {
  batch::Request batch;
  std::string folder;    // For the bundles, the results and the build files.
  std::string program;   // The absolute path of this command.
  std::string launcher;  // What Ninja puts before each bundle's command.
  uint32_t bundle_milliseconds = 4000;
};

struct CutSummary {
  size_t permutations = 0;
  size_t bundles = 0;
  size_t new_bundles = 0;
  size_t left_out = 0;  // These fail before a compile would begin, and gathering reports them.
  bool succeeded = false;
  std::string messages;
};

CutSummary cut(const CutRequest& request);

// A permutation that fails is part of the result. Describes any other failure.
std::optional<std::string> run_bundle(const std::string& bundle_file, const std::string& result_file);

// The current folder is the manifest's `working_folder`, and `folder` is absolute. Of `request`, only the colour, the
// stop and the callbacks count.
batch::Summary gather(const std::string& folder, const Manifest& manifest, batch::Request request);

}  // namespace sheen::farm
