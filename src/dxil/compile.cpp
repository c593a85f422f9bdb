#include "dxil/compile.h"

#include "dxil/debug_info.h"
#include "dxil/flags.h"
#include "dxil/passes/passes.h"
#include "dxil/rules.h"
#include "dxil/unit.h"
#include "opt/pipeline.h"

namespace sheen::dxil {

Output compile(ir::Module& module, const Request& request) {
  const Options& options = module.context.options;
  const Diagnostics& diags = module.context.diags;
  if (request.binding_table.loc)
    iface::apply_binding_table(module.context, module.types, request.binding_table, module.resources);
  module.marks_uninitialized = true;  // DXC's validator refuses such arithmetic.
  for (void (*const step)(ir::Module&) : {check_hit_objects, opt::prepare, check_linkage, scalarize_and_expand_buffers,
                                          opt::optimize, prune_functions, opt::legalize_resources, flatten_memory}) {
    step(module);
    if (diags.has_errors()) return {};
  }

  bc::Module bitcode(module.context.arena);
  bitcode.native_16bit = options.language.native_16bit;
  Summary summary;
  Unit unit(module, bitcode, summary);
  if (diags.has_errors()) return {};
  translate(unit);
  if (diags.has_errors()) return {};
  bitcode.make_symbols_unique();
  summarize_usage(unit);
  const FlagCauses causes = analyze_flags(unit);
  if (options.dxil.check_rules) check_rules(unit, causes);
  if (diags.has_errors()) return {};

  if (options.debug_info && !options.dxil.slim_debug) add_debug_info(unit);
  Output output;
  write_container({module, bitcode, summary, request}, output);
  if (request.explain_flags) output.flag_explanation = explain_flags(unit, causes);
  return output;
}

}  // namespace sheen::dxil
