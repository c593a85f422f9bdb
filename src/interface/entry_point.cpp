#include "interface/entry_point.h"

#include "interface/signature_steps.h"

namespace sheen::iface {

void build_signatures(Context& context, Types& types, EntryPoint& entry) {
  const uint32_t earlier_errors = context.diags.error_count();
  const auto is_sound = [&] { return context.diags.error_count() == earlier_errors; };
  entry.is_packed_tightly = context.options.pack_optimized;
  entry.has_legacy_semantics = context.options.language.backward_compatible;
  flatten_parameters(context, types, entry);
  if (is_sound()) classify_elements(context, entry);
  if (!context.target.packs_signatures) return;
  if (is_sound()) pack_signatures(context, entry);
  if (is_sound() && context.options.dxil.check_rules) check_stage_limits(context, entry);
}

}  // namespace sheen::iface
