#pragma once

// The output folder during one run. Nothing else writes or removes a file there.

#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "batch/folder_lock.h"
#include "batch/format.h"
#include "batch/journal.h"

namespace sheen::batch {

// A function that returns an optional string describes its failure with it.
class OutputFolder {
 public:
  OutputFolder(const Request& request, std::string_view index_name, const BatchName& batch);

  std::optional<std::string> open();
  std::optional<std::string> read_index();
  // After `read_index`: its entries, and those of runs that did not end.
  std::span<const Entry> earlier_entries() const { return earlier_; }

  std::string path_of(std::string_view name) const;

  // Any number of threads may call this. The jobs' entries already list the files, and go to the journal first.
  std::optional<std::string> write(std::span<const Job> jobs, std::span<const File> files);

  // Removes what is no longer listed and writes the index. Adds to the summary's messages and its count of removals.
  std::optional<std::string> commit(std::span<const Job> jobs, Summary& summary);

 private:
  std::optional<std::string> replace(std::span<const File* const> files);
  bool remove(const Output& output);

  const Request& request_;
  const BatchName& batch_;
  std::string folder_;  // With a final slash.
  std::string index_path_;
  FolderLock lock_;
  Journal journal_;
  std::vector<Entry> earlier_;
  std::optional<std::string> index_hash_;  // Once it has been read.

  std::mutex report_mutex_;
  std::mutex debug_mutex_;
  std::unordered_map<std::string, const Job*> debug_writers_;
};

}  // namespace sheen::batch
