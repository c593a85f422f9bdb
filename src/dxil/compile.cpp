#include "dxil/compile.h"

#include "dxil/debug_info.h"
#include "dxil/flags.h"
#include "dxil/passes/passes.h"
#include "dxil/rules.h"
#include "dxil/unit.h"
#include "ir/debug.h"
#include "link/snapshot.h"
#include "opt/pipeline.h"

namespace sheen::dxil {
namespace {

std::vector<uint8_t> link_data_of(std::optional<link::Snapshot>& snapshot, const Summary& summary) {
  if (!snapshot) return {};
  std::vector<iface::Binding> bindings;
  bindings.reserve(summary.resources.size());
  for (const UsedResource& resource : summary.resources)
    bindings.push_back({.resource = resource.source, .space = resource.space, .lower_bound = resource.lower_bound});
  return std::move(*snapshot).finish(bindings);
}

}  // namespace

Output compile(ir::Module& module, const Request& request) {
  const Options& options = module.context.options;
  const Diagnostics& diags = module.context.diags;
  if (request.binding_table.loc)
    iface::apply_binding_table(module.context, module.types, request.binding_table, module.resources);
  const bool has_debug_module = options.debug_info && !options.dxil.slim_debug;
  std::optional<link::Snapshot> snapshot, debug_snapshot;
  if (options.stage == Stage::Library) {
    if (options.dxil.stores_link_data) snapshot.emplace(module, false);
    if (options.dxil.stores_debug_link_data && has_debug_module && options.dxil.embed_debug)
      debug_snapshot.emplace(module, true);
  }

  const auto legalize_resources = options.model == kOfflineModel ? open_handles : opt::legalize_resources;
  module.marks_uninitialized = true;  // DXC's validator refuses such arithmetic.
  for (void (*const step)(ir::Module&) :
       {check_hit_objects, spread_resources, opt::prepare, check_linkage, ease_linking, scalarize_and_expand_buffers,
        opt::optimize, prune_functions, legalize_resources, flatten_memory}) {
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

  Output output;
  if (request.explain_flags) output.flag_explanation = explain_flags(unit, causes);
  Program program{module, bitcode, summary, request};
  // At -Od it adds code, which -Zs must have too.
  if (has_debug_module || ir::keeps_values(module)) program.describe_source = [&] { add_debug_info(unit); };
  write_container(program, {link_data_of(snapshot, summary), link_data_of(debug_snapshot, summary)}, output);
  return output;
}

}  // namespace sheen::dxil
