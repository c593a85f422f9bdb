#pragma once

// The file system. Paths are UTF-8.

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace sheen::driver {

struct FileContents {
  std::string bytes;
  std::string identity;  // Equal for two paths to one file.
  std::string problem;   // Why it could not be read, or empty.
  bool exists = false;   // A folder does not count.
};

// Reserves `slack` more bytes than the file holds.
FileContents read_file(const std::string& path, size_t slack = 0);

bool is_file(const std::string& path);

// The existing file whose path differs from `path` only in letter case, or empty.
std::string find_file_ignoring_case(const std::string& path);

// `extension` includes its dot.
std::string with_extension(std::string_view path, std::string_view extension);

// Without `.`, `..` and doubled or backward slashes. Does not look at the disk.
std::string normal_path(std::string_view path);

// The folder that holds `path`, with its final slash; empty for a bare name.
std::string_view folder_of(std::string_view path);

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

}  // namespace sheen::driver
