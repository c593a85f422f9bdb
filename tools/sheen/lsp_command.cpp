// sheen lsp [PROJECT_FILE] [options]

#include <cstdio>
#include <vector>

#include "commands.h"
#include "console.h"
#include "lsp/server.h"
#include "pages.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace sheen::tool {

int lsp_command(std::span<const std::string> arguments) {
  keep_freed_memory();
  std::vector<std::string> words(arguments.begin(), arguments.end());
  std::erase(words, "--stdio");  // Some editors add it.
  editor::Settings settings;
  if (const auto problem = editor::parse_settings(words, settings)) return fail(*problem);
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
  lsp::serve(std::move(settings));
}

}  // namespace sheen::tool
