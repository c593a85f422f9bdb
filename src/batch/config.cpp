#include "batch/config.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "driver/response_files.h"

namespace sheen::batch {
namespace {

constexpr size_t kMostArgumentBytes = size_t{1} << 30;

// A piece of an argument: fixed text, or the values between a pair of braces.
struct Piece {
  size_t argument;
  std::vector<std::string> values;
  bool is_choice = false;
};

// Rejoins what `{0, 1}` was split into, and drops a comment.
std::vector<std::string> read_words(std::string_view line) {
  std::vector<std::string> words;
  bool is_open = false;
  for (std::string& word : driver::split_arguments(line)) {
    if (word == "//" || word.starts_with('#')) break;
    const size_t brace = word.find_last_of("{}");
    const bool stays_open = brace == std::string::npos ? is_open : word[brace] == '{';
    if (std::exchange(is_open, stays_open)) {
      words.back() += ' ' + word;
    } else {
      words.push_back(std::move(word));
    }
  }
  return words;
}

bool split_pieces(size_t argument, std::string_view word, std::vector<Piece>& pieces) {
  for (;;) {
    const size_t open = word.find_first_of("{}");
    pieces.push_back({argument, {std::string(word.substr(0, open))}});
    if (open == std::string_view::npos) return true;
    const size_t close = word.find_first_of("{}", open + 1);
    if (word[open] != '{' || close == std::string_view::npos || word[close] != '}') return false;
    Piece choice{argument, {}, true};
    for (size_t start = open + 1; start <= close;) {
      const size_t end = word.find_first_of(",}", start);
      choice.values.emplace_back(trimmed(word.substr(start, end - start)));
      start = end + 1;
    }
    pieces.push_back(std::move(choice));
    word.remove_prefix(close + 1);
  }
}

// The last choice varies fastest.
Permutation combination(const std::vector<Piece>& pieces, size_t number, size_t count) {
  Permutation permutation;
  permutation.arguments.resize(pieces.back().argument + 1);
  std::vector<size_t> varying;
  for (const Piece& piece : pieces) {
    count /= piece.values.size();
    permutation.arguments[piece.argument] += piece.values[number / count % piece.values.size()];
    if (piece.is_choice && (varying.empty() || varying.back() != piece.argument)) varying.push_back(piece.argument);
  }
  for (const size_t argument : varying) {
    permutation.choices.append(argument == varying[0] ? "" : " ").append(permutation.arguments[argument]);
  }
  return permutation;
}

bool is_conditional(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  return word == "#if" || word == "#ifdef" || word == "#ifndef" || word == "#else" || word == "#endif";
}

class Parser {
 public:
  Config run(std::string_view text) {
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
      ++line_;
      read_line(trimmed(text.substr(0, end)));
      text.remove_prefix(end + 1);
    }
    return std::move(config_);
  }

 private:
  void fail(std::string text) { config_.errors.push_back({line_, std::move(text)}); }

  void read_line(std::string_view line) {
    if (is_conditional(line)) return fail("conditional lines are not supported in a batch file");
    if (line.starts_with("//")) return;
    const std::vector<std::string> words = read_words(line);
    std::vector<Piece> pieces;
    for (size_t i = 0; i < words.size(); ++i) {
      if (!split_pieces(i, words[i], pieces)) return fail(fmt::format("unbalanced or nested braces in '{}'", words[i]));
    }
    if (pieces.empty()) return;

    size_t count = 1;
    for (const Piece& piece : pieces) count = std::min(count * piece.values.size(), Budget::kMostPermutations + 1);
    if (auto excess = budget_.spend(count, line.size() + pieces.size() * sizeof(std::string))) return fail(*excess);
    for (size_t number = 0; number < count; ++number) {
      config_.permutations.push_back(combination(pieces, number, count));
      config_.permutations.back().line = line_;
    }
  }

  Config config_;
  uint32_t line_ = 0;
  Budget budget_;
};

}  // namespace

std::optional<std::string> Budget::spend(size_t permutations, size_t bytes_of_each) {
  if (permutations_ + permutations > kMostPermutations)
    return fmt::format("the batch has more permutations than the limit of {}", kMostPermutations);
  permutations_ += permutations;
  bytes_ += permutations * bytes_of_each;
  if (bytes_ > kMostArgumentBytes) return "the batch's arguments exceed the limit of 1 GB";
  return std::nullopt;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

Config parse_config(std::string_view text) { return Parser().run(text); }

}  // namespace sheen::batch
