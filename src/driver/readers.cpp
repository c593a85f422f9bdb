#include "driver/readers.h"

#include <utility>

#include "driver/files.h"

namespace sheen::driver {

const lex::SourceText* DiskReader::read(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = by_path_.try_emplace(path);
  if (!is_new) return entry->second;
  FileContents file = read_file(path, lex::SourceText::kSlack);
  if (!file.exists) return nullptr;
  const auto known = file.problem.empty() ? by_identity_.try_emplace(file.identity, std::move(file.bytes))
                                          : by_identity_.try_emplace(path, lex::SourceText::unreadable(file.problem));
  entry->second = &known.first->second;
  return entry->second;
}

std::optional<std::string> DiskReader::read_bytes(const std::string& path) {
  FileContents file = read_file(path);
  return file.exists && file.problem.empty() ? std::optional(std::move(file.bytes)) : std::nullopt;
}

std::string DiskReader::find_ignoring_case(const std::string& path) { return find_file_ignoring_case(path); }

CallbackReader::CallbackReader(const Callback& read)
    : read_text_([read](const std::string& path) {
        const std::optional<std::string> bytes = read(path);
        return bytes ? lex::copy_to_text(*bytes) : nullptr;
      }),
      read_binary_(read) {}

// Equal for paths that differ only in spelling. Normalising is slow, and many files share a folder.
std::string CallbackReader::key_of(const std::string& path) {
  const std::string_view folder = folder_of(path);
  const auto [entry, is_new] = normal_folders_.try_emplace(std::string(folder));
  if (is_new) entry->second = normal_path(entry->first + ".") + '/';
  return entry->second + path.substr(folder.size());
}

void CallbackReader::add(const std::string& path, std::string bytes) {
  by_normal_path_[key_of(path)] = std::make_shared<const lex::SourceText>(std::move(bytes));
}

const lex::SourceText* CallbackReader::read(const std::string& path) {
  const auto [entry, is_new] = by_normal_path_.try_emplace(key_of(path));
  if (is_new) entry->second = read_text_(path);
  return entry->second.get();
}

}  // namespace sheen::driver
