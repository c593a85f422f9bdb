#pragma once

// Builds every permutation that a batch file lists. docs/batch.md is the manual.

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "driver/invocation.h"

namespace sheen::batch {

enum class FileChange : uint8_t { Written, Removed };

struct Request {
  bool is_stopping() const { return stop != nullptr && *stop; }

  std::string config_path;
  std::string output_folder;
  std::vector<std::string> arguments;  // For every line.
  bool lines_are_relative_to_config = true;
  unsigned threads = 1;
  bool force = false;  // Builds what is up to date too.
  bool prune = false;  // Removes the outputs of the folder's other batches.
  std::string depfile_path;
  std::string stamp_path;  // Written after a success, and the depfile's target.
  driver::Colour colour = driver::Colour::Never;
  const std::atomic<bool>* stop = nullptr;  // Once it is set, no further compile starts.

  // Each of these may be empty, and is called by one thread at a time.
  std::function<void(size_t done, size_t total)> progress;
  std::function<void(FileChange change, const std::string& name)> on_file;
  std::function<void()> on_wait;  // Another batch is using the output folder.
};

struct Summary {
  size_t compiled = 0;
  size_t shared = 0;  // Took the output of another permutation with the same code.
  size_t up_to_date = 0;
  size_t failed = 0;
  size_t not_started = 0;
  size_t removed = 0;  // Files, not permutations.
  bool succeeded = false;
  std::string messages;
};

Summary build(const Request& request);

}  // namespace sheen::batch
