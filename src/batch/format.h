#pragma once

// What differs between Sheen's batch files and ShaderMake's: how they list permutations, and which files those become.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "batch/job.h"
#include "driver/result.h"

namespace sheen::batch {

struct Plan {
  // Gives the text of the batch file. If there is none, the plan is not sound.
  std::optional<lex::SourceText> read_config(const Request& request);
  // Unless an earlier job has the same arguments. One that names another's file is refused.
  void add(Job job, const driver::Invocation& invocation, const Request& request);
  void note_file(const std::string& path, std::string_view bytes);

  std::vector<Job> jobs;
  std::string target;  // These two tell the batch from others of the same file.
  std::vector<std::string> options;
  std::map<std::string, std::string> files;  // The hash of each file that planning read, by its path.
  std::string messages;
  bool is_sound = true;  // Otherwise nothing is built or removed.

  std::unordered_map<std::string, size_t> writers;  // The position of the first job that names each file.
};

struct File {
  std::string_view kind;
  std::string name;  // Within the output folder.
  std::string bytes;
};

class Format {
 public:
  virtual ~Format() = default;

  virtual std::string_view index_name() const = 0;
  virtual Plan plan(const Request& request) = 0;

  // Any thread may call these two. The first describes its failure, if there is one.
  virtual std::optional<std::string> files_of(const Job& job, const driver::Invocation& invocation,
                                              const driver::Result& result, std::vector<File>& files) const = 0;
  // `objects` has one for each job.
  virtual std::vector<File> files_of_group(std::span<const Job> /*group*/,
                                           std::span<const std::string_view> /*objects*/) const {
    return {};
  }
};

}  // namespace sheen::batch
