// `S a[4]`, where S has `float x[3]` and `int y`, becomes `float a.x[4][3]` and `int a.y[4]`. A variable's leaf that
// nothing reads is left out, with all that would be stored or copied there.

#include <algorithm>
#include <string>

#include "base/limits.h"
#include "opt/expand_copies.h"
#include "opt/passes.h"
#include "opt/struct_uses.h"

namespace sheen::opt {

namespace {

void check_size(const ir::Module& module, TypeId type, SourceLoc loc) {
  if (module.types.leaf_count(type) <= limits::kFlatComponents) return;
  module.context.diags.fatal(loc, "'{}' has more than {} members", module.types.name(type), limits::kFlatComponents);
}

// Globals are split once, for all functions.
class SplitGlobals {
 public:
  SplitGlobals(ir::Module& module, StructLeaves& leaves)
      : module_(module), types_(module.types), leaves_(leaves), first_leaves_(module.globals.size()) {}

  // The leaves of a global follow one another. None unless it was split.
  ir::GlobalId first_leaf(ir::GlobalId global) const {
    return global.index < first_leaves_.size() ? first_leaves_[global.index] : ir::GlobalId();
  }

  void split(ir::GlobalId id) {
    const ir::Global whole = module_.globals[id];

    first_leaves_[id.index] = ir::GlobalId(module_.globals.size());
    uint32_t position = 0;
    for (const Leaf& leaf : leaves_.of(whole.type)) {
      ir::Global part = whole;
      part.name = leaf_name(whole, position);
      part.type = leaf.type;
      part.is_precise |= leaf.is_precise;
      if (whole.initializer) part.initializer = leaf_constant(whole.initializer, position);
      if (whole.space == ir::Space::Input || whole.space == ir::Space::Output) part.element += position;
      module_.globals.add(part);
      ++position;
    }
  }

 private:
  std::string_view leaf_name(const ir::Global& whole, uint32_t leaf) {
    std::string name(whole.name);
    for (TypeId type = types_.innermost(whole.type); types_[type].kind == TypeKind::Struct;) {
      const iface::Field& field = types_.fields(type)[leaves_.enter_field(type, leaf)];
      name.append(".").append(field.name);
      type = types_.innermost(field.type);
    }
    Symbols& symbols = module_.context.symbols;
    return symbols[symbols.intern(name)];
  }

  Value leaf_constant(Value whole, uint32_t leaf) {
    const TypeId type = module_.constants[whole].type;
    if (!is_struct_under_arrays(types_, type)) return whole;
    if (types_[type].kind == TypeKind::Struct) {
      const uint32_t field = leaves_.enter_field(type, leaf);
      return leaf_constant(module_.constants.member(whole, field), leaf);
    }
    Values elements;
    for (uint32_t i = 0; i < types_[type].count; ++i) {
      elements.push_back(leaf_constant(module_.constants.member(whole, i), leaf));
    }
    return module_.constants.composite(leaves_.of(type)[leaf].type, elements);
  }

  ir::Module& module_;
  Types& types_;
  StructLeaves& leaves_;
  std::vector<ir::GlobalId> first_leaves_;
};

class Splitter final : public Cloner {
 public:
  Splitter(Builder& builder, const Body& source, StructLeaves& leaves, const SplitGlobals& globals,
           const StructUses& uses)
      : Cloner(builder, source, [&](InstId id) { return uses.concerns(id); }),
        leaves_(leaves),
        globals_(globals),
        uses_(uses),
        stays_whole_(source.size()),
        pointer_ids_(source.size()) {
    for (const Value root : uses.kept_whole()) {
      if (root.is_inst()) stays_whole_[root.inst().index] = true;
    }
  }

 private:
  using StepId = Id<struct StepTag>;
  using PointerId = Id<struct PointerTag>;

  // An array index that waits to be applied, until it is known to which leaf.
  struct Step {
    StepId previous;
    Value index;
  };
  // A real pointer, or one into something split that has not yet come to a leaf, or has come to one that is left out.
  struct Pointer {
    TypeId type;
    Value real;
    ir::GlobalId global;      // The first leaf of the global that it leads into, if any.
    uint32_t first_leaf = 0;  // Counted from that, or else among `variables_`.
    StepId steps;
  };

  // None if it is left out.
  Value leaf_of(const Pointer& at, uint32_t offset) const {
    return at.global ? ir::GlobalId(at.global.index + at.first_leaf + offset) : variables_[at.first_leaf + offset];
  }

  bool is_left_out(const Pointer& at) const {
    if (at.real || at.global) return false;
    const auto leaves = std::span(variables_).subspan(at.first_leaf, module_.types.leaf_count(at.type));
    return std::ranges::all_of(leaves, [](Value leaf) { return !leaf; });
  }

  Pointer pointer(Value old) {
    if (old.is_inst() && pointer_ids_[old.inst().index]) return pointers_[pointer_ids_[old.inst().index].index];
    if (const ir::GlobalId first = old.is_global() ? globals_.first_leaf(old.global()) : ir::GlobalId()) {
      return {.type = module_.globals[old.global()].type, .global = first};
    }
    return {.type = builder_.pointee(map(old)), .real = map(old)};
  }

  Value define(InstId id, const Pointer& defined) {
    if (defined.real) return defined.real;
    pointer_ids_[id.index] = PointerId(static_cast<uint32_t>(pointers_.size()));
    pointers_.push_back(defined);
    return {};
  }

  Value apply(Value leaf, StepId step) {
    return step ? builder_.access(apply(leaf, steps_[step.index].previous), steps_[step.index].index) : leaf;
  }

  Pointer member(Pointer at, Value index) {
    if (at.real) {
      const Value real = builder_.access(at.real, index);
      return {.type = builder_.pointee(real), .real = real};
    }
    if (module_.types[at.type].kind != TypeKind::Struct) {
      steps_.push_back({at.steps, index});
      at.steps = StepId(static_cast<uint32_t>(steps_.size() - 1));
      at.type = module_.types.member(at.type, 0);
      return at;
    }
    const auto field = static_cast<uint32_t>(module_.constants[index].bits);
    at.first_leaf += leaves_.count_before(at.type, field);
    at.type = module_.types.fields(at.type)[field].type;
    if (!is_struct_under_arrays(module_.types, at.type) && leaf_of(at, 0)) at.real = apply(leaf_of(at, 0), at.steps);
    return at;
  }

  Value split_variable(InstId id) {
    const Inst& inst = source_[id];
    const TypeId type = module_.types[inst.type].element;
    if (stays_whole_[id.index] || !is_struct_under_arrays(module_.types, type)) return copy(id);
    check_size(module_, type, inst.location.source);
    const auto first = static_cast<uint32_t>(variables_.size());
    const std::span<const Leaf> leaves = leaves_.of(type);
    const std::span<const uint8_t> is_read = uses_.read_leaves(id);
    variables_.resize(first + leaves.size());
    for (size_t leaf = 0; leaf < leaves.size(); ++leaf) {
      if (is_read[leaf] == 0) continue;
      ir::Extras details = extras(inst);
      if (leaves[leaf].is_precise) details.flags |= ir::kPrecise;
      variables_[first + leaf] = builder_.emit(Op::Variable, module_.types.pointer(leaves[leaf].type), {}, details);
    }
    return define(id, {.type = type, .first_leaf = first});
  }

  void copy_real(Value destination, Value from) {
    if (module_.types[builder_.pointee(from)].is_aggregate()) {
      builder_.copy(destination, from);
    } else {
      builder_.store(destination, builder_.load(from));
    }
  }

  // Where a leaf of the destination is kept, so is that of the source.
  void copy_memory(const Pointer& destination, const Pointer& from) {
    if (destination.real && from.real) {
      copy_real(destination.real, from.real);
    } else if (!destination.real && !from.real) {
      for (uint32_t i = 0, count = module_.types.leaf_count(from.type); i < count; ++i) {
        if (!leaf_of(destination, i)) continue;
        const Value leaf = apply(leaf_of(destination, i), destination.steps);
        copy_real(leaf, apply(leaf_of(from, i), from.steps));
      }
    } else if (!is_left_out(destination)) {
      for_each_member(builder_, from.type, [&](Value index) {
        const Pointer part = member(destination, index);
        if (!is_left_out(part)) copy_memory(part, member(from, index));
      });
    }
  }

  Value clone(InstId id) override {
    switch (source_[id].op) {
      case Op::Variable: return split_variable(id);
      case Op::Access: return define(id, member(pointer(source_.operand(id, 0)), operand(id, 1)));
      case Op::Copy: copy_memory(pointer(source_.operand(id, 0)), pointer(source_.operand(id, 1))); return {};
      case Op::Store: return operand(id, 0) ? copy(id) : Value();
      default: return copy(id);
    }
  }

  void carry(ir::Note note) override {
    if (note.kind != ir::Note::Kind::Home || !note.value) return Cloner::carry(note);
    const Pointer home = pointer(note.value);
    if (home.real) return Cloner::carry(note);
    for (note.first = 0; note.first < module_.types.leaf_count(home.type); ++note.first) {
      note.value = leaf_of(home, note.first);
      if (note.value) keep(note);
    }
  }

  StructLeaves& leaves_;
  const SplitGlobals& globals_;
  const StructUses& uses_;
  std::vector<bool> stays_whole_;
  std::vector<PointerId> pointer_ids_;
  PlainVector<Pointer> pointers_;
  PlainVector<Step> steps_;
  PlainVector<Value> variables_;  // What stands for each leaf of each variable that is split.
};

bool splits_in(ir::Space space, const TargetInfo& target) {
  return space == ir::Space::Private || space == ir::Space::Constant || space == ir::Space::Input ||
         space == ir::Space::Output || (space == ir::Space::GroupShared && target.splits_group_shared);
}

}  // namespace

void split_structs(ir::Module& module) {
  struct User {
    ir::Function& function;
    StructUses uses;
  };
  StructLeaves leaves(module.types);
  std::vector<bool> is_split(module.globals.size());
  std::vector<User> users;
  for (ir::Function& function : module.functions) {
    if (!is_defined(function)) continue;
    StructUses uses(module, function.body, leaves);
    bool has_work = uses.has_variables();
    for (const ir::GlobalId id : uses.globals()) {
      const ir::Global& global = module.globals[id];
      if (!splits_in(global.space, module.context.target)) continue;
      // The global that holds a constant initialiser has no place in the source.
      check_size(module, global.type, global.loc ? global.loc : function.loc);
      is_split[id.index] = has_work = true;
    }
    if (has_work) users.push_back({function, std::move(uses)});
  }
  for (const User& user : users) {
    for (const Value root : user.uses.kept_whole()) {
      if (root.is_global()) is_split[root.global().index] = false;
    }
  }

  SplitGlobals globals(module, leaves);
  for (const ir::GlobalId id : module.globals.ids()) {
    if (is_split[id.index]) globals.split(id);
  }
  for (const User& user : users) rebuild<Splitter>(module, user.function, leaves, globals, user.uses);
}

}  // namespace sheen::opt
