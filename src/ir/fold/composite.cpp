// Folds of the operations that only move the members of vectors and matrices.

#include <algorithm>
#include <array>

#include "ir/fold/folder.h"

namespace sheen::ir {
namespace {

// How far a member is followed through inserts and shuffles, so that long chains cost linear time.
constexpr uint32_t kMostHops = 8;

// Where a member comes from: a value of its own, a position in a composite, or both.
struct Member {
  Value value;
  Value source;
  uint32_t position = 0;
};
using Members = SmallVector<Member, 4>;

bool is_short_vector(const Type& type) { return type.kind == TypeKind::Vector && !type.is_long_vector(); }

uint32_t pick(uint32_t picks, uint32_t lane) { return picks >> (8 * lane) & 0xFF; }

Member member_from_value(const Folder& f, Value value) {
  const Match extract = f.match(value, Op::Extract);
  return {value, extract.a, extract.imm};
}

Member through_shuffle(const Folder& f, const Match& shuffle, uint32_t lane) {
  const uint32_t position = pick(shuffle.imm, lane);
  const uint32_t first_length = f.builder.type(shuffle.a).columns;
  return position < first_length ? Member{{}, shuffle.a, position} : Member{{}, shuffle.b, position - first_length};
}

Member find_member(const Folder& f, Value composite, uint32_t position) {
  const Body& body = f.body;
  Member member{{}, composite, position};
  for (uint32_t hop = 0; hop < kMostHops; ++hop) {
    if (member.source.is_constant()) return {f.constants.member(member.source, member.position)};
    const InstId id = member.source.inst();
    if (body[id].op == Op::Construct) return member_from_value(f, body.operand(id, member.position));
    if (body[id].op == Op::Insert) {
      if (body[id].imm == member.position) return member_from_value(f, body.operand(id, 1));
      member.source = body.operand(id, 0);
    } else if (body[id].op == Op::Shuffle) {
      member = through_shuffle(f, f.operands_of(body[id]), member.position);
    } else {
      break;
    }
  }
  return member;
}

Members members_of(const Folder& f, Value composite) {
  Members members;
  const uint32_t count = f.builder.types().member_count(f.builder.type_of(composite));
  for (uint32_t position = 0; position < count; ++position) members.push_back(find_member(f, composite, position));
  return members;
}

// The composite whose members these are, in order. An undefined member may be anything, unless arithmetic on it is
// still to be reported.
Value original_of(const Folder& f, const Members& members) {
  const bool fills_gaps = !f.builder.module().marks_uninitialized || f.builder.module().is_scalarized;
  Value original;
  for (uint32_t position = 0; position < members.size(); ++position) {
    const Member& member = members[position];
    if (fills_gaps && f.constants.is_undefined(member.value)) continue;
    if (!member.source || member.position != position || (original && original != member.source)) return {};
    original = member.source;
  }
  return original && f.builder.type_of(original) == f.type ? original : Value();
}

// Rewrites the instruction if the members come from two vectors, or from one and from constants.
bool become_shuffle(Folder& f, const Members& members) {
  if (!is_short_vector(f.shape())) return false;
  std::array<Value, 2> sources;
  Values constant_lanes;
  for (const Member& member : members) {
    if (member.value.is_constant()) {
      constant_lanes.push_back(member.value);
    } else if (!member.source || !is_short_vector(f.builder.type(member.source))) {
      return false;
    } else if (member.source != sources[0] && member.source != sources[1]) {
      if (sources[1]) return false;
      sources[sources[0] ? 1 : 0] = member.source;
    }
  }
  if (!constant_lanes.empty()) {
    if (sources[1]) return false;
    constant_lanes.resize(std::max<size_t>(constant_lanes.size(), 2), constant_lanes[0]);
    const auto length = static_cast<uint32_t>(constant_lanes.size());
    sources[1] = f.constants.composite(f.builder.types().vector(f.scalar(), length), constant_lanes);
  }
  const uint32_t first_length = f.builder.type(sources[0]).columns;
  uint32_t next_constant = first_length;
  f.extras.imm = 0;
  for (uint32_t lane = 0; lane < members.size(); ++lane) {
    const Member& member = members[lane];
    const uint32_t offset = member.source == sources[0] ? 0 : first_length;
    f.extras.imm |= (member.value.is_constant() ? next_constant++ : offset + member.position) << (8 * lane);
  }
  f.op = Op::Shuffle;
  if (!sources[1]) sources[1] = sources[0];
  f.set_operands(sources);
  return true;
}

// Finds the cheapest way to a composite of these members.
Value gather(Folder& f, const Members& members) {
  Values values;
  for (const Member& member : members) values.push_back(member.value);
  const auto all = [&](auto predicate) { return std::all_of(values.begin(), values.end(), predicate); };
  if (all([](Value value) { return value.is_constant(); })) return f.constants.composite(f.type, values);

  const bool has_values = all([](Value value) { return static_cast<bool>(value); });
  if (!has_values || !f.builder.module().is_scalarized) {
    if (const Value original = original_of(f, members)) return original;
    const bool is_splat = has_values && all([&](Value value) { return value == values[0]; });
    if (!is_splat && become_shuffle(f, members)) return {};
  }
  if (has_values) {
    f.op = Op::Construct;
    f.set_operands(values);
    f.extras.imm = 0;
  }
  return {};
}

Value fold_construct(Folder& f) {
  if (f.builder.module().is_scalarized && !f.a().is_constant()) return {};
  Members members;
  for (const Value operand : f.operands) members.push_back(member_from_value(f, operand));
  return gather(f, members);
}

Value fold_extract(Folder& f) {
  const Member member = find_member(f, f.a(), f.extras.imm);
  if (member.value) return member.value;
  if (member.source.is_constant()) return f.constants.member(member.source, member.position);
  f.operands[0] = member.source;
  f.extras.imm = member.position;
  return {};
}

Value fold_insert(Folder& f) {
  const uint32_t position = f.extras.imm;
  if (f.constants.is_undefined(f.b())) return f.a();
  if (const Match older = f.match(f.a(), Op::Insert); older && older.imm == position) f.operands[0] = older.a;
  // Gathering a long vector anew at each insert would take a time that grows with the square of its length.
  if (f.shape().is_long_vector() && !(f.a().is_constant() && f.b().is_constant())) return {};
  Members members = members_of(f, f.a());
  if (members[position].value == f.b()) return f.a();
  members[position] = member_from_value(f, f.b());
  return gather(f, members);
}

Value fold_shuffle(Folder& f) {
  Members members;
  for (uint32_t lane = 0; lane < f.shape().columns; ++lane) {
    const Member member = through_shuffle(f, {f.a(), f.b(), {}, f.extras.imm}, lane);
    members.push_back(find_member(f, member.source, member.position));
  }
  return gather(f, members);
}

Value fold_dynamic(Folder& f) {
  const Value index = f.operands.back();
  if (!index.is_constant()) return {};
  const uint64_t position = f.constants[index].bits;
  const bool is_inside = position < f.builder.type(f.a()).columns;
  if (f.op == Op::InsertDynamic)
    return is_inside ? f.builder.insert(f.a(), f.b(), static_cast<uint32_t>(position)) : f.a();
  return is_inside ? f.builder.extract(f.a(), static_cast<uint32_t>(position)) : f.constants.undefined(f.type);
}

}  // namespace

Value fold_long_construct(Builder& builder, TypeId type, std::span<const Value> members) {
  if (std::ranges::all_of(members, &Value::is_constant)) return builder.constants().composite(type, members);
  const Body& body = builder.body();
  Value original;
  for (uint32_t position = 0; position < members.size(); ++position) {
    const Inst* extract = body.match(members[position], Op::Extract);
    if (extract == nullptr || extract->imm != position || (original && original != body.operands(*extract)[0]))
      return {};
    original = body.operands(*extract)[0];
  }
  return builder.type_of(original) == type ? original : Value();
}

Value fold_composite(Folder& f) {
  switch (f.op) {
    case Op::Construct: return fold_construct(f);
    case Op::Extract: return fold_extract(f);
    case Op::Insert: return fold_insert(f);
    case Op::Shuffle: return fold_shuffle(f);
    default: return fold_dynamic(f);
  }
}

}  // namespace sheen::ir
