#pragma once

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace sheen::testing {

inline std::vector<std::string_view> words_of(std::string_view text) {
  const auto is_word = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  std::vector<std::string_view> words;
  for (const auto* at = text.begin(); (at = std::find_if(at, text.end(), is_word)) != text.end();
       at += words.back().size()) {
    words.emplace_back(at, std::find_if_not(at, text.end(), is_word));
  }
  return words;
}

inline std::string_view line_around(std::string_view text, size_t at) {
  const size_t first = text.substr(0, at).rfind('\n') + 1;
  return text.substr(first, text.find('\n', at) - first);
}

// Random bytes rarely leave a program that passes the parser, so most changes are to whole words and lines.
// A word may be replaced by one of `vocabulary`, gain one beside it, or become the argument of one of `functions`.
inline size_t mutate_words(uint8_t* data, size_t size, size_t most, unsigned seed,
                           std::span<const std::string_view> vocabulary, std::span<const std::string_view> functions) {
  std::minstd_rand random(seed);
  const auto any_of = [&](const auto& items) { return items[random() % std::size(items)]; };
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::vector<std::string_view> words = words_of(text);
  if (words.empty() || random() % 4 == 0) return LLVMFuzzerMutate(data, size, most);

  std::string_view old = any_of(words);
  const std::string_view line = line_around(text, old.data() - text.data());
  std::string replacement;
  switch (random() % 7) {
    case 0: replacement = any_of(words); break;
    case 1: replacement = any_of(vocabulary); break;
    case 2: replacement.append(any_of(vocabulary)).append(" ").append(old); break;
    case 3: replacement.append(old).append(any_of(vocabulary)); break;
    case 4: replacement.append(any_of(functions)).append("(").append(old).append(")"); break;
    case 5: old = line; break;
    default:
      old = line.substr(0, 0);
      replacement.append(line_around(text, random() % size)).append("\n");
      break;
  }
  const std::string changed = std::string(text).replace(old.data() - text.data(), old.size(), replacement);
  return changed.copy(reinterpret_cast<char*>(data), most);
}

}  // namespace sheen::testing
