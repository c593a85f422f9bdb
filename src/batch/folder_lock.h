#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <system_error>

#include "batch/batch.h"

namespace sheen::batch {

// Keeps other batches out of a folder. The system lets go of it when the process ends, however that happens.
class FolderLock {
 public:
  FolderLock() = default;
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  // Makes the folder, and waits for it until the request is stopped. Describes the failure, if there is one.
  std::optional<std::string> take(const std::string& folder, const Request& request);

 private:
  static constexpr intptr_t kNone = -1;

  // Gives `operation_would_block` if another batch has the folder.
  std::error_code try_to_take(const std::string& folder);

  intptr_t handle_ = kNone;
};

}  // namespace sheen::batch
