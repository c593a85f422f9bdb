// DXIL allows a variable to be only a scalar, a long vector or an array of those, and a stage input or output to be
// indexed only by its row. This pass plans a form for each variable, and rebuilds the functions that need it.

#include <fmt/core.h>

#include <vector>

#include "dxil/passes/passes.h"
#include "dxil/stage_io.h"
#include "opt/cloner.h"
#include "opt/passes.h"

namespace sheen::dxil {
namespace {

using namespace opt;  // NOLINT(google-build-using-namespace): the vocabulary of every pass.
using ir::Space;

// How a variable of vectors or matrices is laid out. Each use asks for one, and the last in this list wins.
enum class Plan : uint8_t {
  Unused,
  ByComponent,  // One array for each component, so that an access needs no arithmetic.
  Interleaved,  // One array for all.
  Whole,        // As it is, since its address is passed on.
};

struct Root {
  Plan plan = Plan::Unused;
  uint32_t first_part = 0;  // The first of the globals that replace it, or a position in the pass's variables.
};

bool is_stage_memory(Space space) { return space == Space::Input || space == Space::Output; }

bool is_out_of_bounds(const ir::Module& module, TypeId composite, Value index) {
  const auto number = module.constants.as_integer(index);
  return number && static_cast<uint32_t>(*number) >= module.types.member_count(composite);
}

bool can_flatten(const Types& types, TypeId type) {
  const TypeId leaf = types.innermost(type);
  const bool is_flat = types[leaf].kind == TypeKind::Scalar && (leaf == type || leaf == types[type].element);
  return types[leaf].is_numeric() && !types[leaf].is_long_vector() && !is_flat;
}

// The type of each variable that replaces one, and how many there are.
std::pair<TypeId, uint32_t> parts_of(Types& types, TypeId type, Plan plan) {
  const TypeId leaf = types.innermost(type);
  const TypeId scalar = types.scalar(types[leaf].scalar);
  const uint32_t components = types[leaf].components();
  if (plan == Plan::Interleaved) return {types.array(scalar, types.flat_length(type) * components), 1};
  return {leaf == type ? scalar : types.array(scalar, types.flat_length(type)), components};
}

// Decides how each variable is laid out, from how it is used.
class Planner {
 public:
  Planner(ir::Module& module, const Body& body, std::vector<Root>& globals, std::vector<Root>& variables)
      : module_(module), body_(body), globals_(globals), variables_(variables) {}

  // Gives whether the body needs rewriting whatever the plans are.
  bool run() {
    bool has_odd_access = false;
    for (const Inst& inst : body_.insts) {
      if (inst.op == Op::Access) {
        has_odd_access |= note_access(inst);
      } else if (has_trait(inst.op, ir::kWrites) && !is_memory_operation(inst.op)) {
        // Such as a call, or TraceRay: what it points to must keep its type.
        for (const Value operand : body_.operands(inst)) {
          if (module_.types[module_.type_of(body_, operand)].kind == TypeKind::Pointer) raise(operand, Plan::Whole);
        }
      }
    }
    return has_odd_access;
  }

  bool touches_plain_memory() const { return touches_plain_memory_; }

 private:
  bool note_access(const Inst& access) {
    const Value base = body_.operands(access)[0];
    const Value index = body_.operands(access)[1];
    const TypeId composite = module_.types[module_.type_of(body_, base)].element;
    const bool picks_component = module_.types[composite].is_numeric() && !index.is_constant();
    raise(base, picks_component ? Plan::Interleaved : Plan::ByComponent);
    const bool picks_output = !index.is_constant() && module_.space_of(body_, base) == Space::Output;
    return picks_component || picks_output || is_out_of_bounds(module_, composite, index);
  }

  // Shared and constant memory keep their components together, for the wide loads that drivers make of them.
  void raise(Value pointer, Plan plan) {
    const Value whole = body_.root_of(pointer);
    const Space space = module_.space_of(body_, whole);
    if (!is_plain_memory(space) || whole.is_constant()) return;
    if (space == Space::Constant || space == Space::GroupShared) plan = std::max(plan, Plan::Interleaved);
    if (!can_flatten(module_.types, module_.types[module_.type_of(body_, whole)].element)) return;
    touches_plain_memory_ = true;
    if (whole.is_inst()) variables_.resize(body_.size());
    Root& root = whole.is_global() ? globals_[whole.global().index] : variables_[whole.inst().index];
    root.plan = std::max(root.plan, plan);
  }

  ir::Module& module_;
  const Body& body_;
  std::vector<Root>& globals_;
  std::vector<Root>& variables_;
  bool touches_plain_memory_ = false;
};

bool is_replaced(const Root& root) { return root.plan == Plan::ByComponent || root.plan == Plan::Interleaved; }

void append_scalars(ir::Module& module, Value constant, std::vector<Value>& scalars) {
  const TypeId type = module.constants[constant].type;
  if (module.types[type].kind == TypeKind::Scalar) return scalars.push_back(constant);
  for (uint32_t member = 0; member < module.types.member_count(type); ++member) {
    append_scalars(module, module.constants.member(constant, member), scalars);
  }
}

void replace_global(ir::Module& module, ir::GlobalId id, Root& root) {
  const ir::Global whole = module.globals[id];
  const auto [type, count] = parts_of(module.types, whole.type, root.plan);
  std::vector<Value> scalars;
  if (whole.initializer) append_scalars(module, whole.initializer, scalars);
  root.first_part = module.globals.size();
  for (uint32_t component = 0; component < count; ++component) {
    ir::Global part = whole;
    part.type = type;
    if (count > 1) part.name = module.context.arena.copy_text(fmt::format("{}.{}", whole.name, component));
    if (whole.initializer) {
      std::vector<Value> members;
      for (size_t at = component; at < scalars.size(); at += count) members.push_back(scalars[at]);
      part.initializer = module.types[type].is_aggregate() ? module.constants.composite(type, members) : members[0];
    }
    module.globals.add(part);
  }
}

class Flattener final : public Cloner {
 public:
  Flattener(Builder& builder, const Body& source, const std::vector<Root>& globals, std::vector<Root>& variables)
      : Cloner(builder, source, [&](InstId id) { return ir::is_memory_operation(source[id].op); }),
        types_(module_.types),
        global_roots_(globals),
        variable_roots_(variables) {}

 private:
  Value clone(InstId id) override {
    switch (source_[id].op) {
      case Op::Variable: return variable(id);
      case Op::Access: return access(id);
      case Op::Load:
      case Op::Store:
      case Op::Atomic:
      case Op::AtomicCompareExchange: return use(id);
      default: return copy(id);
    }
  }

  void carry(ir::Note note) override {
    const Root* root = note.kind == ir::Note::Kind::Home && note.value ? replacement_of(note.value) : nullptr;
    if (root == nullptr) return Cloner::carry(note);
    const Value whole = note.value;
    const TypeId leaf = types_.innermost(types_[module_.type_of(source_, whole)].element);
    const uint32_t count = root->plan == Plan::ByComponent ? types_[leaf].components() : 1;
    for (uint32_t part = 0; part < count; ++part) {
      if (count > 1) note.lane = static_cast<uint16_t>(part);
      note.value =
          whole.is_global() ? Value(ir::GlobalId(root->first_part + part)) : variables_[root->first_part + part];
      keep(note);
    }
  }

  // Null for a variable or global that stays as it is.
  const Root* replacement_of(Value whole) const {
    if (whole.is_inst() && variable_roots_.empty()) return nullptr;
    const Root& root = whole.is_global() ? global_roots_[whole.global().index] : variable_roots_[whole.inst().index];
    return is_replaced(root) ? &root : nullptr;
  }

  Value variable(InstId id) {
    if (replacement_of(id) == nullptr) return copy(id);
    Root& root = variable_roots_[id.index];
    const auto [type, count] = parts_of(types_, types_[source_[id].type].element, root.plan);
    root.first_part = static_cast<uint32_t>(variables_.size());
    for (uint32_t part = 0; part < count; ++part)
      variables_.push_back(builder_.variable(type, Symbol(source_[id].imm)));
    return variables_.back();
  }

  // A pointer out of bounds is an undefined constant. Of a replaced variable, only pointers to scalars mean anything.
  Value access(InstId id) {
    const Value base = operand(id, 0);
    const TypeId composite = types_[module_.type_of(source_, source_.operand(id, 0))].element;
    if (base.is_constant() || is_out_of_bounds(module_, composite, operand(id, 1))) {
      return module_.constants.undefined(source_[id].type);
    }
    const Root* root = replacement_of(source_.root_of(id));
    if (root == nullptr) return copy(id);
    if (types_[types_[source_[id].type].element].kind != TypeKind::Scalar) return base;
    return flat_pointer(module_.trace(source_, id), *root);
  }

  Value flat_pointer(const ir::PointerPath& path, const Root& root) {
    TypeId type = types_[module_.type_of(source_, path.root)].element;
    uint32_t part = 0;
    Value position;
    for (const Value old_index : path.indices) {
      const Value index = builder_.convert(map(old_index), Scalar::Uint32);
      const uint32_t length = types_.member_count(type);
      if (root.plan == Plan::ByComponent && types_[type].is_numeric()) {
        part = part * length + static_cast<uint32_t>(module_.constants[index].bits);
      } else if (position) {
        position = builder_.binary(Op::Add, builder_.binary(Op::Mul, position, builder_.uint(length)), index);
      } else {
        position = index;
      }
      type = types_.member(type, 0);
    }
    const Value array =
        path.root.is_global() ? Value(ir::GlobalId(root.first_part + part)) : variables_[root.first_part + part];
    return position ? builder_.access(array, position) : array;
  }

  Value use(InstId id) {
    const TypeId result = source_[id].type;
    if (operand(id, 0).is_constant()) return result == Types::kVoid ? Value() : module_.constants.zero(result);
    const Value pointer = source_.operand(id, 0);
    if (!is_stage_memory(module_.space_of(source_, pointer))) return copy(id);
    const StageSlot slot = locate_stage_slot(module_, source_, pointer);
    const bool is_target =
        module_.entries[slot.entry].interface_data.elements[slot.element].system_value == iface::SystemValue::Target;
    if (slot.dynamic_column < 0 && !is_target) return copy(id);
    const ir::PointerPath path = module_.trace(source_, pointer);
    return use_each(id, path.root, path.indices,
                    is_target ? nullptr : &path.indices[static_cast<size_t>(slot.dynamic_column)]);
  }

  // Repeats a load or store for each value that a varying index can have, and lets the index choose among them. That is
  // done for the index at `expanded`, or for every varying one if that is null.
  Value use_each(InstId id, Value pointer, std::span<const Value> indices, const Value* expanded) {
    const bool is_load = source_[id].op == Op::Load;
    if (indices.empty()) return is_load ? builder_.load(pointer) : copy(id, Values{pointer, operand(id, 1)});
    const Value index = map(indices[0]);
    const auto go_on = [&](Value step) {
      return use_each(id, builder_.access(pointer, step), indices.subspan(1), expanded);
    };
    if (index.is_constant() || (expanded != nullptr && expanded != indices.data())) return go_on(index);
    Value result;
    for (uint32_t member = 0; member < types_.member_count(builder_.pointee(pointer)); ++member) {
      const Value is_wanted = builder_.compare(Op::Eq, builder_.convert(index, Scalar::Uint32), builder_.uint(member));
      if (!is_load) builder_.begin_if(is_wanted);
      const Value value = go_on(builder_.uint(member));
      if (is_load) {
        result = result ? builder_.select(is_wanted, value, result) : value;
      } else {
        builder_.end();
      }
    }
    return result;
  }

  Types& types_;
  const std::vector<Root>& global_roots_;
  std::vector<Root>& variable_roots_;  // By instruction; empty if no variable has a plan.
  std::vector<Value> variables_;
};

}  // namespace

void flatten_memory(ir::Module& module) {
  std::vector<Root> globals(module.globals.size());
  std::vector<std::vector<Root>> variables(module.functions.size());
  struct Affected {
    ir::FunctionId id;
    bool may_leave_waste;  // The unread parts of a variable, or the value of a dropped store.
  };
  std::vector<Affected> affected;
  for (const ir::FunctionId id : module.function_ids()) {
    if (!is_defined(module[id])) continue;
    Planner planner(module, module[id].body, globals, variables[id.index]);
    const bool has_odd_access = planner.run();
    if (has_odd_access || planner.touches_plain_memory()) {
      affected.push_back({id, has_odd_access || !variables[id.index].empty()});
    }
  }
  for (uint32_t index = 0; index < globals.size(); ++index) {
    if (is_replaced(globals[index])) replace_global(module, ir::GlobalId(index), globals[index]);
  }
  for (const auto& [id, may_leave_waste] : affected) {
    rebuild<Flattener>(module, module[id], globals, variables[id.index]);
    if (may_leave_waste) remove_dead_code(module, module[id]);
  }
}

}  // namespace sheen::dxil
