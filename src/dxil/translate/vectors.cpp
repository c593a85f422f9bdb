// The members of vectors and matrices. Those of a short one are at hand; a long vector needs instructions.

#include <algorithm>

#include "dxil/translate/select.h"

namespace sheen::dxil {
namespace {

using bc::Value;

// None unless each member is taken from one long vector.
Value as_shuffle(Translator& t, std::span<const ir::Value> members) {
  ir::Value source;
  SmallVector<uint32_t, 16> picks;
  for (const ir::Value member : members) {
    const ir::Inst* extract = t.body.match(member, Op::Extract);
    if (extract == nullptr || (source && source != t.body.operands(*extract)[0])) return {};
    source = t.body.operands(*extract)[0];
    picks.push_back(extract->imm);
  }
  return t.is_vector(t.raw(source)) ? t.shuffle(t.scalar(source), picks) : Value();
}

Value long_vector(Translator& t) {
  const std::span<const ir::Value> members = t.body.operands(t.inst());
  if (const Value shuffled = as_shuffle(t, members)) return shuffled;
  if (std::ranges::count(members, members[0]) != std::ssize(members)) return t.vector_of(t.arguments());
  const Value first = t.insert_element({t.undefined(t.held_type(t.result())), t.argument(0), t.i32(0)});
  return t.shuffle(first, SmallVector<uint32_t, 16>(members.size(), 0));
}

}  // namespace

bc::Values held_values(Translator& t, Value vector) {
  const uint32_t length = t.bitcode[t.type_of(vector)].count;
  if (length > kShortVectorLength) return {vector};
  bc::Values components;
  for (uint32_t at = 0; at < length; ++at) components.push_back(t.extract_element({vector, t.i32(at)}));
  return components;
}

void translate_construct(Translator& t) {
  if (t.result().is_long_vector()) return t.define(long_vector(t));
  bc::Values values;
  for (const ir::Value member : t.body.operands(t.inst())) {
    for (uint32_t at = 0, count = t.type(member).components(); at < count; ++at) values.push_back(t.raw(member, at));
  }
  t.define(values);
}

// A constant buffer's row of eight halves is no vector to DXIL, so it is what holds the operand that decides.
void translate_extract(Translator& t) {
  if (t.is_vector(t.raw(t.operand(0)))) return t.define(t.extract_element({t.argument(0), t.i32(t.inst().imm)}));
  t.define_as_part(t.operand(0), t.inst().imm * t.result().components());
}

void translate_insert(Translator& t) {
  t.define(t.insert_element({t.argument(0), t.argument(1), t.i32(t.inst().imm)}));
}

void translate_extract_dynamic(Translator& t) { t.define(t.extract_element({t.argument(0), t.argument(1)})); }

void translate_insert_dynamic(Translator& t) {
  t.define(t.insert_element({t.argument(0), t.argument(1), t.argument(2)}));
}

}  // namespace sheen::dxil
