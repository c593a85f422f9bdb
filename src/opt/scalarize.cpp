#include "opt/scalarize.h"

#include <array>

#include "opt/pipeline.h"

namespace sheen::opt {
namespace {

using ir::Space;

// Buffers move several components at once, and a primitive's indices are written together.
bool is_accessed_whole(Space space) { return space == Space::MeshIndices || is_in_resource(space); }

}  // namespace

template <typename List>
void Scalarizer::append_lanes(Value old, List& lanes) {
  const TypeId type = source_type(old);
  if (!is_composite(type)) {
    lanes.push_back(map(old));
  } else if (old.is_constant()) {
    lanes.append(builder_.components(old));
  } else {
    lanes.append(std::span(lanes_).subspan(first_lane_[old.inst().index], lane_count(type)));
  }
}

Lanes Scalarizer::lanes_of(InstId id, uint32_t position) {
  Lanes lanes;
  append_lanes(source_.operand(id, position), lanes);
  return lanes;
}

Value Scalarizer::define(InstId id, std::span<const Value> lanes) {
  if (!is_composite(source_[id].type)) return lanes[0];
  first_lane_[id.index] = static_cast<uint32_t>(lanes_.size());
  lanes_.append(lanes);
  return {};
}

Value Scalarizer::whole(InstId id, uint32_t position) {
  const Value old = source_.operand(id, position);
  if (!old.is_inst() || !is_composite(source_type(old))) return map(old);
  return builder_.from_components(source_type(old), lanes_of(id, position));
}

Value Scalarizer::split(InstId id, Value result) {
  if (is_composite(source_[id].type)) define(id, builder_.components(result));
  return result;
}

void Scalarizer::begin_body() {
  for (InstId id(0); source_[id].op == Op::Param; ++id.index) split(id, map(id));
}

void Scalarizer::pass_values(InstId edge, Values& values) {
  for (const Value old : passed_by(edge)) append_lanes(old, values);
}

void Scalarizer::bind_params(InstId marker, std::span<const Value> values) {
  for (const InstId param : source_.params_after(marker)) {
    const uint32_t count = lane_count(source_[param].type);
    set(param, define(param, values.first(count)));
    values = values.subspan(count);
  }
}

InstId Scalarizer::control(InstId id) {
  if (source_[id].op != Op::Return || source_[id].operand_count == 0) return Cloner::control(id);
  builder_.return_value(whole(id, 0));
  return InstId(id.index + 1);
}

Value Scalarizer::clone(InstId id) {
  builder_.set_precise((source_[id].flags & ir::kPrecise) != 0);
  const Value result = scalarize(id);
  builder_.set_precise(false);
  return result;
}

void Scalarizer::carry(ir::Note note) {
  if (!note.value.is_inst() || first_lane_[note.value.inst().index] == kNotSplit) return Cloner::carry(note);
  ir::Note one = note;
  one.count = 1;
  one.lane = 0;
  for (uint32_t offset = 0; offset < note.count; ++offset, ++one.first) {
    one.value = lane_of(note.value, note.lane + offset);
    keep(one);
  }
}

Value Scalarizer::scalarize(InstId id) {
  const Inst& inst = source_[id];
  if (needs_expansion(id)) return define(id, expanded(id));
  if (inst.op == Op::Derivative && inst.mode == static_cast<uint16_t>(ir::DerivativeKind::Width)) {
    return define(id, width(id));
  }
  if (has_trait(inst.op, ir::kLanewise) || inst.op == Op::Uninitialized)
    return is_composite(inst.type) ? lane_by_lane(id) : copy(id);
  if (moves_members(inst.op) && (module_.types[inst.type].is_long_vector() || takes_long_vector(id))) return copy(id);
  switch (inst.op) {
    case Op::Extract:
      return is_composite(inst.type) ? define(id, moved(id)) : lane_of(source_.operand(id, 0), inst.imm);
    case Op::Construct:
    case Op::Insert:
    case Op::Shuffle: return define(id, moved(id));
    case Op::ExtractDynamic: return pick(lanes_of(id, 0), operand(id, 1));
    case Op::InsertDynamic: return define(id, insert_dynamic(id));
    case Op::Evaluate:
    case Op::WaveMultiPrefix: return define(id, for_each_first_lane(id));
    case Op::Load: return is_split_access(id, inst.type) ? define(id, load(id)) : keep_whole(id);
    case Op::Store: return is_split_access(id, source_type(source_.operand(id, 1))) ? store(id) : keep_whole(id);
    case Op::Status: return copy(id);
    default: return keep_whole(id);
  }
}

Value Scalarizer::keep_whole(InstId id) {
  Lanes wholes;
  for (uint32_t position = 0; position < source_[id].operand_count; ++position) wholes.push_back(whole(id, position));
  return split(id, copy(id, wholes));
}

bool Scalarizer::needs_expansion(InstId id) const {
  const Inst& inst = source_[id];
  if (inst.op == Op::Abs) return is_signed(module_.types[inst.type].scalar);
  if (inst.op == Op::Mad || !has_trait(inst.op, ir::kCompound)) return false;
  if (has_trait(inst.op, ir::kLanewise) || !takes_long_vector(id)) return true;
  // What is left is `any`, `all` and `dot`. DXIL has each, but the last only for halves and floats.
  const Scalar scalar = module_.types[inst.type].scalar;
  return inst.op == Op::Dot && (!is_float(scalar) || scalar == Scalar::Float64);
}

Lanes Scalarizer::expanded(InstId id) {
  std::array<Lanes, 3> inputs;
  const auto olds = source_.operands(id);
  const bool opens_long_vectors = source_[id].op == Op::Dot && takes_long_vector(id);
  for (size_t position = 0; position < olds.size(); ++position) {
    if (opens_long_vectors) {
      inputs[position].append(builder_.components(map(olds[position])));
    } else {
      append_lanes(olds[position], inputs[position]);
    }
  }
  return ir::expand(builder_, source_[id].op, module_.types[source_type(olds[0])].columns, inputs);
}

Value Scalarizer::lane_of(Value old, uint32_t lane) {
  if (old.is_inst()) {
    const uint32_t first = first_lane_[old.inst().index];
    return first == kNotSplit ? map(old) : lanes_[first + lane];
  }
  const Type& type = module_.types[module_.constants[old].type];
  if (type.kind == TypeKind::Matrix) old = module_.constants.member(old, lane / type.columns);
  return module_.constants.member(old, lane % type.columns);
}

Value Scalarizer::lane_by_lane(InstId id) {
  const Inst& inst = source_[id];
  const TypeId type = lane_type(inst.type);
  const auto olds = source_.operands(inst);
  const uint32_t count = lane_count(inst.type);
  first_lane_[id.index] = static_cast<uint32_t>(lanes_.size());
  for (uint32_t lane = 0; lane < count; ++lane) {
    std::array<Value, 3> scalars;
    for (size_t at = 0; at < olds.size(); ++at) scalars[at] = lane_of(olds[at], lane);
    lanes_.push_back(builder_.emit(inst.op, type, std::span(scalars).first(olds.size()), extras(inst)));
  }
  return {};
}

Lanes Scalarizer::for_each_first_lane(InstId id) {
  const Inst& inst = source_[id];
  const Value second = whole(id, 1);
  Lanes lanes = lanes_of(id, 0);
  for (Value& lane : lanes) lane = builder_.emit(inst.op, lane_type(inst.type), {lane, second}, extras(inst));
  return lanes;
}

Lanes Scalarizer::width(InstId id) {
  const auto slope = [&](Value lane, ir::DerivativeKind kind) {
    const Value derivative =
        builder_.emit(Op::Derivative, builder_.type_of(lane), {lane}, {.mode = static_cast<uint16_t>(kind)});
    return builder_.unary(Op::Abs, derivative);
  };
  Lanes lanes = lanes_of(id, 0);
  for (Value& lane : lanes) {
    const Value across = slope(lane, ir::DerivativeKind::CoarseX);
    lane = builder_.binary(Op::Add, across, slope(lane, ir::DerivativeKind::CoarseY));
  }
  return lanes;
}

Lanes Scalarizer::moved(InstId id) {
  const Inst& inst = source_[id];
  Lanes all;
  for (const Value old : source_.operands(id)) append_lanes(old, all);
  const size_t count = lane_count(inst.type);
  if (inst.op == Op::Extract) return Lanes(std::span<const Value>(all).subspan(inst.imm * count, count));
  if (inst.op == Op::Shuffle) {
    Lanes picked;
    for (size_t lane = 0; lane < count; ++lane) picked.push_back(all[inst.imm >> (8 * lane) & 0xFF]);
    return picked;
  }
  const size_t inserted = all.size() - count;
  for (size_t lane = 0; lane < inserted; ++lane) all[inst.imm * inserted + lane] = all[count + lane];
  all.resize(count);
  return all;
}

Value Scalarizer::pick(std::span<const Value> lanes, Value index) {
  Value result = lanes[0];
  for (size_t lane = 1; lane < lanes.size(); ++lane) {
    result = builder_.select(builder_.equals(index, lane), lanes[lane], result);
  }
  return result;
}

Lanes Scalarizer::insert_dynamic(InstId id) {
  Lanes lanes = lanes_of(id, 0);
  for (size_t lane = 0; lane < lanes.size(); ++lane) {
    lanes[lane] = builder_.select(builder_.equals(operand(id, 2), lane), operand(id, 1), lanes[lane]);
  }
  return lanes;
}

bool Scalarizer::is_split_access(InstId id, TypeId type) const {
  return is_composite(type) && !is_accessed_whole(module_.space_of(source_, source_.operand(id, 0)));
}

Lanes Scalarizer::lane_pointers(Value pointer) {
  const Type& shape = module_.types[builder_.pointee(pointer)];
  Lanes pointers;
  for (uint32_t row = 0; row < shape.rows; ++row) {
    const Value vector = shape.kind == TypeKind::Matrix ? builder_.access(pointer, row) : pointer;
    for (uint32_t column = 0; column < shape.columns; ++column) pointers.push_back(builder_.access(vector, column));
  }
  return pointers;
}

Lanes Scalarizer::load(InstId id) {
  Lanes lanes = lane_pointers(operand(id, 0));
  for (Value& lane : lanes) lane = builder_.load(lane);
  return lanes;
}

Value Scalarizer::store(InstId id) {
  const Lanes pointers = lane_pointers(operand(id, 0));
  const Lanes values = lanes_of(id, 1);
  for (size_t lane = 0; lane < values.size(); ++lane) builder_.store(pointers[lane], values[lane]);
  return {};
}

void scalarize(ir::Module& module) {
  module.is_scalarized = true;
  for (ir::Function& function : module.functions) {
    if (is_defined(function)) rebuild<Scalarizer>(module, function);
  }
}

}  // namespace sheen::opt
