#include "ir/debug.h"

#include <algorithm>
#include <utility>

namespace sheen::ir {
namespace {

// The last member that begins at or before `number`. Members without contents come before those that share their start.
const DebugMember& member_holding(const DebugType& record, uint32_t number, uint32_t DebugMember::*start) {
  return *std::prev(std::ranges::upper_bound(record.members, number, {}, start));
}

uint32_t at_most_32_bits(uint64_t count) { return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX)); }

}  // namespace

DebugTypeId DebugInfo::add_type(DebugType type) {
  constexpr uint32_t kObjectBits = 32;
  if (type.kind == DebugType::Kind::Record) {
    place_members(type);
  } else if (type.kind == DebugType::Kind::Object) {
    type.size = type.alignment = kObjectBits;
  } else if (type.kind == DebugType::Kind::Scalar) {
    type.alignment = storage_bits(type.scalar);
    type.size = is_min_precision(type.scalar) && module_.context.target.narrows_min_precision ? 16 : type.alignment;
  } else {
    const DebugType& each = types[type.element];
    const uint32_t count = type.kind == DebugType::Kind::Array ? type.length : type.rows * type.columns;
    type.scalar = each.scalar;
    type.size = type.kind == DebugType::Kind::Enum ? each.size : each.stride() * count;
    type.alignment = each.alignment;
    type.scalars = count == 0 ? UINT32_MAX : at_most_32_bits(uint64_t{each.scalars} * count);
    type.leaves = each.leaves;
  }
  return types.add(type);
}

void DebugInfo::place_members(DebugType& record) {
  const std::span<DebugMember> placed = module_.context.arena.copy(record.members);
  record.members = placed;
  record.scalars = record.leaves = 0;
  DebugMember last;
  for (DebugMember& member : placed) {
    if (member.bit_offset == 0) {
      const DebugType& held = types[member.type];
      last.offset = (record.size + held.alignment - 1) / held.alignment * held.alignment;
      last.first_scalar = std::exchange(record.scalars, at_most_32_bits(uint64_t{record.scalars} + held.scalars));
      last.first_leaf = std::exchange(record.leaves, at_most_32_bits(uint64_t{record.leaves} + held.leaves));
      record.size = last.offset + held.stride();
      record.alignment = std::max(record.alignment, held.alignment);
    }
    member.offset = last.offset;
    member.first_scalar = last.first_scalar;
    member.first_leaf = last.first_leaf;
  }
  record.size = record.stride();
}

DebugCell DebugInfo::find_cell(DebugTypeId type, uint32_t scalar) const {
  DebugCell cell;
  while (types[type].is_aggregate()) {
    const DebugType& whole = types[type];
    if (whole.kind == DebugType::Kind::Array) {
      type = whole.element;
      cell.path.push_back(scalar / types[type].scalars);
      cell.offset += cell.path.back() * types[type].stride();
      scalar %= types[type].scalars;
      continue;
    }
    const DebugMember* member = &member_holding(whole, scalar, &DebugMember::first_scalar);
    const DebugMember* const last = member;
    while (member->bit_offset != 0) --member;
    if (member->bit_width != 0) cell.bit_fields = {member, last + 1};
    cell.path.push_back(static_cast<uint32_t>(member - whole.members.data()));
    cell.offset += member->offset;
    scalar -= member->first_scalar;
    type = member->type;
  }
  cell.type = type;
  cell.lane = scalar;
  cell.offset += scalar * (types[type].stride() / types[type].scalars);
  return cell;
}

DebugLeaf DebugInfo::find_leaf(DebugTypeId type, uint32_t leaf) const {
  DebugLeaf found;
  while (types[type].is_aggregate()) {
    const DebugType& whole = types[type];
    if (whole.kind == DebugType::Kind::Array) {
      type = whole.element;
      found.dimensions.push_back({types[type].stride(), whole.length});
      continue;
    }
    const DebugMember& member = member_holding(whole, leaf, &DebugMember::first_leaf);
    found.fields.push_back(static_cast<uint32_t>(&member - whole.members.data()));
    found.suffix.append(".").append(member.name);
    found.is_under_array |= !found.dimensions.empty();
    found.holds_bit_fields = member.bit_width != 0;
    found.offset += member.offset;
    leaf -= member.first_leaf;
    type = member.type;
  }
  found.cell = type;
  return found;
}

DebugFunction& DebugInfo::function(FunctionId id) {
  while (functions_.size() <= id.index) {
    functions_.push_back({.name = module_.functions[functions_.size()].name});
  }
  return functions_[id.index];
}

void DebugInfo::find_wrappers() {
  for (const FunctionId id : module_.function_ids()) {
    const Function& wrapper = module_[id];
    if (!wrapper.loc || !function(id).scopes.empty()) continue;
    for (const Inst& inst : wrapper.body.insts) {
      if (inst.op == Op::Call && module_.functions[inst.imm].loc == wrapper.loc)
        function(id).wrapped = FunctionId(inst.imm);
    }
  }
}

std::vector<FunctionId> DebugInfo::unwrapped_functions() {
  std::vector<bool> is_wrapped(module_.functions.size());
  for (const FunctionId id : module_.function_ids()) {
    if (const FunctionId wrapped = function(id).wrapped) is_wrapped[wrapped.index] = true;
  }
  std::vector<FunctionId> found;
  for (const FunctionId id : module_.function_ids()) {
    if (!is_wrapped[id.index] && !function(id).scopes.empty()) found.push_back(id);
  }
  return found;
}

DebugFrame DebugInfo::frame_of(InlineId call, FunctionId outermost) {
  const auto function_in = [&](InlineId at) { return at ? module_.inlined_calls[at].callee : outermost; };
  if (call) {
    const InlineId outer = module_.inlined_calls[call].call.inlined_at;
    // Without variables, `wrapped` is not known.
    const bool may_wrap =
        function(function_in(outer)).wrapped || (!outer && module_[outermost].linkage != Linkage::Internal);
    if (may_wrap && module_[function_in(call)].loc == module_[function_in(outer)].loc) call = outer;
  }
  const FunctionId owner = function_in(call), wrapped = function(owner).wrapped;
  return {owner, wrapped ? wrapped : owner, call};
}

DebugInfo::PlacedId DebugInfo::find_placed(FunctionId function, SourceLoc loc) const {
  return placed_index_.find(hash_words(function.index, loc.index), [&](PlacedId id) {
    return placed_[id.index].loc == loc && placed_[id.index].function == function;
  });
}

void DebugInfo::place(FunctionId function, SourceLoc loc, DebugScopeId scope) {
  const PlacedId earlier = find_placed(function, loc);
  if (!earlier) {
    placed_index_.insert(hash_words(function.index, loc.index), PlacedId(static_cast<uint32_t>(placed_.size())));
    return placed_.push_back({function, loc, scope});
  }
  DebugScopeId& common = placed_[earlier.index].scope;
  while (common != scope) {
    DebugScopeId& later = common.index > scope.index ? common : scope;
    later = scopes[later].parent;
  }
}

DebugScopeId DebugInfo::scope_at(FunctionId function, SourceLoc loc) const {
  const PlacedId placed = find_placed(function, loc);
  return placed ? placed_[placed.index].scope : DebugScopeId();
}

}  // namespace sheen::ir
