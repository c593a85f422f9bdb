#include "shadermake/config.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/response_files.h"

namespace sheen::shadermake {
namespace {

// Braces are replaced before a line is split into words, so a choice may be several words or none.
class Choices {
 public:
  // Returns false if the braces are unbalanced or nested.
  bool read(std::string_view line) {
    bool is_inside = false;
    size_t start = 0;
    for (size_t at = 0; at < line.size(); ++at) {
      const char c = line[at];
      if (c != '{' && c != '}' && (c != ',' || !is_inside)) continue;
      if (is_inside == (c == '{')) return false;
      stretches_.back().push_back(line.substr(start, at - start));
      start = at + 1;
      if (c == ',') continue;
      count_ = std::min(count_ * stretches_.back().size(), batch::Budget::kMostPermutations + 1);
      stretches_.emplace_back();
      is_inside = !is_inside;
    }
    stretches_.back().push_back(line.substr(start));
    return !is_inside;
  }

  size_t count() const { return count_; }

  // The last choice varies fastest.
  std::string line(size_t number) const {
    std::string text;
    size_t period = count_;
    for (const std::vector<std::string_view>& values : stretches_) {
      period /= values.size();
      text += values[number / period % values.size()];
    }
    return text;
  }

 private:
  std::vector<std::vector<std::string_view>> stretches_{1};  // Fixed text is a stretch with one value.
  size_t count_ = 1;
};

// Any other line that begins with `#` is a comment.
bool looks_like_directive(std::string_view line) {
  constexpr std::string_view kNames[] = {"if",    "ifdef",  "ifndef", "elif",   "else",
                                         "endif", "define", "undef",  "include"};
  line = batch::trimmed(line.substr(1));
  return std::ranges::count(kNames, line.substr(0, line.find_first_of(" \t(\"<"))) != 0;
}

class ConfigReader {
 public:
  explicit ConfigReader(std::span<const std::string> defines) : defines_(defines) {}

  Config run(std::string_view text) {
    for (size_t start = 0; start < text.size(); start = text.find('\n', start) + 1) {
      ++line_number_;
      const std::string_view line = batch::trimmed(text.substr(start, text.find('\n', start) - start));
      if (line.starts_with('#')) {
        read_directive(line);
      } else if (!line.starts_with("//") && first_false_ == kNone) {
        read_shader(line);
      }
    }
    return std::move(config_);
  }

 private:
  static constexpr size_t kNone = SIZE_MAX;

  void fail(std::string text) { config_.errors.push_back({line_number_, std::move(text)}); }

  void read_directive(std::string_view line) {
    const std::string_view name = line.substr(0, line.find_first_of(" \t/"));
    const std::string_view operand = batch::trimmed(line.substr(name.size()));
    if (name == "#ifdef") {
      // As in ShaderMake, the whole of a -D must match: `-D A=1` does not make `#ifdef A` hold.
      open_branch(std::ranges::count(defines_, operand) != 0);
    } else if (name == "#if" && (operand.starts_with('0') || operand.starts_with('1'))) {
      open_branch(operand.starts_with('1'));
    } else if (name == "#else" || name == "#endif") {
      close_branch(name);
    } else if (first_false_ == kNone && looks_like_directive(line)) {
      fail(fmt::format("'{}' is none of #ifdef NAME, #if 0, #if 1, #else and #endif", line));
    }
  }

  void open_branch(bool holds) {
    if (!holds && first_false_ == kNone) first_false_ = depth_;
    ++depth_;
  }

  void close_branch(std::string_view name) {
    if (depth_ == 0) return config_.warnings.push_back({line_number_, fmt::format("this {} has no #if", name)});
    const bool was_false = first_false_ == --depth_;
    if (was_false) first_false_ = kNone;
    if (name == "#else") open_branch(was_false);
  }

  void read_shader(std::string_view line) {
    Choices choices;
    if (line.empty()) return;
    if (!choices.read(line)) return fail("the line has unbalanced or nested braces");
    const size_t most_words = 1 + static_cast<size_t>(std::ranges::count(line, ' '));
    if (auto excess = budget_.spend(choices.count(), line.size() + most_words * sizeof(std::string)))
      return fail(*excess);
    for (size_t number = 0; number < choices.count(); ++number) {
      std::vector<std::string> words = driver::split_arguments(choices.line(number));
      words.erase(std::ranges::find(words, "//"), words.end());
      std::erase(words, "");
      if (!words.empty()) config_.permutations.push_back({line_number_, std::move(words)});
    }
  }

  std::span<const std::string> defines_;
  Config config_;
  batch::Budget budget_;
  uint32_t line_number_ = 0;
  size_t depth_ = 0;            // Of open conditionals.
  size_t first_false_ = kNone;  // The depth of the outermost whose lines are skipped.
};

}  // namespace

Config parse_config(std::string_view text, std::span<const std::string> defines) {
  return ConfigReader(defines).run(text);
}

}  // namespace sheen::shadermake
