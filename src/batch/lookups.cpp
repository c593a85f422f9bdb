#include "batch/lookups.h"

#include <fmt/core.h>

#include "batch/hash.h"

namespace sheen::batch {

const lex::SourceText* RecordingReader::read(const std::string& path) {
  if (asked_.insert(path).second) paths_.push_back(path);
  return disk_.read(path);
}

const std::string& FileStates::text_hash(const std::string& path) {
  const lex::SourceText* source = disk_.read(path);
  const auto [known, is_new] = text_hashes_.try_emplace(source);
  if (is_new && source != nullptr) known->second = hash_of(source->text());
  return known->second;
}

std::string FileStates::hash(std::span<const std::string> paths) {
  std::unordered_map<const lex::SourceText*, size_t> numbers;
  std::string states;
  for (const std::string& path : paths) {
    states.append(path).push_back('\0');
    if (const lex::SourceText* source = disk_.read(path)) {
      const size_t number = numbers.try_emplace(source, numbers.size()).first->second;
      states += fmt::format("{} {} {}", number, text_hash(path), source->problem());
    }
    states.push_back('\0');
  }
  return hash_of(states);
}

}  // namespace sheen::batch
