#include "lower/lower.h"

#include <algorithm>

#include "lower/entry.h"
#include "lower/library.h"
#include "lower/member_order.h"
#include "lower/program.h"

namespace sheen::lower {

bool orders_member_resources(const ir::Module& module) {
  return module.context.target.cbuffers_hold_resources &&
         std::ranges::count_if(module.resources, &iface::Resource::is_struct_member) > 1;
}

std::vector<ast::FunctionId> lower(const ast::Ast& ast, ir::Module& module) {
  Program program(ast, module);
  const Options& options = module.context.options;
  if (describes_variables(module.context)) {
    module.debug = std::make_shared<ir::DebugInfo>(module);
    program.describer.emplace(program);
  }
  if (options.stage == Stage::Library) {
    lower_library(program);
  } else {
    lower_entry(program, ast.entry, options.stage, ast.symbols[ast.functions[ast.entry].name]);
  }
  program.finish();
  if (program.describer) program.describer->finish();
  if (orders_member_resources(module) && !module.context.diags.has_errors()) order_member_resources(program);
  return std::move(program.lowered_functions);
}

}  // namespace sheen::lower
