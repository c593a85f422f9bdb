#include "driver/files.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include "driver/native_path.h"

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace sheen::driver {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

std::error_code last_error() { return {errno, std::generic_category()}; }

enum class Access : char { Read = 'r', Write = 'w', Append = 'a' };

File open_file(const std::string& path, Access access) {
#ifdef _WIN32
  const wchar_t mode[] = {static_cast<wchar_t>(access), L'b', 0};
  File file(_wfopen(native_path(path).c_str(), mode));
#else
  const char mode[] = {static_cast<char>(access), 'b', 'e', 0};
  File file(std::fopen(path.c_str(), mode));
#endif
  if (file) static_cast<void>(std::setvbuf(file.get(), nullptr, _IONBF, 0));
  return file;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
  return text;
}

std::string identity_of([[maybe_unused]] const std::string& path, [[maybe_unused]] const struct stat& status) {
#ifdef _WIN32
  std::error_code ignored;
  return lower_case(utf8_path(fs::absolute(native_path(path), ignored).lexically_normal()));
#else
  return fmt::format("{}:{}", status.st_dev, status.st_ino);
#endif
}

std::error_code write_whole(const std::string& path, std::string_view bytes, Access access = Access::Write) {
  File file = open_file(path, access);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) return last_error();
  return std::fclose(file.release()) == 0 ? std::error_code() : last_error();
}

std::string staged_prefix(uint32_t process) { return fmt::format(".sheen-{}-", process); }

struct StagedFile {
  std::string temporary;
  std::string target;
};

// Writes the bytes beside their target. What cannot be replaced, such as a pipe or device, is written at once.
std::error_code stage(const OutputFile& file, std::vector<StagedFile>& staged) {
  static std::atomic<uint32_t> serial;
  std::error_code error;
  std::string target = file.path;
  fs::file_status status = fs::symlink_status(native_path(target), error);
  if (fs::is_symlink(status) && fs::is_regular_file(native_path(target), error)) {
    target = utf8_path(fs::canonical(native_path(target), error));
    if (error) return error;
    status = fs::status(native_path(target), error);
  }
  if (fs::exists(status) && !fs::is_regular_file(status)) return write_whole(target, file.bytes);
  if (fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return std::make_error_code(std::errc::permission_denied);
  }
  staged.push_back({fmt::format("{}{}{}.tmp", folder_of(target), staged_prefix(process_id()), serial++), target});
  return write_whole(staged.back().temporary, file.bytes);
}

}  // namespace

FileContents read_file(const std::string& path, size_t slack, size_t most_bytes) {
  FileContents contents;
  const File file = open_file(path, Access::Read);
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0) {
    contents.problem = last_error().message();
    contents.exists = errno != ENOENT && errno != ENOTDIR && is_file(path);
    return contents;
  }
  if ((status.st_mode & S_IFMT) == S_IFDIR) return {.problem = "it is a folder"};
  contents.exists = true;
  contents.identity = identity_of(path, status);

  // A pipe tells no size, so its buffer doubles until the end comes.
  const bool has_size = (status.st_mode & S_IFMT) == S_IFREG && status.st_size != 0;
  size_t size = 0;
  for (size_t room = has_size ? static_cast<size_t>(status.st_size) : 4096; room <= most_bytes; room *= 2) {
    contents.bytes.reserve(room + slack);
    contents.bytes.resize(room);
    size += std::fread(&contents.bytes[size], 1, room - size, file.get());
    if (size == room && !has_size) continue;
    if (std::ferror(file.get()) != 0) contents.problem = last_error().message();
    contents.bytes.resize(size);
    return contents;
  }
  contents.bytes = {};
  contents.problem = fmt::format("it is larger than the limit of {} MB", most_bytes >> 20);
  return contents;
}

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(native_path(path), ignored);
}

std::string find_file_ignoring_case(const std::string& path) {
  fs::path found;
  for (const fs::path& part : native_path(path)) {
    std::error_code error;
    if (fs::exists(found / part, error)) {
      found /= part;
      continue;
    }
    fs::path match;
    for (fs::directory_iterator entry(found.empty() ? "." : found, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path name = entry->path().filename();
      if (lower_case(utf8_path(name)) == lower_case(utf8_path(part)) && (match.empty() || name < match)) match = name;
    }
    if (match.empty()) return {};
    found /= match;
  }
  return is_file(utf8_path(found)) ? utf8_path(found) : std::string();
}

std::string with_extension(std::string_view path, std::string_view extension) {
  return utf8_path(native_path(path).replace_extension(extension));
}

std::string normal_path(std::string_view path) {
  std::string forward(path);
  std::replace(forward.begin(), forward.end(), '\\', '/');
  return utf8_path(native_path(forward).lexically_normal());
}

std::string path_within(std::string_view folder, std::string_view path) {
  return std::string(native_path(path).has_root_path() ? std::string_view() : folder).append(path);
}

std::optional<std::string> make_folders(const std::string& path) {
  std::error_code error;
  fs::create_directories(native_path(path), error);
  if (!error) return std::nullopt;
  return fmt::format("cannot make the folder '{}': {}", path, error.message());
}

std::optional<std::string> write_files(std::span<const OutputFile> files) {
  std::optional<std::string> failure;
  const auto check = [&](const std::string& path, std::error_code error) {
    if (error) failure = fmt::format("cannot write '{}': {}", path, error.message());
  };
  std::vector<StagedFile> staged;
  for (const OutputFile& file : files) {
    if (!failure) check(file.path, stage(file, staged));
  }
  for (const StagedFile& file : staged) {
    std::error_code error;
    if (!failure) fs::rename(native_path(file.temporary), native_path(file.target), error);
    check(file.target, error);
    if (failure) fs::remove(native_path(file.temporary), error);
  }
  return failure;
}

std::optional<std::string> append_to_file(const std::string& path, std::string_view bytes) {
  const std::error_code error = write_whole(path, bytes, Access::Append);
  if (!error) return std::nullopt;
  return fmt::format("cannot write '{}': {}", path, error.message());
}

uint32_t process_id() { return static_cast<uint32_t>(getpid()); }

void remove_staged_files(const std::string& folder, uint32_t process) {
  const std::string prefix = staged_prefix(process);
  std::error_code error, ignored;
  for (fs::directory_iterator entry(native_path(folder), error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = utf8_path(entry->path().filename());
    if (name.starts_with(prefix) && name.ends_with(".tmp")) fs::remove(entry->path(), ignored);
  }
}

}  // namespace sheen::driver
