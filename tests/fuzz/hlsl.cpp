#include "fuzz.h"

// The seeds are file tests, whose first line gives the arguments.
void sheen::testing::fuzz(std::string_view input) {
  constexpr std::string_view kRun = "// RUN:";
  const std::string_view line = input.substr(0, input.find('\n'));
  compile_text(input, line.starts_with(kRun) ? line.substr(kRun.size()) : "-T cs_6_6");
}
