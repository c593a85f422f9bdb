#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "batch/batch.h"
#include "batch/config.h"
#include "driver/readers.h"

namespace sheen::batch {

enum class Outcome : uint8_t { NotStarted, UpToDate, Compiled, Shared, Failed };

// One permutation on its way to a file.
struct Job {
  Permutation permutation;
  std::string output;                             // Within the output folder.
  std::string places;                             // Its source, include folders and attachments.
  driver::Colour colour = driver::Colour::Never;  // Of its messages.
  Outcome outcome = Outcome::NotStarted;
  std::string hash;                  // Of the output.
  std::vector<std::string> files;    // That it read.
  std::vector<std::string> lookups;  // Every path that it asked for.
  std::vector<std::string> messages;
};

// The job's arguments and then the request's, with the line's paths taken from the batch file's folder.
driver::Invocation invocation_of(const Permutation& permutation, const Request& request);

// Compiles and writes the jobs on the request's threads.
void run_jobs(std::span<Job* const> jobs, const Request& request, driver::DiskReader& reader);

}  // namespace sheen::batch
