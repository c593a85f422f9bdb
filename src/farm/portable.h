#pragma once

// Takes a machine's paths out of a batch, by seeing every file from the batch file's folder.

#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "batch/job.h"
#include "farm/records.h"

namespace sheen::farm {

// It reads the files that tasks name. Any number of threads may use it.
class PortableView final : public lex::FileReader {
 public:
  PortableView(const batch::Request& request, lex::FileReader& disk);

  Task task_of(const batch::Job& job);

  // As a local batch would spell a task's path.
  std::string local_path(const std::string& path) const;

  const lex::SourceText* read(const std::string& path) override { return disk_.read(local_path(path)); }
  std::optional<std::string> read_bytes(const std::string& path) override { return disk_.read_bytes(local_path(path)); }

 private:
  std::string portable_path(const std::string& local);
  void make_files_portable(std::vector<std::string>& arguments, const std::vector<std::string>& paths);

  const batch::Request& request_;
  lex::FileReader& disk_;
  std::string folder_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::string> portable_paths_;
  std::vector<std::string> common_arguments_;
};

driver::Invocation invocation_of(const Task& task);

}  // namespace sheen::farm
