#include <exception>
#include <string>
#include <vector>

#include "base/unicode.h"
#include "commands.h"
#include "console.h"
#include "driver/response_files.h"
#include "pages.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace sheen::tool {
namespace {

int run(std::vector<std::string> arguments) {
  try {
    if (const auto failure = driver::expand_response_files(arguments)) return fail(*failure);
    if (arguments.empty()) return fail("no input file; --help lists the options");
    if (arguments[0] == "batch") return batch_command(std::span(arguments).subspan(1));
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
  return sheen::tool::run(std::move(arguments));
}

#else

int main(int count, char** arguments) {
  sheen::tool::prepare_code();
  return sheen::tool::run({arguments + 1, arguments + count});
}

#endif
