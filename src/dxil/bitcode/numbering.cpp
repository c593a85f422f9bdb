#include "dxil/bitcode/numbering.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sheen::dxil::bc {

Numbering::Numbering(const Module& module, Variants variant)
    : module_(module),
      variant_(variant),
      type_numbers_(module.type_count(), kUnreached),
      value_numbers_(module.globals.size() + module.functions.size() + module.constant_count(), kUnreached),
      node_numbers_(module.node_count(), kUnreached) {
  first_slots_[static_cast<size_t>(ValueKind::Function)] = module.globals.size();
  first_slots_[static_cast<size_t>(ValueKind::Constant)] = module.globals.size() + module.functions.size();
  uint32_t index = 0;
  for (const Function& function : module.functions) {
    if (!function.body.empty()) reach(Value(ValueKind::Function, index));
    if (has_body(function)) reach(function.body);
    ++index;
  }
  for (uint32_t global = 0; global < module.globals.size(); ++global) {
    if (module.globals[global].linkage == Linkage::Appending) reach(Value(ValueKind::Global, global));
  }
  for (const NamedMetadata& named : module.named_metadata) {
    if ((named.variants & variant) == 0) continue;
    for (const NodeRef node : named.operands) reach(node);
  }
  reach_constant_operands();
  number_values();
  number_types();
  number_nodes();
}

bool Numbering::is_packed(const Constant& constant) const {
  if (constant.kind != ConstantKind::Aggregate) return false;
  const Type& type = module_[constant.type];
  if (type.kind != TypeKind::Array || !Module::is_basic(type.element)) return false;
  // LLVM 3.7 packs neither of these.
  if (type.element == Module::kI1 || type.element == Module::kHalf) return false;
  return std::ranges::all_of(constant.operands, [&](Value member) {
    if (!member.is(ValueKind::Constant)) return false;
    const ConstantKind kind = module_.constant(member).kind;
    return kind == ConstantKind::Integer || kind == ConstantKind::Real;
  });
}

void Numbering::reach(NodeRef root) {
  const auto mark = [&](NodeRef id) {
    if (id && std::exchange(node_numbers_[id.index], kWaitingNode) == kUnreached) unvisited_nodes_.push_back(id);
  };
  for (mark(root); !unvisited_nodes_.empty();) {
    const NodeRef id = unvisited_nodes_.back();
    const Node& node = module_[id];
    unvisited_nodes_.pop_back();
    if (node.kind == NodeKind::Value) reach(node.value);
    for (const NodeRef operand : node.operands) {
      mark(operand);
      has_later_operands_ |= operand && operand.index > id.index;
    }
  }
}

void Numbering::reach(const Body& body) {
  // A branch on each operand's kind could not be predicted. So all are listed, and only the module's are kept.
  PlainVector<Value> outer_values;
  outer_values.reserve(body.operand_pool.size());
  for (const Inst& inst : body.insts) {
    if (!is_written(inst)) continue;
    reach(inst.type);
    if (inst.attachment) reach(inst.attachment);
    Value* const first = outer_values.spare(inst.operand_count);
    Value* next = first;
    for (const Value operand : body.operands(inst)) {
      *next = operand;
      next += uint32_t{operand.is_of_module()};
    }
    outer_values.adopt(static_cast<size_t>(next - first));
  }
  for (const Value value : outer_values) value.is(ValueKind::Node) ? reach(NodeRef(value.index())) : reach(value);
  for (const ExtraAttachment& extra : body.extra_attachments) reach(extra.node);
  if (variant_ != kDebug) return;
  for (const DebugLocation& location : body.debug) {
    reach(location.scope);
    reach(location.inlined_at);
  }
}

void Numbering::reach_constant_operands() {
  while (!unvisited_values_.empty()) {
    const Value value = unvisited_values_.back();
    unvisited_values_.pop_back();
    reach(module_.type_of(value));
    if (value.is(ValueKind::Global)) {
      if (const Value initializer = module_.global(value).initializer) reach(initializer);
    } else if (value.is(ValueKind::Constant) && !is_packed(module_.constant(value))) {
      for (const Value operand : module_.constant(value).operands) reach(operand);
    }
  }
}

void Numbering::number_values() {
  const auto collect = [&](ValueKind kind, size_t count, std::vector<Value>& values) {
    values.reserve(count);
    for (uint32_t index = 0; index < count; ++index) {
      if (is_reached({kind, index})) values.emplace_back(kind, index);
    }
  };
  collect(ValueKind::Global, module_.globals.size(), globals);
  collect(ValueKind::Function, module_.functions.size(), functions);
  std::vector<Value> unsorted;
  collect(ValueKind::Constant, module_.constant_count(), unsorted);

  // The bitcode names a type once for each run of constants that have it, so scalars are sorted by type. The other
  // constants keep their order, in which operands come before their users.
  constexpr uint32_t kGroups = Module::kI64.index + 2;
  const auto group = [&](Value value) { return std::min(module_.constant(value).type.index, kGroups - 1); };
  std::array<uint32_t, kGroups + 1> starts{};
  for (const Value value : unsorted) ++starts[group(value) + 1];
  for (uint32_t i = 1; i < kGroups; ++i) starts[i] += starts[i - 1];
  constants.resize(unsorted.size());
  for (const Value value : unsorted) constants[starts[group(value)]++] = value;

  uint32_t next = 0;
  for (const auto* values : {&globals, &functions, &constants}) {
    for (const Value value : *values) value_numbers_[slot(value)] = next++;
  }
}

void Numbering::number_nodes() {
  nodes.reserve(module_.node_count());
  for (uint32_t node = 0; node < module_.node_count(); ++node) {
    if (node_numbers_[node] != kWaitingNode) continue;
    if (has_later_operands_) {
      number_after_operands(NodeRef(node));
    } else {
      node_numbers_[node] = static_cast<uint32_t>(nodes.size());
      nodes.emplace_back(node);
    }
  }
}

// Readers need a string before the nodes that name it, and some expect any operand first, unless it closes a circle.
void Numbering::number_after_operands(NodeRef root) {
  struct Visit {
    NodeRef node;
    uint32_t next_operand;
  };
  SmallVector<Visit> path;
  const auto enter = [&](NodeRef id) {
    if (!id || node_numbers_[id.index] != kWaitingNode) return;
    node_numbers_[id.index] = 0;
    path.push_back({id, 0});
  };
  for (enter(root); !path.empty();) {
    Visit& visit = path.back();
    if (const std::span<const NodeRef> operands = module_[visit.node].operands; visit.next_operand < operands.size()) {
      enter(operands[visit.next_operand++]);
      continue;
    }
    node_numbers_[visit.node.index] = static_cast<uint32_t>(nodes.size());
    nodes.push_back(visit.node);
    path.pop_back();
  }
}

// A type's parts are older than it, so one sweep down reaches them all.
void Numbering::number_types() {
  for (uint32_t index = module_.type_count(); index-- > 0;) {
    if (type_numbers_[index] == kUnreached) continue;
    const Type& type = module_[TypeRef(index)];
    if (type.element) reach(type.element);
    for (const TypeRef member : type.members) reach(member);
  }
  types.reserve(module_.type_count());
  for (uint32_t index = 0; index < module_.type_count(); ++index) {
    if (type_numbers_[index] == kUnreached) continue;
    type_numbers_[index] = static_cast<uint32_t>(types.size());
    types.emplace_back(index);
  }
}

}  // namespace sheen::dxil::bc
