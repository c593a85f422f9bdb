#pragma once

// Which parts of a module one variant reaches, and the number that each has in its bitcode.

#include <array>
#include <cstdint>
#include <vector>

#include "dxil/bitcode/module.h"

namespace sheen::dxil::bc {

class Numbering {
 public:
  Numbering(const Module& module, Variants variant);

  uint32_t operator[](TypeRef type) const { return type_numbers_[type.index]; }
  uint32_t operator[](NodeRef node) const { return node_numbers_[node.index]; }
  // Of a constant, global or function.
  uint32_t operator[](Value value) const { return value_numbers_[slot(value)]; }
  const uint32_t* of_kind(ValueKind kind) const { return value_numbers_.data() + slot({kind, 0}); }  // By index.
  // Zero for null, else one more than the node's number.
  uint32_t optional(NodeRef node) const { return node ? (*this)[node] + 1 : 0; }

  uint32_t value_count() const { return static_cast<uint32_t>(globals.size() + functions.size() + constants.size()); }
  bool has_body(const Function& function) const { return variant_ != kReflection && !function.body.empty(); }
  bool is_written(const Inst& inst) const {
    return !inst.is_any_of<Opcode::Removed, Opcode::DebugCall>() ||
           (inst.opcode == Opcode::DebugCall && variant_ == kDebug);
  }
  // Whether an aggregate is written as an array of plain numbers, which then need no constants of their own.
  bool is_packed(const Constant& constant) const;

  // In the order of their numbers.
  std::vector<TypeRef> types;
  std::vector<Value> globals;
  std::vector<Value> functions;
  std::vector<Value> constants;
  std::vector<NodeRef> nodes;

 private:
  static constexpr uint32_t kUnreached = UINT32_MAX;
  static constexpr uint32_t kWaitingNode = UINT32_MAX - 1;  // Reached, and not yet on its way to a number.

  size_t slot(Value value) const { return first_slots_[static_cast<size_t>(value.kind())] + value.index(); }
  bool is_reached(Value value) const { return (*this)[value] != kUnreached; }
  void reach(TypeRef type) { type_numbers_[type.index] = 0; }
  void reach(Value value) {
    uint32_t& number = value_numbers_[slot(value)];
    if (number == kUnreached) unvisited_values_.push_back(value);
    number = 0;
  }
  void reach(NodeRef root);
  void reach(const Body& body);
  void reach_constant_operands();
  void number_values();
  void number_types();
  void number_nodes();
  void number_after_operands(NodeRef root);

  const Module& module_;
  Variants variant_;
  std::array<size_t, kValueKindCount> first_slots_{};  // By ValueKind: where `value_numbers_` has those of that kind.
  std::vector<uint32_t> type_numbers_;
  std::vector<uint32_t> value_numbers_;
  std::vector<uint32_t> node_numbers_;
  PlainVector<Value> unvisited_values_;
  PlainVector<NodeRef> unvisited_nodes_;
  bool has_later_operands_ = false;  // Whether any node refers to a younger one.
};

}  // namespace sheen::dxil::bc
