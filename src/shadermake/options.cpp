#include "shadermake/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <variant>

#include "base/spelling.h"

namespace sheen::shadermake {
namespace {

struct IgnoredFlag {};
struct IgnoredValue {};

template <typename Options>
struct Row {
  char letter;  // Or zero.
  std::string_view name;
  std::variant<IgnoredFlag, IgnoredValue, bool Options::*, int32_t Options::*, std::string Options::*,
               std::optional<std::string> Options::*, std::vector<std::string> Options::*>
      field;
  std::string_view help = "Accepted without effect";

  bool is_flag() const {
    return std::holds_alternative<IgnoredFlag>(field) || std::holds_alternative<bool Options::*>(field);
  }
};

using C = CommandOptions;
constexpr Row<C> kCommandRows[] = {
    {'p', "platform", &C::platform, "DXIL or SPIRV"},
    {'c', "config", &C::config, "The list of shaders"},
    {'o', "out", &C::output_folder, "The output folder"},
    {'b', "binary", &C::binaries, "Write each permutation"},
    {'h', "header", &C::headers, "Write each permutation as a C header"},
    {'B', "binaryBlob", &C::binary_blobs, "Write each shader's permutations in one file"},
    {'H', "headerBlob", &C::header_blobs, "Write that file as a C header"},
    {0, "outputExt", &C::extension, "In place of .dxil or .spirv"},
    {0, "flatten", &C::flatten, "Leave the sources' folders out of the outputs' names"},
    {0, "sourceDir", &C::source_folder, "Where the sources are"},
    {0, "ignoreConfigDir", &C::ignore_config_folder, "Take --sourceDir and -I from the current folder"},
    {'I', "include", &C::include_folders, "Search here for includes"},
    {'D', "define", &C::defines, "Define a macro, for #ifdef in the config file too"},
    {'m', "shaderModel", &C::shader_model, "6_5 by default"},
    {'O', "optimization", &C::optimization, "0 to 3, the default"},
    {'X', "compilerOptions", &C::compiler_options, "Any of DXC's options"},
    {0, "WX", &C::warnings_are_errors, "-WX"},
    {0, "allResourcesBound", &C::all_resources_bound, "-all_resources_bound"},
    {0, "matrixRowMajor", &C::row_major, "-Zpr"},
    {0, "hlsl2021", &C::hlsl_2021, "-HV 2021"},
    {0, "stripReflection", &C::strip_reflection, "-Qstrip_reflect"},
    {0, "PDB", &C::pdb_files, "Write debug files to a folder PDB beside the outputs"},
    {0, "embedPDB", &C::embed_pdb, "Keep debug info in the outputs"},
    {0, "vulkanVersion", &C::vulkan_version, "1.3 by default"},
    {0, "vulkanMemoryLayout", &C::vulkan_layout, "dx, gl or scalar"},
    {0, "spirvExt", &C::spirv_extensions, "Allow this SPIR-V extension too"},
    {0, "sRegShift", &C::s_shift, "Added to s registers in SPIR-V; 100 by default"},
    {0, "tRegShift", &C::t_shift, "The same for t; 200"},
    {0, "bRegShift", &C::b_shift, "The same for b; 300"},
    {0, "uRegShift", &C::u_shift, "The same for u; 400"},
    {0, "noRegShifts", &C::no_shifts, "Add nothing"},
    {'f', "force", &C::force, "Build what is up to date too"},
    {0, "serial", &C::serial, "Use one thread"},
    {0, "colorize", &C::colour, "Use colour even without a terminal"},
    {0, "help", &C::help, "Print this text"},
    {0, "slang", &C::slang, "Not supported"},
    {0, "slangHLSL", IgnoredFlag()},
    {0, "compiler", IgnoredValue()},
    {0, "useAPI", IgnoredFlag()},
    {0, "project", IgnoredValue()},
    {0, "relaxedInclude", IgnoredValue()},
    {0, "retryCount", IgnoredValue()},
    {0, "continue", IgnoredFlag()},
    {0, "verbose", IgnoredFlag()},
    {0, "compactProgress", IgnoredFlag()},
};

using L = LineOptions;
constexpr Row<L> kLineRows[] = {
    {'T', "profile", &L::stage},
    {'E', "entryPoint", &L::entry_point},
    {'D', "define", &L::defines},
    {'o', "output", &L::output_folder},
    {'O', "optimization", &L::optimization},
    {'s', "outputSuffix", &L::suffix},
    {'m', "shaderModel", &L::shader_model},
    {0, "compilerOptionsDXIL", &L::dxil_options},
    {0, "compilerOptionsSPIRV", &L::spirv_options},
};

struct OptionError {
  std::string text;
};

// The syntax is getopt_long's, and `--no-NAME` turns a flag off.
template <typename Options>
class OptionReader {
 public:
  OptionReader(std::span<const Row<Options>> rows, Options& options) : rows_(rows), options_(options) {}

  // Gives the words that are no options.
  std::vector<std::string> read(std::span<const std::string> words) {
    std::vector<std::string> others;
    for (rest_ = words; !rest_.empty();) {
      const std::string_view word = take();
      if (word.size() < 2 || word[0] != '-') {
        others.emplace_back(word);
      } else if (word[1] != '-') {
        read_letters(word.substr(1));
      } else {
        read_name(word.substr(2));
      }
    }
    return others;
  }

 private:
  std::string_view take() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  void read_letters(std::string_view letters) {
    while (!letters.empty()) {
      const auto row = std::ranges::find(rows_, letters.front(), &Row<Options>::letter);
      if (row == rows_.end()) throw OptionError{fmt::format("ShaderMake has no option '-{}'", letters.front())};
      letters.remove_prefix(1);
      if (!row->is_flag()) return set_value(*row, letters.empty() ? std::nullopt : std::optional(letters));
      set_flag(*row, true);
    }
  }

  void read_name(std::string_view text) {
    const size_t equal = text.find('=');
    const std::string_view name = text.substr(0, equal);
    NearestName nearest(name);
    for (const Row<Options>& row : rows_) {
      if (row.is_flag() && name.starts_with("no-") && name.substr(3) == row.name) return set_flag(row, false);
      if (row.is_flag() && name == row.name) return set_flag(row, true);
      if (name == row.name)
        return set_value(row, equal == std::string_view::npos ? std::nullopt : std::optional(text.substr(equal + 1)));
    }
    for (const Row<Options>& row : rows_) nearest.consider(row.name);
    throw OptionError{fmt::format("ShaderMake has no option '--{}'{}", name,
                                  nearest.best().empty() ? "" : fmt::format("; did you mean '--{}'?", nearest.best()))};
  }

  template <typename T>
  T* field_of(const Row<Options>& row) {
    const auto* member = std::get_if<T Options::*>(&row.field);
    return member == nullptr ? nullptr : &(options_.**member);
  }

  void set_flag(const Row<Options>& row, bool value) {
    if (auto* flag = field_of<bool>(row)) *flag = value;
  }

  void set_value(const Row<Options>& row, std::optional<std::string_view> joined) {
    if (!joined && rest_.empty()) throw OptionError{fmt::format("--{} must be followed by a value", row.name)};
    const std::string value(joined ? *joined : take());
    if (auto* text = field_of<std::string>(row)) *text = value;
    if (auto* text = field_of<std::optional<std::string>>(row)) *text = value;
    if (auto* list = field_of<std::vector<std::string>>(row)) list->push_back(value);
    if (auto* number = field_of<int32_t>(row)) {
      char* end = nullptr;
      const long long wide = std::strtoll(value.c_str(), &end, 0);
      if (value.empty() || *end != 0 || wide < 0 || wide > INT32_MAX)
        throw OptionError{fmt::format("invalid value '{}' for --{}; expected a whole number", value, row.name)};
      *number = static_cast<int32_t>(wide);
    }
  }

  std::span<const Row<Options>> rows_;
  Options& options_;
  std::span<const std::string> rest_;
};

std::optional<std::string> problem_with(const CommandOptions& options) {
  if (options.platform == "DXBC") return "DXBC is not supported; keep ShaderMake and FXC for that platform";
  if (options.slang) return "Slang is not supported; keep ShaderMake and slangc for those shaders";
  if (options.platform != "DXIL" && !options.is_spirv()) return "give --platform DXIL or --platform SPIRV";
  if (options.config.empty() || options.output_folder.empty()) return "give --config FILE and --out FOLDER";
  if (!options.binaries && !options.headers && !options.binary_blobs && !options.header_blobs)
    return "give at least one of --binary, --header, --binaryBlob and --headerBlob";
  const std::string& layout = options.vulkan_layout;
  if (!layout.empty() && (!options.is_spirv() || (layout != "dx" && layout != "gl" && layout != "scalar")))
    return "--vulkanMemoryLayout takes dx, gl or scalar, and needs --platform SPIRV";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> parse_command(std::span<const std::string> words, CommandOptions& options) {
  try {
    // ShaderMake passes over words that are no options, and build scripts do hand it empty ones.
    OptionReader<C>(kCommandRows, options).read(words);
  } catch (OptionError& error) {
    return std::move(error.text);
  }
  options.help |= words.size() == 1 && words[0] == "-h";
  return options.help ? std::nullopt : problem_with(options);
}

std::optional<std::string> parse_line(std::span<const std::string> words, const CommandOptions& command,
                                      LineOptions& line) {
  line = {.source = words.front(), .shader_model = command.shader_model, .optimization = command.optimization};
  std::ranges::replace(line.source, '\\', '/');
  try {
    const std::vector<std::string> others = OptionReader<L>(kLineRows, line).read(words.subspan(1));
    if (!others.empty()) return fmt::format("expected an option, not '{}'", others.front());
  } catch (OptionError& error) {
    return std::move(error.text);
  }
  if (line.stage.empty()) return "the line has no stage; give one such as -T ps";
  return std::nullopt;
}

std::string help_text() {
  std::string text =
      "Builds what NVIDIA's ShaderMake builds, from its command line and config files.\n\n"
      "Usage: sheen shadermake -p DXIL|SPIRV -c CONFIG -o FOLDER --binary|--header|--binaryBlob|--headerBlob "
      "[options]\n\n";
  for (const Row<C>& row : kCommandRows) {
    text += fmt::format("  {:3} {:26}  {}\n", row.letter == 0 ? "" : fmt::format("-{},", row.letter),
                        fmt::format("--{}{}", row.name, row.is_flag() ? "" : " VALUE"), row.help);
  }
  return text;
}

}  // namespace sheen::shadermake
