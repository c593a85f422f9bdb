#include "console.h"

#include <cstdio>
#include <cstdlib>

#include "driver/render.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace sheen::tool {
namespace {

bool write(std::FILE* stream, std::string_view text) {
  return text.empty() || (std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0);
}

}  // namespace

bool print(std::string_view text) { return write(stdout, text); }

void print_message(std::string_view text) { write(stderr, text); }

int fail(std::string_view text) {
  print_message(
      driver::render_error(text, {.colour = wants_colour() ? driver::Colour::Always : driver::Colour::Never}));
  return 1;
}

bool messages_reach_terminal() {
#ifdef _WIN32
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#else
  const char* terminal = std::getenv("TERM");
  return terminal != nullptr && std::string_view(terminal) != "dumb" && isatty(STDERR_FILENO) != 0;
#endif
}

bool wants_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return (no_colour == nullptr || *no_colour == 0) && messages_reach_terminal();
}

}  // namespace sheen::tool
