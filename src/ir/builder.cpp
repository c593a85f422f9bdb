// Emission, value numbering and the shorthands. builder_control.cpp has the constructs.

#include "ir/builder.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "ir/fold/folder.h"

namespace sheen::ir {
namespace {

// The high bits of a product depend on all the bits below them.
uint32_t hash_instruction(Op op, TypeId type, std::span<const Value> operands, Extras extras) {
  constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15U;
  uint64_t hash = (uint64_t{extras.imm} << 24) + (uint64_t{extras.mode} << 16) + (uint64_t{type.index} << 8) +
                  static_cast<uint16_t>(op);
  for (const Value operand : operands) hash = hash * kMultiplier + operand.bits();
  return static_cast<uint32_t>(hash * kMultiplier >> 32);
}

}  // namespace

Builder::Builder(Module& module) : module_(module) {
  constexpr size_t kSmallBody = 48;
  body_.insts.reserve(kSmallBody);
  body_.operand_pool.reserve(2 * kSmallBody);
}

Builder::~Builder() = default;

void Builder::reserve(size_t instructions, size_t operands) {
  body_.insts.reserve(instructions);
  body_.operand_pool.reserve(operands);
}

// The operands that need the room may lie in the pool themselves, so the old one lives on.
void Builder::grow_pool(size_t more) {
  PlainVector<Value> larger;
  larger.reserve(2 * (body_.operand_pool.size() + more));
  larger.append(body_.operand_pool);
  outgrown_pool_ = std::exchange(body_.operand_pool, std::move(larger));
}

void Builder::drop_from(InstId first) {
  body_.operand_pool.resize(body_[first].first_operand);
  body_.insts.resize(first.index);
  for (Note* note = body_.notes.end(); note != body_.notes.begin() && note[-1].before > first.index; --note)
    note[-1].before = first.index;
  lanes_epoch_ = std::min(lanes_epoch_, first.index);
  memory_epoch_ = std::min(memory_epoch_, first.index);
}

// For an operation that has neither an effect nor an identity.
[[gnu::always_inline]] inline Value Builder::append_numbered(Op op, TypeId type, std::span<const Value> operands,
                                                             Extras extras) {
  const uint32_t hash = hash_instruction(op, type, operands, extras);
  const InstId older = numbered_.find(hash, [&](InstId other) {
    const Inst& inst = body_[other];
    const auto others = body_.operands(inst);
    return inst.op == op && inst.type == type && inst.mode == extras.mode && inst.imm == extras.imm &&
           (inst.flags | kPrecise) == (extras.flags | kPrecise) &&
           std::equal(operands.begin(), operands.end(), others.begin(), others.end());
  });
  if (older && is_current(older)) {
    body_[older].flags |= extras.flags;
    return older;
  }
  const InstId id = append(op, type, operands, extras);
  numbered_.insert(hash, id);
  return id;
}

Value Builder::append_unfolded(Op op, TypeId type, std::span<const Value> operands, Extras extras) {
  const Traits traits = traits_of(op);
  if ((traits & (kWrites | kBarrier | kPinned)) == 0) return append_numbered(op, type, operands, extras);
  const InstId id = append(op, type, operands, extras);
  note_effects(id, traits);
  return id;
}

bool Builder::is_current(InstId older) const {
  const Traits traits = module_.traits_of(body_, older);
  return ((traits & kReads) == 0 || older.index >= memory_epoch_) &&
         ((traits & kWave) == 0 || older.index >= lanes_epoch_);
}

Value Builder::emit(Op op, TypeId type, std::span<const Value> operands, Extras extras) {
  assert(!is_control(op) && op != Op::Param);
  assert(info(op).operand_count == kVariadic || info(op).operand_count == operands.size());
  if (!reachable_) return constants().undefined(type);
  if (precise_) extras.flags |= kPrecise;
  if (!has_folds(op)) return append_unfolded(op, type, operands, extras);
  if (operands.size() > kShortVectorLength) {
    const Value folded = fold_long_construct(*this, type, operands);
    return folded ? folded : append_unfolded(op, type, operands, extras);
  }

  Folder folder(*this, op, type, operands, extras);
  // What a fold emits stands for the instruction, so it is as strict.
  const bool was_precise = std::exchange(precise_, (extras.flags & kPrecise) != 0);
  const Value folded = folder.fold();
  precise_ = was_precise;
  return folded ? folded : append_numbered(folder.op, type, folder.operands, folder.extras);
}

Value Builder::convert(Value a, Scalar to) {
  const TypeId from = type_of(a);
  if (types()[from].scalar == to) return a;
  const TypeId result = types().with_scalar(from, to);
  if (types()[from].kind != TypeKind::Matrix) return emit(Op::Convert, result, {a});
  Values rows;
  for (uint32_t row = 0; row < types()[from].rows; ++row) rows.push_back(convert(extract(a, row), to));
  return construct(result, rows);
}

Value Builder::bitcast(Value a, Scalar to) {
  const TypeId from = type_of(a);
  if (is_float(types()[from].scalar) == is_float(to)) return convert(a, to);
  const TypeId result = types().with_scalar(from, to);
  if (types()[from].kind != TypeKind::Matrix) return emit(Op::Bitcast, result, {a});
  Values rows;
  for (uint32_t row = 0; row < types()[from].rows; ++row) rows.push_back(bitcast(extract(a, row), to));
  return construct(result, rows);
}

Value Builder::construct(TypeId type, std::span<const Value> members) {
  return types()[type].kind == TypeKind::Scalar ? members[0] : emit(Op::Construct, type, members);
}

Value Builder::splat(TypeId type, Value scalar) {
  if (types()[type].kind == TypeKind::Scalar) return scalar;
  return construct(type, Values(types().member_count(type), splat(types().member(type, 0), scalar)));
}

Value Builder::extract(Value composite, uint32_t member) {
  const TypeId whole = type_of(composite);
  if (types()[whole].kind == TypeKind::Scalar) return composite;
  if (body_.match(composite, Op::Construct) != nullptr) return body_.operand(composite.inst(), member);
  return emit(Op::Extract, types().member(whole, member), {composite}, {.imm = member});
}

Value Builder::insert(Value composite, Value member, uint32_t position) {
  if (type(composite).kind == TypeKind::Scalar) return member;
  return emit(Op::Insert, type_of(composite), {composite, member}, {.imm = position});
}

Value Builder::swizzle(Value vector_or_scalar, std::span<const uint32_t> components) {
  if (components.size() == 1) return extract(vector_or_scalar, components[0]);
  const Type& source = type(vector_or_scalar);
  const TypeId result = types().vector(source.scalar, static_cast<uint32_t>(components.size()));
  if (source.kind == TypeKind::Scalar) return splat(result, vector_or_scalar);
  if (source.is_long_vector()) {
    Values picked;
    for (const uint32_t component : components) picked.push_back(extract(vector_or_scalar, component));
    return construct(result, picked);
  }
  uint32_t picks = 0;
  for (size_t lane = 0; lane < components.size(); ++lane) picks |= components[lane] << (8 * lane);
  return emit(Op::Shuffle, result, {vector_or_scalar, vector_or_scalar}, {.imm = picks});
}

Values Builder::components(Value numeric) {
  const Type& shape = type(numeric);
  Values scalars;
  for (uint32_t row = 0; row < shape.rows; ++row) {
    const Value vector = shape.kind == TypeKind::Matrix ? extract(numeric, row) : numeric;
    for (uint32_t column = 0; column < shape.columns; ++column) scalars.push_back(extract(vector, column));
  }
  return scalars;
}

Value Builder::from_components(TypeId numeric, std::span<const Value> scalars) {
  const Type& shape = types()[numeric];
  if (shape.kind != TypeKind::Matrix) return construct(numeric, scalars);
  const TypeId row_type = types().member(numeric, 0);
  Values rows;
  for (size_t row = 0; row < shape.rows; ++row) {
    rows.push_back(construct(row_type, scalars.subspan(row * shape.columns, shape.columns)));
  }
  return construct(numeric, rows);
}

Value Builder::variable(TypeId type, Symbol name, Flags flags) {
  return emit(Op::Variable, types().pointer(type), {}, {.flags = flags, .imm = name.index});
}

Value Builder::access(Value pointer, Value index) {
  const TypeId whole = pointee(pointer);
  if (types()[whole].kind == TypeKind::Scalar) return pointer;
  const uint64_t field = types()[whole].kind == TypeKind::Struct ? constants()[index].bits : 0;
  return emit(Op::Access, types().pointer(types().member(whole, static_cast<uint32_t>(field))), {pointer, index});
}

}  // namespace sheen::ir
