#pragma once

// Appends instructions to a body, and shapes its blocks. A block comes into being only when an instruction needs
// it, so control that merely passes through leaves no empty block, and a phi stands only where values differ.

#include <array>
#include <initializer_list>
#include <span>
#include <vector>

#include "base/small_vector.h"
#include "dxil/bitcode/module.h"

namespace sheen::dxil::bc {

using Values = SmallVector<Value, 20>;

// A jump whose destination is not known yet, with the values that it carries.
struct Edge {
  uint32_t branch;  // The terminator, and which of its operands is the label.
  uint32_t operand;
  Value from;
  uint32_t first_value;
};
using Edges = SmallVector<Edge, 4>;

// Operands come in braces, which C++ evaluates in order, as it does not a call's arguments. Making an operand may add
// a constant or an instruction, and the output must not depend on the compiler that built Sheen.
using Pair = std::array<Value, 2>;

class Emitter {
 public:
  // A loop whose back edges are still to come.
  struct Header {
    Value label;
    Edge entry;
    Values phis;
  };

  Emitter(Module& module, Function& function);

  TypeRef type_of(Value value) const {
    if (value.is(ValueKind::Inst)) return body_[value].type;
    return value.is(kArrival) ? arrivals_[value.index()].type : module_.type_of(function_, value);
  }
  // The type itself, unless it is a vector.
  TypeRef component_of(TypeRef type) const {
    return Module::is_basic(type) || module_[type].kind != TypeKind::Vector ? type : module_[type].element;
  }
  bool is_vector(Value value) const { return component_of(type_of(value)) != type_of(value); }
  // The scalar type, or a vector of it that is as long as the value.
  TypeRef shaped_like(Value value, TypeRef scalar) {
    return is_vector(value) ? module_.vector(scalar, module_[type_of(value)].count) : scalar;
  }
  // A number, or a vector that has it in every component.
  Value filled(TypeRef type, uint64_t bits);

  // These apply to everything emitted from now on.
  void set_origin(uint32_t origin) { origin_ = origin; }
  void set_precise(bool precise) { is_precise_ = precise; }
  bool is_precise() const { return is_precise_; }

  Value emit(Inst inst, std::span<const Value> operands) {
    if (!is_open_) open_block();
    return append(inst, operands);
  }
  Value emit(Inst inst, std::initializer_list<Value> operands) {
    return emit(inst, std::span(operands.begin(), operands.size()));
  }
  Value binary(Binary op, Pair operands) {
    const TypeRef type = type_of(operands[0]);
    return emit({.opcode = Opcode::Binary, .mode = static_cast<uint8_t>(op), .flags = math_flags(type), .type = type},
                operands);
  }
  Value compare(Predicate predicate, Pair operands);
  // Of a condition and two values.
  Value select(const std::array<Value, 3>& operands) {
    return emit({.opcode = Opcode::Select, .type = type_of(operands[1])}, operands);
  }
  Value cast(Cast kind, Value value, TypeRef to);  // Nothing, if it has that type.
  Value extend(Value integer, TypeRef to, bool is_signed);
  Value field(Value aggregate, uint32_t index);
  Value extract_element(Pair vector_and_index) {
    return emit({.opcode = Opcode::ExtractElement, .type = component_of(type_of(vector_and_index[0]))},
                vector_and_index);
  }
  // Of a vector, a component and an index.
  Value insert_element(const std::array<Value, 3>& operands) {
    return emit({.opcode = Opcode::InsertElement, .type = type_of(operands[0])}, operands);
  }
  Value shuffle(Value vector, std::span<const uint32_t> picks);
  Value vector_of(std::span<const Value> components);
  // `head` is the function, and perhaps some first arguments.
  Value call(std::initializer_list<Value> head, std::span<const Value> arguments);
  Value allocate(TypeRef type);
  // The first index, zero, is implied.
  Value element_pointer(Value pointer, std::span<const Value> indices);
  Value load(Value pointer);
  void store(Pair pointer_and_value);
  void attach(Value inst, Attachment kind, NodeRef node);
  void attach(const Edge& edge, Attachment kind, NodeRef node) { attach({ValueKind::Inst, edge.branch}, kind, node); }
  // Saves an instruction from `remove_dead_instructions`.
  void keep(Value value) {
    if (value.is(ValueKind::Inst)) body_.kept.push_back(value.index());
  }
  // Once all is emitted: what holds a value that `arrive` gave. None if control only passed it on.
  Value settled(Value value) const { return value.is(kArrival) ? arrivals_[value.index()].phi : value; }
  uint32_t instruction_count() const { return static_cast<uint32_t>(body_.insts.size()); }
  NodeRef true_node() { return module_.md_tuple({module_.md_i32(1)}); }

  // ---- Control. After a terminator, `jump` and `end_block` do nothing until control arrives again.
  bool is_reachable() const { return is_open_ || !arriving_.empty(); }
  void jump(Edges& destination, std::span<const Value> values = {});
  // Emits a terminator in which each operand that is none is a label, and gives an edge without values for each.
  Edges fork(Opcode opcode, std::span<const Value> operands);
  void carry(Edge& edge, std::span<const Value> values);  // Sets the values that the edge carries.
  void end_block(Opcode opcode, std::span<const Value> operands = {});
  // Control now comes along these edges. Gives what stands for each of the `count` values that they carry.
  Values arrive(const Edges& edges, uint32_t count = 0);
  // Makes phis of the values that have just arrived, if any differ. Until then they can be passed on along another
  // edge without a block of their own.
  void settle();
  Header begin_loop(std::span<const Value> initial);
  // Joins the back edges into one, and completes the header's phis. Gives that edge, if there is any.
  Edges end_loop(const Header& header, const Edges& back_edges);

 private:
  // A value that differs among the edges that arrive. It becomes a phi only if an instruction needs a block there.
  static constexpr ValueKind kArrival = static_cast<ValueKind>(6);
  struct Arrival {
    TypeRef type;
    uint32_t position;
    Value phi;  // None until its block exists.
  };

  bool is_real(TypeRef type) const {
    type = component_of(type);
    return type == Module::kHalf || type == Module::kFloat || type == Module::kDouble;
  }
  uint8_t math_flags(TypeRef type) const { return is_real(type) && !is_precise_ ? kFastMath : 0; }
  Value resolve(Value value) const {
    return value.is(kArrival) && arrivals_[value.index()].phi ? arrivals_[value.index()].phi : value;
  }
  Value value_on(const Edge& edge, uint32_t position) const { return edge_values_[edge.first_value + position]; }
  Value append(Inst inst, std::span<const Value> operands, std::span<const Value> more_operands = {}) {
    inst.origin = origin_;
    inst.first_operand = static_cast<uint32_t>(body_.operand_pool.size());
    inst.operand_count = static_cast<uint32_t>(operands.size() + more_operands.size());
    Value* place = body_.operand_pool.spare(inst.operand_count);
    for (const Value operand : operands) *place++ = resolve(operand);
    for (const Value operand : more_operands) *place++ = resolve(operand);
    body_.operand_pool.adopt(inst.operand_count);
    body_.insts.push_back(inst);
    if (inst.is_terminator()) is_open_ = false;
    return {ValueKind::Inst, static_cast<uint32_t>(body_.insts.size() - 1)};
  }
  Edge append_jump();
  void start_block();
  void point(const Edge& edge, Value label) { body_.operands(body_.insts[edge.branch])[edge.operand] = label; }
  void open_block();
  bool reopen_last_block();
  void separate_parallel_edges();
  Edge single_jump(std::span<const Value> values);

  Module& module_;
  Function& function_;
  Body& body_;
  uint32_t origin_ = 0;
  bool is_precise_ = false;
  bool is_open_ = false;
  Value block_;                  // The label of the last block.
  uint32_t past_last_loop_ = 0;  // The instruction behind the last back edge.
  Edges arriving_;
  size_t first_arrival_ = 0;  // Those from here on belong to `arriving_`.
  PlainVector<Arrival> arrivals_;
  PlainVector<Value> edge_values_;
};

// Removes the instructions that have no effect and whose results nothing needs.
void remove_dead_instructions(const Module& module, Body& body);

}  // namespace sheen::dxil::bc
