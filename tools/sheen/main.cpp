#include <algorithm>
#include <exception>
#include <string>
#include <vector>

#include "base/spelling.h"
#include "base/unicode.h"
#include "commands.h"
#include "console.h"
#include "driver/files.h"
#include "driver/response_files.h"
#include "pages.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace sheen::tool {
namespace {

// A build can name a link to the command, or a copy, in ShaderMake's place.
bool stands_for_shadermake(std::string_view program) {
  constexpr std::string_view kNames[] = {"sheen-shadermake", "sheen-shadermake.exe", "ShaderMake", "ShaderMake.exe"};
  program.remove_prefix(folder_of(program).size());
  return std::ranges::any_of(kNames, [&](std::string_view name) { return equal_ignoring_case(program, name); });
}

int run(std::string_view program, std::vector<std::string> arguments) {
  try {
    if (const auto failure = driver::expand_response_files(arguments)) return fail(*failure);
    if (stands_for_shadermake(program)) return shadermake_command(arguments);
    if (arguments.empty()) return fail("no input file; --help lists the options");
    if (arguments[0] == "batch") return batch_command(std::span(arguments).subspan(1));
    if (arguments[0] == "farm") return farm_command(std::span(arguments).subspan(1));
    if (arguments[0] == "shadermake") return shadermake_command(std::span(arguments).subspan(1));
    if (arguments[0] == "lsp") return lsp_command(std::span(arguments).subspan(1));
    if (arguments[0] == "reflect") return reflect_command(std::span(arguments).subspan(1));
    return compile_command(arguments);
  } catch (const std::exception& error) {
    return fail(error.what());
  }
}

}  // namespace
}  // namespace sheen::tool

#ifdef _WIN32

int wmain(int count, wchar_t** wide_arguments) {
  SetConsoleOutputCP(CP_UTF8);
  _setmode(_fileno(stdout), _O_BINARY);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    const std::optional<std::string> argument = sheen::to_utf8(std::wstring_view(wide_arguments[i]));
    if (!argument) return sheen::tool::fail("an argument is not valid UTF-16");
    arguments.push_back(*argument);
  }
  return sheen::tool::run(sheen::to_utf8(std::wstring_view(wide_arguments[0])).value_or(""), std::move(arguments));
}

#else

int main(int count, char** arguments) {
  sheen::tool::prepare_code();
  return sheen::tool::run(arguments[0], {arguments + 1, arguments + count});
}

#endif
