#pragma once

// What the passes that make handles share.

#include "ir/builder.h"

namespace sheen::opt {

inline bool is_resource_value(ir::Module& module, const ir::Body& body, ir::Value value) {
  const ir::Type& type = module.types[module.type_of(body, value)];
  return type.kind == ir::TypeKind::Object && is_resource(type.object);
}

// Emits a Handle or HeapHandle like `made`, at that index and with at least that coherence.
inline ir::Value remake_handle(ir::Builder& builder, const ir::Inst& made, ir::Value index, ir::Flags coherence) {
  ir::Extras details{made.flags, made.mode, made.imm};
  if (made.op == ir::Op::HeapHandle) {
    details.flags |= coherence;
  } else {
    // A declared resource is coherent or not as a whole.
    iface::Resource& declared = builder.module().resources[made.imm];
    declared.globally_coherent |= (coherence & ir::kCoherent) != 0;
    declared.reorder_coherent |= (coherence & ir::kReorderCoherent) != 0;
  }
  return builder.emit(made.op, made.type, {index}, details);
}

}  // namespace sheen::opt
