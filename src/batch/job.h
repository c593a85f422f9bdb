#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "batch/batch.h"
#include "batch/config.h"
#include "batch/index.h"

namespace sheen::batch {

enum class Outcome : uint8_t { NotStarted, UpToDate, Compiled, Shared, Failed };

// One permutation on its way to its files.
struct Job {
  // Fills in what the index says of a permutation before it is built.
  Job(Permutation planned, const driver::Invocation& invocation, const Request& request);

  // Fails the job for a fault of its line.
  void refuse(std::string_view fault, const Request& request);
  std::string stamp(const Inputs& inputs, const Messages& messages) const;

  Permutation permutation;
  Entry entry;
  std::vector<std::string> names;  // Of the files that it is to write, as far as they are known beforehand.
  std::span<Job> group;            // If it has a file in common with others: all of them. They are built together.
  driver::Colour colour;           // Of its messages.
  Outcome outcome = Outcome::NotStarted;
  bool is_refused = false;
  bool may_pass_later = false;  // It failed for want of memory or of room on the disk, not for its sources.
};

// The line's arguments and then the request's, with the line's paths taken from the batch file's folder. Its outputs
// have their final names, within the output folder.
driver::Invocation invocation_of(const Permutation& permutation, const Request& request);

// Replaces each -I folder with what `change` makes of it.
void change_include_folders(std::vector<std::string>& arguments,
                            const std::function<std::string(const std::string&)>& change);

// The binary files that go into the container. No record of lookups has them.
std::vector<std::string> attachments_of(const driver::Invocation& invocation);

// An error at a line of the batch file.
std::string error_at(uint32_t line, std::string_view text, const Request& request);

}  // namespace sheen::batch
