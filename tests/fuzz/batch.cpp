#include "batch/config.h"
#include "fuzz.h"

void sheen::testing::fuzz(std::string_view input) {
  const batch::Config config = batch::parse_config(lex::SourceText(std::string(input)).text());
  if (!config.permutations.empty()) driver::parse_arguments(config.permutations.back().arguments);
}
