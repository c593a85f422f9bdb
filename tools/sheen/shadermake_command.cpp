// sheen shadermake [ShaderMake's options]

#include "batch_console.h"
#include "commands.h"
#include "console.h"
#include "shadermake/shadermake.h"

namespace sheen::tool {

int shadermake_command(std::span<const std::string> arguments) {
  shadermake::CommandOptions options;
  if (const auto problem = shadermake::parse_command(arguments, options)) return fail(*problem);
  if (options.help) return print(shadermake::help_text()) ? 0 : 1;
  const batch::Request request = console_request();
  return print_summary(request, shadermake::build(std::move(options), request));
}

}  // namespace sheen::tool
