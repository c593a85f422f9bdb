#include "lower/lower.h"

#include "lower/entry.h"
#include "lower/library.h"
#include "lower/member_order.h"
#include "lower/program.h"

namespace sheen::lower {

void lower(const ast::Ast& ast, ir::Module& module) {
  Program program(ast, module);
  const Options& options = module.context.options;
  if (options.stage == Stage::Library) {
    lower_library(program);
  } else {
    lower_entry(program, ast.entry, options.stage, ast.symbols[ast.functions[ast.entry].name]);
  }
  program.finish();
  if (program.target().cbuffers_hold_resources && !module.context.diags.has_errors()) order_member_resources(program);
}

}  // namespace sheen::lower
