// Which shaders may have hit objects.

#include <algorithm>
#include <vector>

#include "dxil/rules.h"

namespace sheen::dxil {
namespace {

// Few shaders do, and asking this spares the others a walk over their code.
bool names_hit_objects(const ir::Types& types) {
  for (const ir::TypeId id : IdRange<ir::TypeId>{0, types.size()}) {
    if (types[id].object == ObjectKind::HitObject) return true;
  }
  return false;
}

// In the function or what it calls, but not in those that `is_searched` has already. Null if there is none.
const ir::Inst* find_hit_operation(const ir::Module& module, ir::FunctionId root, std::vector<bool>& is_searched) {
  for (std::vector<ir::FunctionId> pending{root}; !pending.empty();) {
    const ir::Body& body = module[pending.back()].body;
    pending.pop_back();
    for (const ir::Inst& inst : body.insts) {
      if (family_of(inst.op) == ir::Family::Hit) return &inst;
      if (inst.op != ir::Op::Call || is_searched[inst.imm]) continue;
      is_searched[inst.imm] = true;
      pending.emplace_back(inst.imm);
    }
  }
  return nullptr;
}

}  // namespace

void check_hit_objects(ir::Module& module) {
  if (!names_hit_objects(module.types)) return;
  Diagnostics& diags = module.context.diags;
  const OpRecord& record = record_of(DxOp::HitObjectMakeNop);
  const bool has_model = module.context.options.model >= Version{6, record.first_minor};
  std::vector<bool> is_searched(module.functions.size());
  for (const ir::Entry& entry : module.entries) {
    const iface::EntryPoint& point = entry.interface_data;
    if (has_model && (record.latest_stages & mask_of(point.stage)) != 0) continue;
    const ir::Inst* use = find_hit_operation(module, entry.function, is_searched);
    if (use == nullptr) continue;
    if (!has_model) return diags.error(use->location.source, "hit objects need shader model 6.{}", record.first_minor);
    return diags.error(use->location.source, "the {} shader '{}' comes here, but only {} shaders have hit objects",
                       name_of(point.stage), point.name, list_stages(record.latest_stages));
  }
}

}  // namespace sheen::dxil
