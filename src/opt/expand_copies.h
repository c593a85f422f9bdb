#pragma once

#include "opt/places.h"

namespace sheen::opt {

// Longer arrays are copied by a loop, which keeps both sides in memory.
inline constexpr uint64_t kMaxSpeltOutCells = 1024;

// Emits `emit_member(index)` for each member of a struct or array.
template <typename EmitMember>
void for_each_member(Builder& builder, TypeId aggregate, EmitMember emit_member) {
  const Types& types = builder.types();
  const uint32_t count = types.member_count(aggregate);
  if (types[aggregate].kind == TypeKind::Struct || cell_count(types, aggregate) <= kMaxSpeltOutCells) {
    for (uint32_t i = 0; i < count; ++i) emit_member(builder.uint(i));
    return;
  }
  Values index;
  const InstId loop = builder.begin_loop(Values{builder.uint(0)}, static_cast<uint16_t>(ir::Hint::Loop), index);
  builder.begin_if(builder.compare(Op::Ge, index[0], builder.uint(count)));
  builder.exit(loop);
  builder.end();
  emit_member(index[0]);
  builder.continue_loop(Values{builder.binary(Op::Add, index[0], builder.uint(1))});
  builder.end();
}

}  // namespace sheen::opt
