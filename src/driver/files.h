#pragma once

// The file system. Paths are UTF-8.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "base/paths.h"

namespace sheen::driver {

struct FileContents {
  std::string bytes;
  std::string identity;  // Equal for two paths to one file.
  std::string problem;   // Why it could not be read, or empty.
  bool exists = false;   // A folder does not count.
};

// Reserves `slack` more bytes than the file holds.
FileContents read_file(const std::string& path, size_t slack = 0, size_t most_bytes = limits::kFileBytes);

// For the files that Sheen makes itself, which grow with a batch.
inline FileContents read_large_file(const std::string& path) { return read_file(path, 0, SIZE_MAX / 4); }

bool is_file(const std::string& path);

// The existing file whose path differs from `path` only in letter case, or empty.
std::string find_file_ignoring_case(const std::string& path);

// `extension` includes its dot.
std::string with_extension(std::string_view path, std::string_view extension);

// Without `.`, `..` and doubled or backward slashes. Does not look at the disk.
std::string normal_path(std::string_view path);

// `path` as it is seen from outside `folder`, which is empty or ends in a slash.
std::string path_within(std::string_view folder, std::string_view path);

// Describes the failure, if there is one.
std::optional<std::string> make_folders(const std::string& path);

struct OutputFile {
  std::string path;
  std::string_view bytes;
};

// Replaces no file until all have been written out in full. Describes the failure, if there is one.
std::optional<std::string> write_files(std::span<const OutputFile> files);

// Makes the file if it is missing. After a failure, which this describes, it may have some of the bytes.
std::optional<std::string> append_to_file(const std::string& path, std::string_view bytes);

uint32_t process_id();

// Removes the temporary files that `write_files` left in the folder when that process was killed.
void remove_staged_files(const std::string& folder, uint32_t process);

}  // namespace sheen::driver
