#include "batch/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "batch/hash.h"
#include "driver/files.h"
#include "driver/native_path.h"

namespace sheen::batch {
namespace {

class Namer {
 public:
  Namer(driver::Invocation& invocation, std::span<const std::string> line_arguments,
        std::span<const std::string> common_arguments)
      : invocation_(invocation), line_arguments_(line_arguments), common_arguments_(common_arguments) {}

  void run() {
    for (std::string& path : invocation_.output_paths) fill_in(path);
    fill_in(invocation_.header_variable);
    fill_in(invocation_.options.dxil.debug_name);
    std::string& object = invocation_.path_of(driver::OutputKind::Object);
    if (object.empty()) object = fmt::format("{}-{}.{}", source(), hash(), extension());
  }

 private:
  void fill_in(std::string& name) {
    for (size_t at = name.find("$("); at != std::string::npos && invocation_.error.empty(); at = name.find("$(", at)) {
      const size_t close = name.find(')', at);
      const std::string word = name.substr(at + 2, close - at - 2);
      const std::optional<std::string> value = value_of(word);
      if (close == std::string::npos) {
        invocation_.error = fmt::format("'$(' has no ')' in '{}'", name);
      } else if (!value) {
        invocation_.error = fmt::format(
            "'$({})' is neither a define of this line nor one of source, entry, stage, model, defines, hash and ext",
            word);
      } else {
        name.replace(at, close + 1 - at, *value);
        at += value->size();
      }
    }
  }

  std::optional<std::string> value_of(const std::string& word) const {
    const std::vector<std::string>& defines = invocation_.preprocess.defines;
    for (auto define = defines.rbegin(); define != defines.rend(); ++define) {
      if (*define == word) return "1";
      if (define->starts_with(word + '=')) return define->substr(word.size() + 1);
    }
    const Options& options = invocation_.options;
    if (word == "source") return source();
    if (word == "entry") return options.entry;
    if (word == "stage") return std::string(name_of(options.stage));
    if (word == "model") return fmt::format("{}_{}", options.model.major, options.model.minor);
    if (word == "defines") return all_defines();
    if (word == "hash") return hash();
    if (word == "ext") return extension();
    return std::nullopt;
  }

  std::string source() const {
    return driver::with_extension(invocation_.input.substr(folder_of(invocation_.input).size()), "");
  }

  std::string extension() const { return invocation_.options.target == Target::Spirv ? "spv" : "dxil"; }

  // Fit for a file's name and for a name in C.
  std::string all_defines() const {
    std::string text;
    for (const std::string& define : invocation_.preprocess.defines)
      text.append(text.empty() ? "" : "_").append(define);
    return identifier_of(std::move(text));
  }

  // The same in every run, whatever the other lines are.
  std::string hash() const {
    constexpr size_t kDigits = 16;
    std::vector<std::string> arguments(line_arguments_.begin(), line_arguments_.end());
    arguments.insert(arguments.end(), common_arguments_.begin(), common_arguments_.end());
    return hash_of_list(arguments).substr(0, kDigits);
  }

  driver::Invocation& invocation_;
  std::span<const std::string> line_arguments_;
  std::span<const std::string> common_arguments_;
};

}  // namespace

void name_outputs(driver::Invocation& invocation, std::span<const std::string> line_arguments,
                  std::span<const std::string> common_arguments) {
  Namer(invocation, line_arguments, common_arguments).run();
}

std::string identifier_of(std::string text) {
  const auto is_unfit = [](char c) { return ((c | 0x20) < 'a' || (c | 0x20) > 'z') && (c < '0' || c > '9'); };
  std::replace_if(text.begin(), text.end(), is_unfit, '_');
  return text;
}

bool stays_inside(std::string_view name) {
  if (name.empty() || name.find('\0') != std::string_view::npos || name.find(':') == 1) return false;
  const std::string normal = driver::normal_path(name);
  return !normal.starts_with('/') && normal != ".." && !normal.starts_with("../");
}

std::string folded_name(std::string name) {
#ifdef _WIN32
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
#endif
  return name;
}

std::string path_from(const std::string& folder, const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  const auto absolute = [&](const std::string& given) {
    return fs::absolute(driver::native_path(given.empty() ? "." : given), error);
  };
  // A link to a file keeps its own name and folder, since its includes are sought there.
  const std::string inner(driver::is_file(path) ? folder_of(path) : path);
  const fs::path way = fs::relative(absolute(inner), absolute(folder), error);
  if (way.empty()) return path;
  const std::string name = path.substr(inner.size());
  if (name.empty()) return driver::utf8_path(way);
  return way == "." ? name : driver::utf8_path(way / driver::native_path(name));
}

}  // namespace sheen::batch
