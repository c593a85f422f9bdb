#include "batch/inputs.h"

#include <fmt/core.h>

#include "batch/hash.h"

namespace sheen::batch {

const lex::SourceText* RecordingReader::read(const std::string& path) {
  if (asked_.insert(path).second) paths_.push_back(path);
  return files_.read(path);
}

SharedInputs InputsTable::find(std::vector<std::string> lookups, std::span<const std::string> files) {
  const std::string key = hash_of_list(lookups) + hash_of_list(files);
  const std::lock_guard lock(mutex_);
  SharedInputs& known = by_paths_[key];
  if (known) return known;
  Inputs inputs{.lookups = std::move(lookups), .files = {files.begin(), files.end()}};
  for (const std::string& path : files) inputs.file_hashes.push_back(text_hash(reader_.read(path)));
  inputs.state = state_of(inputs.lookups);
  known = std::make_shared<const Inputs>(std::move(inputs));
  return known;
}

SharedInputs InputsTable::refresh(const SharedInputs& earlier) {
  const std::lock_guard lock(mutex_);
  SharedInputs& known = refreshed_[earlier];
  if (!known) known = find(earlier->lookups, earlier->files);
  return known;
}

const std::string& InputsTable::text_hash(const lex::SourceText* source) {
  const auto [known, is_new] = text_hashes_.try_emplace(source);
  if (is_new && source != nullptr) known->second = hash_of(source->text());
  return known->second;
}

std::string InputsTable::state_of(std::span<const std::string> paths) {
  std::unordered_map<const lex::SourceText*, size_t> numbers;
  std::string states;
  for (const std::string& path : paths) {
    states.append(path).push_back('\0');
    if (const lex::SourceText* source = reader_.read(path)) {
      const size_t number = numbers.try_emplace(source, numbers.size()).first->second;
      states += fmt::format("{} {} {}", number, text_hash(source), source->problem());
    }
    states.push_back('\0');
  }
  return hash_of(states);
}

}  // namespace sheen::batch
