#include <fmt/core.h>

#include <algorithm>

#include "driver/option_table.h"

namespace sheen::driver {
namespace {

constexpr size_t kNameColumn = 36;
constexpr size_t kLineWidth = 100;

std::string usage_of(const Option& option) {
  const bool is_joined = option.values.empty() || option.name.ends_with('=') || option.name == "W";
  return fmt::format("-{}{}{}", option.name, is_joined ? "" : " ", option.values);
}

void list_with_help(std::string& text, const OptionGroup& group) {
  for (const Option& option : group.options) {
    if (!option.help.empty()) text += fmt::format("  {:{}}  {}\n", usage_of(option), kNameColumn, option.help);
  }
}

void list_names(std::string& text, const OptionGroup& group) {
  std::string line = " ";
  for (const Option& option : group.options) {
    if (line.size() + option.name.size() > kLineWidth) text += std::exchange(line, " ") + '\n';
    line += fmt::format(" -{}", option.name);
  }
  text += line + '\n';
}

}  // namespace

std::string help_text() {
  std::string text =
      "Sheen compiles HLSL to DXIL and SPIR-V, with DXC's options.\n\n"
      "Usage: sheen -T PROFILE [options] FILE\n"
      "       sheen batch CONFIG -o FOLDER [options]    Every permutation; also on every save, with --watch\n"
      "       sheen farm cut|run|gather ...             The same on many machines\n"
      "       sheen shadermake [ShaderMake's options]\n"
      "       sheen lsp [PROJECT_FILE] [options]        A language server, for editors\n"
      "       sheen reflect FILE\n\n"
      "An option may begin with -, -- or /. @FILE stands for the arguments in FILE.\n"
      "Without an output file, the disassembly is printed.\n";
  for (const OptionGroup& group : option_groups()) {
    text += fmt::format("\n{}:\n", group.title);
    if (group.options.front().help.empty()) {
      list_names(text, group);
    } else {
      list_with_help(text, group);
    }
  }
  return text;
}

}  // namespace sheen::driver
