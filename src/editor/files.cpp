#include "editor/files.h"

#include <algorithm>

#include "driver/files.h"
#include "driver/native_path.h"

namespace sheen::editor {

Files::Entry& Files::entry_of(const std::string& path) {
  Entry*& known = by_spelling_[path];
  if (known != nullptr) return *known;
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(driver::native_path(path), error);
  const std::string normal = driver::normal_path(path);
  std::string key = error ? normal : driver::utf8_path(real);
#ifdef _WIN32
  for (char& letter : key) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
#endif
  known = &by_real_path_[key];
  // Behind a symbolic link, `..` does not undo the name before it.
  const bool is_same = error || std::filesystem::weakly_canonical(driver::native_path(normal), error) == real;
  if (known->name.empty()) known->name = is_same ? normal : driver::utf8_path(real);
  by_spelling_.emplace(known->name, known);
  return *by_spelling_[path];
}

void Files::set_text(Entry& entry, lex::SourceText source) {
  const bool is_same =
      entry.text && entry.text->chars() == source.text() && entry.text->source().problem() == source.problem();
  if (!is_same) entry.text = std::make_shared<const Text>(entry.name, std::move(source));
}

std::string Files::name_of(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return entry_of(path).name;
}

void Files::set_buffer(const std::string& path, std::string bytes) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entry_of(path);
  entry.is_buffer = true;
  entry.written.reset();
  set_text(entry, lex::SourceText(std::move(bytes)));
}

void Files::drop_buffer(const std::string& path) {
  const std::lock_guard lock(mutex_);
  entry_of(path).is_buffer = false;
}

void Files::distrust(const std::string& path) {
  const std::lock_guard lock(mutex_);
  if (const auto known = by_spelling_.find(path); known != by_spelling_.end()) known->second->written.reset();
}

TextPtr Files::find(const std::string& path) {
  const std::lock_guard lock(mutex_);
  auto known = by_spelling_.find(path);
  if (known == by_spelling_.end()) {
    // The paths that lead nowhere are not kept, since typing an #include makes many.
    if (driver::is_file(path)) entry_of(path);
    known = by_spelling_.find(driver::is_file(path) ? path : driver::normal_path(path));
    if (known == by_spelling_.end()) return nullptr;
  }
  Entry& entry = *known->second;
  if (entry.is_buffer) return entry.text;

  std::error_code error;
  const auto written = std::filesystem::last_write_time(driver::native_path(entry.name), error);
  if (!error && entry.written == written) return entry.text;
  entry.written.reset();
  // To read a pipe or a device could take for ever.
  if (error || !driver::is_file(entry.name)) return entry.text = nullptr;
  driver::FileContents file = driver::read_file(entry.name, lex::SourceText::kSlack);
  entry.written = written;
  set_text(entry,
           file.problem.empty() ? lex::SourceText(std::move(file.bytes)) : lex::SourceText::unreadable(file.problem));
  return entry.text;
}

void Snapshot::substitute(const std::string& name, std::string bytes) {
  by_name_[name] = std::make_shared<const Text>(name, lex::SourceText(std::move(bytes)));
}

TextPtr Snapshot::find(const std::string& path) {
  const auto [entry, is_new] = by_spelling_.try_emplace(path);
  if (!is_new) return entry->second;
  if (const TextPtr text = files_->find(path)) entry->second = by_name_.try_emplace(text->path(), text).first->second;
  return entry->second;
}

bool Snapshot::is_current() const {
  return std::ranges::all_of(by_spelling_, [&](const auto& read) { return files_->find(read.first) == read.second; });
}

const lex::SourceText* Snapshot::read(const std::string& path) {
  const TextPtr text = find(path);
  return text ? &text->source() : nullptr;
}

std::optional<std::string> Snapshot::read_bytes(const std::string& path) {
  return driver::is_file(path) ? std::optional(driver::read_file(path).bytes) : std::nullopt;
}

std::string Snapshot::find_ignoring_case(const std::string& path) { return driver::find_file_ignoring_case(path); }

}  // namespace sheen::editor
