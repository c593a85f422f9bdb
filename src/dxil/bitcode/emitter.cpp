#include "dxil/bitcode/emitter.h"

#include <algorithm>
#include <utility>

namespace sheen::dxil::bc {

Emitter::Emitter(Module& module, Function& function) : module_(module), function_(function), body_(function.body) {
  start_block();
}

Value Emitter::filled(TypeRef type, uint64_t bits) {
  const Value number = module_.number(component_of(type), bits);
  return component_of(type) == type ? number : module_.aggregate(type, Values(module_[type].count, number));
}

Value Emitter::compare(Predicate predicate, Pair operands) {
  const uint8_t flags = math_flags(type_of(operands[0]));
  return emit({.opcode = Opcode::Compare,
               .mode = static_cast<uint8_t>(predicate),
               .flags = flags,
               .type = shaped_like(operands[0], Module::kI1)},
              operands);
}

Value Emitter::cast(Cast kind, Value value, TypeRef to) {
  if (type_of(value) == to) return value;
  return emit({.opcode = Opcode::Cast, .mode = static_cast<uint8_t>(kind), .type = to}, {value});
}

// Extending what was just truncated becomes a mask or two shifts in the wide type. The narrow type may then go
// unused, and with it the device feature that it needs.
Value Emitter::extend(Value integer, TypeRef to, bool is_signed) {
  const bool is_truncation = integer.is(ValueKind::Inst) && body_[integer].opcode == Opcode::Cast &&
                             body_[integer].mode == static_cast<uint8_t>(Cast::Trunc);
  const Value wide = is_truncation ? body_.operands(body_[integer])[0] : integer;
  if (type_of(wide) != to || is_vector(wide)) return cast(is_signed ? Cast::SExt : Cast::ZExt, integer, to);
  const uint32_t bits = module_[type_of(integer)].count;
  if (!is_signed) return binary(Binary::And, {wide, module_.number(to, (uint64_t{1} << bits) - 1)});
  const Value spare = module_.number(to, module_[to].count - bits);
  return binary(Binary::AShr, {binary(Binary::Shl, {wide, spare}), spare});
}

Value Emitter::field(Value aggregate, uint32_t index) {
  return emit({.opcode = Opcode::ExtractValue, .type = module_.member(type_of(aggregate), index), .imm = index},
              {aggregate});
}

Value Emitter::shuffle(Value vector, std::span<const uint32_t> picks) {
  const auto length = static_cast<uint32_t>(picks.size());
  const TypeRef type = module_.vector(component_of(type_of(vector)), length);
  Values positions;
  for (const uint32_t pick : picks) positions.push_back(module_.i32(pick));
  return emit(
      {.opcode = Opcode::Shuffle, .type = type},
      {vector, module_.undefined(type_of(vector)), module_.aggregate(module_.vector(Module::kI32, length), positions)});
}

// The constants are there from the start, and the other components are inserted.
Value Emitter::vector_of(std::span<const Value> components) {
  const TypeRef component = type_of(components[0]);
  const TypeRef type = module_.vector(component, static_cast<uint32_t>(components.size()));
  const auto is_constant = [](Value value) { return value.is(ValueKind::Constant); };
  Values constants;
  for (const Value each : components) constants.push_back(is_constant(each) ? each : module_.undefined(component));
  Value whole =
      std::ranges::any_of(components, is_constant) ? module_.aggregate(type, constants) : module_.undefined(type);
  for (uint32_t at = 0; at < components.size(); ++at) {
    if (!is_constant(components[at])) whole = insert_element({whole, components[at], module_.i32(at)});
  }
  return whole;
}

Value Emitter::call(std::initializer_list<Value> head, std::span<const Value> arguments) {
  if (!is_open_) open_block();
  const TypeRef result = module_[module_.signature_of(*head.begin())].element;
  const Value value = append({.opcode = Opcode::Call, .type = result}, head, arguments);
  // DXIL may not mark a call on minimum precision as precise.
  const auto is_min_precision = [&](Value argument) {
    const TypeRef component = component_of(type_of(argument));
    return !module_.native_16bit && (component == Module::kHalf || component == Module::kI16);
  };
  if (is_precise_ && is_real(result) && std::ranges::none_of(arguments, is_min_precision))
    attach(value, Attachment::Precise, true_node());
  return value;
}

Value Emitter::allocate(TypeRef type) {
  return emit({.opcode = Opcode::Alloca, .type = module_.pointer(type), .imm = module_.alignment_of(type)},
              {module_.i32(1)});
}

Value Emitter::element_pointer(Value pointer, std::span<const Value> indices) {
  const Type base = module_[type_of(pointer)];
  TypeRef pointee = base.element;
  bool is_constant = pointer.is(ValueKind::Global);
  for (const Value index : indices) {
    const bool is_known = index.is(ValueKind::Constant);
    pointee = module_.member(pointee, is_known ? static_cast<uint32_t>(module_.constant(index).bits) : 0);
    is_constant &= is_known;
  }
  Values operands{pointer, module_.i32(0)};
  operands.append(indices);
  const TypeRef type = module_.pointer(pointee, base.count);
  if (is_constant) return module_.intern(Constant{ConstantKind::ElementPointer, type, 0, operands});
  return emit({.opcode = Opcode::ElementPointer, .mode = 1, .type = type}, operands);
}

Value Emitter::load(Value pointer) {
  const TypeRef type = module_[type_of(pointer)].element;
  return emit({.opcode = Opcode::Load, .type = type, .imm = module_.alignment_of(type)}, {pointer});
}

void Emitter::store(Pair pointer_and_value) {
  const uint32_t alignment = module_.alignment_of(type_of(pointer_and_value[1]));
  emit({.opcode = Opcode::Store, .type = Module::kVoid, .imm = alignment}, pointer_and_value);
}

void Emitter::attach(Value inst, Attachment kind, NodeRef node) {
  if (!inst.is(ValueKind::Inst) || body_[inst].attachment) return;
  body_[inst].attachment_kind = kind;
  body_[inst].attachment = node;
}

void Emitter::start_block() {
  const auto position = static_cast<uint32_t>(body_.label_blocks.size());
  body_.label_blocks.push_back(position);
  block_ = {ValueKind::Label, position};
  is_open_ = true;
}

Edge Emitter::append_jump() {
  const Value label;
  return {append({.opcode = Opcode::Branch, .type = Module::kVoid}, {&label, 1}).index(), 0, block_, 0};
}

void Emitter::carry(Edge& edge, std::span<const Value> values) {
  const Edge before = edge;
  edge.first_value = static_cast<uint32_t>(edge_values_.size());
  for (Value value : values) {
    value = resolve(value);
    edge_values_.push_back(value.is(kArrival) ? value_on(before, arrivals_[value.index()].position) : value);
  }
}

void Emitter::jump(Edges& destination, std::span<const Value> values) {
  if (is_open_) arriving_ = {append_jump()};
  for (Edge edge : arriving_) {
    carry(edge, values);
    destination.push_back(edge);
  }
  arriving_.clear();
}

Edges Emitter::fork(Opcode opcode, std::span<const Value> operands) {
  const uint32_t branch = emit({.opcode = opcode, .type = Module::kVoid}, operands).index();
  Edges edges;
  for (uint32_t at = 0; at < operands.size(); ++at) {
    if (!operands[at]) edges.push_back({branch, at, block_, 0});
  }
  return edges;
}

void Emitter::end_block(Opcode opcode, std::span<const Value> operands) {
  if (is_reachable()) emit({.opcode = opcode, .type = Module::kVoid}, operands);
}

Values Emitter::arrive(const Edges& edges, uint32_t count) {
  arriving_ = edges;
  first_arrival_ = arrivals_.size();
  Values values;
  for (uint32_t position = 0; position < count && !edges.empty(); ++position) {
    const Value first = value_on(edges[0], position);
    if (std::ranges::all_of(edges, [&](const Edge& edge) { return value_on(edge, position) == first; })) {
      values.push_back(first);
    } else {
      values.push_back({kArrival, static_cast<uint32_t>(arrivals_.size())});
      arrivals_.push_back({type_of(first), position, {}});
    }
  }
  return values;
}

void Emitter::settle() {
  if (!arriving_.empty() && first_arrival_ != arrivals_.size()) open_block();
}

// If the only edge that arrives is the jump that was just written, removes that jump and goes on in its block.
bool Emitter::reopen_last_block() {
  if (arriving_.size() != 1 || arriving_[0].branch + 1 != body_.insts.size()) return false;
  if (body_.insts.back().opcode != Opcode::Branch || body_.insts.back().operand_count != 1) return false;
  body_.insts.pop_back();
  is_open_ = true;
  return true;
}

// A phi tells edges apart only by their block, so of two from one block that carry different values, one needs a
// block of its own.
void Emitter::separate_parallel_edges() {
  const auto precedes = [](const Edge& a, const Edge& b) { return a.branch < b.branch; };
  if (!std::is_sorted(arriving_.begin(), arriving_.end(), precedes))
    std::stable_sort(arriving_.begin(), arriving_.end(), precedes);
  const auto new_arrivals = std::span(arrivals_).subspan(first_arrival_);
  Edge kept = arriving_[0];
  for (Edge& edge : std::span(arriving_).subspan(1)) {
    if (edge.branch != kept.branch) kept = edge;
    const bool differs = std::ranges::any_of(new_arrivals, [&](const Arrival& arrival) {
      return value_on(edge, arrival.position) != value_on(kept, arrival.position);
    });
    if (!differs) continue;
    start_block();
    point(edge, block_);
    const uint32_t first_value = edge.first_value;
    edge = append_jump();
    edge.first_value = first_value;
  }
}

void Emitter::open_block() {
  if (!reopen_last_block()) {
    if (!arriving_.empty() && first_arrival_ != arrivals_.size()) separate_parallel_edges();
    start_block();
    for (const Edge& edge : arriving_) point(edge, block_);
    for (Arrival& arrival : std::span(arrivals_).subspan(first_arrival_)) {
      Values incoming;
      for (const Edge& edge : arriving_) {
        incoming.push_back(value_on(edge, arrival.position));
        incoming.push_back(edge.from);
      }
      arrival.phi = append({.opcode = Opcode::Phi, .type = arrival.type}, incoming);
    }
  }
  arriving_.clear();
  first_arrival_ = arrivals_.size();
}

Edge Emitter::single_jump(std::span<const Value> values) {
  if (arriving_.size() > 1) open_block();
  Edges edges;
  jump(edges, values);
  return edges[0];
}

Emitter::Header Emitter::begin_loop(std::span<const Value> initial) {
  Header header{.entry = single_jump(initial)};
  start_block();
  header.label = block_;
  point(header.entry, block_);
  for (const Value value : initial) header.phis.push_back(append({.opcode = Opcode::Phi, .type = type_of(value)}, {}));
  return header;
}

Edges Emitter::end_loop(const Header& header, const Edges& back_edges) {
  const auto count = static_cast<uint32_t>(header.phis.size());
  Edges latch;
  if (!back_edges.empty()) {
    const Values next = arrive(back_edges, count);
    // Lanes that leave an inner loop one by one need a block behind it in which to meet again.
    if (back_edges[0].branch < past_last_loop_) open_block();
    latch.push_back(single_jump(next));
    point(latch[0], header.label);
    past_last_loop_ = static_cast<uint32_t>(body_.insts.size());
  }
  for (uint32_t position = 0; position < count; ++position) {
    Values incoming{value_on(header.entry, position), header.entry.from};
    for (const Edge& edge : latch) {
      incoming.push_back(value_on(edge, position));
      incoming.push_back(edge.from);
    }
    body_.set_operands(body_[header.phis[position]], incoming);
  }
  return latch;
}

namespace {

bool has_effect(const Module& module, const Body& body, const Inst& inst) {
  if (inst.opcode == Opcode::Call) {
    return (module.function(body.operands(inst)[0]).attributes & (kReadNone | kReadOnly)) == 0;
  }
  return inst.is_terminator() || inst.is_any_of<Opcode::Store, Opcode::AtomicRmw, Opcode::CompareExchange>();
}

}  // namespace

// Operands come before their users, so one walk backwards finds nearly all that is needed. The exceptions are the
// values that a loop's phis take from its end, which a work list follows.
void remove_dead_instructions(const Module& module, Body& body) {
  std::vector<uint8_t> liveness(body.insts.size());
  const std::span<uint8_t> is_live = liveness;
  for (const uint32_t at : body.kept) is_live[at] = 1;
  PlainVector<uint32_t> unused, work;
  for (auto at = static_cast<uint32_t>(body.insts.size()); at-- > 0;) {
    const Inst& inst = body.insts[at];
    if (is_live[at] == 0 && !has_effect(module, body, inst)) {
      unused.push_back(at);
      continue;
    }
    is_live[at] = 1;
    if (inst.opcode != Opcode::Phi) {
      // Any other kind of value marks this instruction again, which needs no branch.
      for (const Value operand : body.operands(inst)) is_live[operand.is(ValueKind::Inst) ? operand.index() : at] = 1;
      continue;
    }
    for (work.push_back(at); !work.empty();) {
      const Inst& user = body.insts[work.back()];
      work.pop_back();
      for (const Value operand : body.operands(user)) {
        if (!operand.is(ValueKind::Inst) || std::exchange(is_live[operand.index()], 1) != 0) continue;
        if (operand.index() > at) work.push_back(operand.index());
      }
    }
  }
  for (const uint32_t at : unused) {
    if (is_live[at] == 0) body.insts[at] = {.type = Module::kVoid};
  }
}

}  // namespace sheen::dxil::bc
