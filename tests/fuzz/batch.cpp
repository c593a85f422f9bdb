#include "batch/archive.h"
#include "batch/config.h"
#include "batch/index.h"
#include "batch/job.h"
#include "farm/records.h"
#include "fuzz.h"
#include "shadermake/config.h"
#include "shadermake/options.h"

void sheen::testing::fuzz(std::string_view input) {
  const lex::SourceText source{std::string(input)};
  const batch::Config config = batch::parse_config(source.text());
  if (!config.permutations.empty()) batch::invocation_of(config.permutations.back(), {});

  const shadermake::Config foreign = shadermake::parse_config(source.text(), {});
  shadermake::LineOptions line;
  if (!foreign.permutations.empty()) shadermake::parse_line(foreign.permutations.back().arguments, {}, line);

  batch::read_index(input);
  farm::Bundle bundle;
  batch::decode(input, bundle);
}
