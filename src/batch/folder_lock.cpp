#include "batch/folder_lock.h"

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "driver/files.h"

#ifdef _WIN32
#include <windows.h>

#include "driver/native_path.h"
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace sheen::batch {

#ifdef _WIN32

FolderLock::~FolderLock() {
  if (handle_ != kNone) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

// Windows cannot lock a folder, so a file that only one process may open stands for it.
std::error_code FolderLock::try_to_take(const std::string& folder) {
  // Access is denied for a moment while the file is being deleted, and for good in a folder that cannot be written.
  constexpr int kMostDenials = 20;
  for (int denials = 0;; ++denials) {
    handle_ =
        reinterpret_cast<intptr_t>(CreateFileW(driver::native_path(folder + "/.sheen-lock").c_str(), GENERIC_WRITE, 0,
                                               nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (handle_ != kNone) return {};
    const DWORD error = GetLastError();
    if (error == ERROR_SHARING_VIOLATION) return std::make_error_code(std::errc::operation_would_block);
    if (error != ERROR_ACCESS_DENIED || denials == kMostDenials)
      return {static_cast<int>(error), std::system_category()};
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

#else

FolderLock::~FolderLock() {
  if (handle_ != kNone) close(static_cast<int>(handle_));
}

std::error_code FolderLock::try_to_take(const std::string& folder) {
  if (handle_ == kNone) handle_ = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (handle_ != kNone && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) == 0) return {};
  return {errno, std::generic_category()};
}

#endif

std::optional<std::string> FolderLock::take(const std::string& folder, const Request& request) {
  if (auto failure = driver::make_folders(folder)) return failure;
  for (bool is_first_try = true;; is_first_try = false) {
    const std::error_code error = try_to_take(folder);
    if (!error) return std::nullopt;
    if (error != std::errc::operation_would_block)
      return fmt::format("cannot lock the folder '{}': {}", folder, error.message());
    if (is_first_try && request.on_wait) request.on_wait();
    if (request.is_stopping()) return fmt::format("stopped while another batch was using '{}'", folder);
    // A wait in the system could not be stopped.
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace sheen::batch
