#pragma once

// Each entry is noted here before its files are written, and the journal goes once the index has them all. So after
// a kill or a full disk, the next run knows which files are a batch's, and which of those are up to date.

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "batch/index.h"

namespace sheen::batch {

class Journal {
 public:
  // The folder ends in a slash, and is locked.
  Journal(std::string folder, std::string_view index_name, BatchName batch);

  // Gives the entries of runs that did not end, none of them current, and clears their temporary files away.
  std::vector<Entry> recover();

  // Any number of threads may call these two. Each describes its failure, if there is one.
  std::optional<std::string> begin();
  std::optional<std::string> add(const Entry& entry);

  void remove();

 private:
  std::optional<std::string> append(std::string_view records);

  std::string folder_;
  std::string path_;
  BatchName batch_;
  std::mutex mutex_;
  bool has_begun_ = false;
  std::optional<std::string> failure_;  // Nothing may follow a record that is cut short.
  std::unordered_map<SharedInputs, size_t> input_numbers_;
  std::unordered_map<std::string, size_t> message_numbers_;
};

}  // namespace sheen::batch
