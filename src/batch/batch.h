#pragma once

// Builds every permutation that a batch file lists. docs/batch.md is the manual.

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "driver/invocation.h"

namespace sheen::batch {

struct Request {
  std::string config_path;
  std::string output_folder;
  std::vector<std::string> arguments;  // For every line.
  unsigned threads = 1;
  bool force = false;  // Builds what is up to date too.
  driver::Colour colour = driver::Colour::Never;
  const std::atomic<bool>* stop = nullptr;                  // Once it is set, no further compile starts.
  std::function<void(size_t done, size_t total)> progress;  // Called by one thread at a time.
};

struct Summary {
  size_t compiled = 0;
  size_t shared = 0;  // Took the output of another permutation with the same code.
  size_t up_to_date = 0;
  size_t failed = 0;
  size_t not_started = 0;
  bool succeeded = false;
  std::string messages;
};

Summary build(const Request& request);

}  // namespace sheen::batch
