// `S a[4]`, where S has `float x[3]` and `int y`, becomes `float a.x[4][3]` and `int a.y[4]`.

#include <algorithm>
#include <string>

#include "base/limits.h"
#include "ir/debug.h"
#include "opt/expand_copies.h"
#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

bool is_struct_under_arrays(const Types& types, TypeId type) {
  return types[types.innermost(type)].kind == TypeKind::Struct;
}

struct Leaf {
  TypeId type;  // Under the dimensions of all the arrays around it.
  bool is_precise;
};

// What the pass knows of types and globals, for all functions.
class Splits {
 public:
  explicit Splits(ir::Module& module) : module_(module), types_(module.types), first_leaves_(module.globals.size()) {}

  std::span<const Leaf> leaves(TypeId type) { return shape(type).leaves; }
  uint32_t leaves_before(TypeId type, uint32_t field) { return shape(type).field_starts[field]; }
  void check_size(TypeId type, SourceLoc loc) const {
    if (types_.leaf_count(type) <= limits::kFlatComponents) return;
    module_.context.diags.fatal(loc, "'{}' has more than {} members", types_.name(type), limits::kFlatComponents);
  }

  // The leaves of a global follow one another. None unless it was split.
  ir::GlobalId first_leaf(ir::GlobalId global) const {
    return global.index < first_leaves_.size() ? first_leaves_[global.index] : ir::GlobalId();
  }

  void split(ir::GlobalId id) {
    const ir::Global whole = module_.globals[id];

    first_leaves_[id.index] = ir::GlobalId(module_.globals.size());
    uint32_t position = 0;
    for (const Leaf& leaf : leaves(whole.type)) {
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
  struct Shape {
    std::vector<Leaf> leaves;
    std::vector<uint32_t> field_starts;
  };

  const Shape& shape(TypeId type) {
    if (type.index >= shapes_.size()) shapes_.resize(type.index + 1);
    if (!shapes_[type.index]) {
      auto made = std::make_unique<Shape>(make_shape(type));
      shapes_[type.index] = std::move(made);
    }
    return *shapes_[type.index];
  }

  Shape make_shape(TypeId id) {
    const Type& type = types_[id];
    Shape made;
    if (type.kind == TypeKind::Array) {
      for (const Leaf& leaf : leaves(type.element)) {
        made.leaves.push_back({types_.array(leaf.type, type.count), leaf.is_precise});
      }
    } else if (type.kind == TypeKind::Struct) {
      for (const iface::Field& field : types_.fields(id)) {
        made.field_starts.push_back(static_cast<uint32_t>(made.leaves.size()));
        for (const Leaf& leaf : leaves(field.type))
          made.leaves.push_back({leaf.type, leaf.is_precise || field.is_precise});
      }
    } else {
      made.leaves.push_back({id, false});
    }
    return made;
  }

  // The field that holds a leaf, which then counts from that field.
  uint32_t enter_field(TypeId type, uint32_t& leaf) {
    const std::vector<uint32_t>& starts = shape(type).field_starts;
    const auto field = static_cast<uint32_t>(std::upper_bound(starts.begin(), starts.end(), leaf) - starts.begin() - 1);
    leaf -= starts[field];
    return field;
  }

  std::string_view leaf_name(const ir::Global& whole, uint32_t leaf) {
    std::string name(whole.name);
    for (TypeId type = types_.innermost(whole.type); types_[type].kind == TypeKind::Struct;) {
      const iface::Field& field = types_.fields(type)[enter_field(type, leaf)];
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
      const uint32_t field = enter_field(type, leaf);
      return leaf_constant(module_.constants.member(whole, field), leaf);
    }
    Values elements;
    for (uint32_t i = 0; i < types_[type].count; ++i) {
      elements.push_back(leaf_constant(module_.constants.member(whole, i), leaf));
    }
    return module_.constants.composite(leaves(type)[leaf].type, elements);
  }

  ir::Module& module_;
  Types& types_;
  std::vector<std::unique_ptr<Shape>> shapes_;  // By type.
  std::vector<ir::GlobalId> first_leaves_;
};

// Calls `visit(root)` for each pointer to a struct that goes to something other than an Access or a Copy.
template <typename Visit>
void for_each_escape(ir::Module& module, const Body& body, Visit visit) {
  for (const Inst& inst : body.insts) {
    if (!has_trait(inst.op, ir::kWrites) || inst.op == Op::Copy || inst.op == Op::Store) continue;
    for (const Value operand : body.operands(inst)) {
      const Type& type = module.types[module.type_of(body, operand)];
      if (type.kind == TypeKind::Pointer && is_struct_under_arrays(module.types, type.element)) {
        visit(module.trace(body, operand).root);
      }
    }
  }
}

// By instruction: whether it makes, enters or copies memory that may be split.
std::vector<uint8_t> find_splittable(const Body& body) {
  std::vector<uint8_t> is_splittable(body.size());
  for (const InstId id : body.ids()) {
    const Op op = body[id].op;
    if (!is_memory_operation(op)) continue;
    const Value base = op == Op::Access ? body.operand(id, 0) : Value();
    is_splittable[id.index] = op == Op::Variable || op == Op::Copy || base.is_global() ||
                              (base.is_inst() && is_splittable[base.inst().index]);
  }
  return is_splittable;
}

class Splitter final : public Cloner {
 public:
  Splitter(Builder& builder, const Body& source, Splits& splits, std::span<const uint8_t> is_splittable)
      : Cloner(builder, source, [&](InstId id) { return is_splittable[id.index] != 0; }),
        splits_(splits),
        stays_whole_(source.size()),
        pointer_ids_(source.size()) {
    for_each_escape(module_, source, [&](Value root) {
      if (root.is_inst()) stays_whole_[root.inst().index] = true;
    });
  }

 private:
  using StepId = Id<struct StepTag>;
  using PointerId = Id<struct PointerTag>;

  // An array index that waits to be applied, until it is known to which leaf.
  struct Step {
    StepId previous;
    Value index;
  };
  // A real pointer, or one into a split variable that has not yet come to a leaf.
  struct Pointer {
    TypeId type;
    Value real;
    Value first_leaf;  // A variable or global; the others follow it.
    StepId steps;
  };

  static Value later_leaf(Value first, uint32_t offset) {
    if (first.is_inst()) return InstId(first.inst().index + offset);
    return ir::GlobalId(first.global().index + offset);
  }

  Pointer pointer(Value old) {
    if (old.is_inst() && pointer_ids_[old.inst().index]) return pointers_[pointer_ids_[old.inst().index].index];
    if (const ir::GlobalId first = old.is_global() ? splits_.first_leaf(old.global()) : ir::GlobalId()) {
      return {.type = module_.globals[old.global()].type, .first_leaf = first};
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
    if (module_.types[at.type].kind == TypeKind::Array) {
      steps_.push_back({at.steps, index});
      at.steps = StepId(static_cast<uint32_t>(steps_.size() - 1));
      at.type = module_.types[at.type].element;
      return at;
    }
    const auto field = static_cast<uint32_t>(module_.constants[index].bits);
    at.first_leaf = later_leaf(at.first_leaf, splits_.leaves_before(at.type, field));
    at.type = module_.types.fields(at.type)[field].type;
    if (!is_struct_under_arrays(module_.types, at.type)) at.real = apply(at.first_leaf, at.steps);
    return at;
  }

  Value split_variable(InstId id) {
    const Inst& inst = source_[id];
    const TypeId type = module_.types[inst.type].element;
    const bool stays_whole = stays_whole_[id.index] || (is_mirror(inst) && module_.context.target.keeps_mirrors_whole);
    if (stays_whole || !is_struct_under_arrays(module_.types, type)) return copy(id);
    splits_.check_size(type, inst.location.source);
    const InstId first(builder_.body().size());
    for (const Leaf& leaf : splits_.leaves(type)) {
      ir::Extras details = extras(inst);
      if (leaf.is_precise) details.flags |= ir::kPrecise;
      builder_.emit(Op::Variable, module_.types.pointer(leaf.type), {}, details);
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

  void copy_memory(const Pointer& destination, const Pointer& from) {
    if (destination.real && from.real) {
      copy_real(destination.real, from.real);
    } else if (!destination.real && !from.real) {
      for (uint32_t i = 0; i < splits_.leaves(from.type).size(); ++i) {
        const Value leaf = apply(later_leaf(destination.first_leaf, i), destination.steps);
        copy_real(leaf, apply(later_leaf(from.first_leaf, i), from.steps));
      }
    } else {
      for_each_member(builder_, from.type, [&](Value index) {
        const Pointer part = member(destination, index);
        copy_memory(part, member(from, index));
      });
    }
  }

  Value clone(InstId id) override {
    switch (source_[id].op) {
      case Op::Variable: return split_variable(id);
      case Op::Access: return define(id, member(pointer(source_.operand(id, 0)), operand(id, 1)));
      case Op::Copy: copy_memory(pointer(source_.operand(id, 0)), pointer(source_.operand(id, 1))); return {};
      default: return copy(id);
    }
  }

  void carry(ir::Note note) override {
    const Pointer home = note.kind == ir::Note::Kind::Home && note.value ? pointer(note.value) : Pointer();
    if (!home.first_leaf) return Cloner::carry(note);
    for (note.first = 0; note.first < splits_.leaves(home.type).size(); ++note.first) {
      note.value = later_leaf(home.first_leaf, note.first);
      keep(note);
    }
  }

  Splits& splits_;
  std::vector<bool> stays_whole_;
  std::vector<PointerId> pointer_ids_;
  std::vector<Pointer> pointers_;
  std::vector<Step> steps_;
};

bool splits_in(ir::Space space, const TargetInfo& target) {
  return space == ir::Space::Private || space == ir::Space::Constant || space == ir::Space::Input ||
         space == ir::Space::Output || (space == ir::Space::GroupShared && target.splits_group_shared);
}

}  // namespace

void split_structs(ir::Module& module) {
  Splits splits(module);
  std::vector<bool> is_split(module.globals.size());
  std::vector<ir::Function*> affected;
  for (ir::Function& function : module.functions) {
    if (!is_defined(function)) continue;
    bool has_structs = false;
    for (const Value operand : function.body.operand_pool) {
      if (!operand.is_global()) continue;
      const ir::Global& global = module.globals[operand.global()];
      if (splits_in(global.space, module.context.target) && is_struct_under_arrays(module.types, global.type)) {
        // The global that holds a constant initialiser has no place in the source.
        if (!is_split[operand.global().index]) splits.check_size(global.type, global.loc ? global.loc : function.loc);
        is_split[operand.global().index] = true;
        has_structs = true;
      }
    }
    const auto is_struct_variable = [&](const Inst& inst) {
      return inst.op == Op::Variable && is_struct_under_arrays(module.types, module.types[inst.type].element);
    };
    const std::span<const Inst> insts = function.body.insts;
    if (has_structs || std::any_of(insts.begin(), insts.end(), is_struct_variable)) affected.push_back(&function);
  }
  for (const ir::Function* function : affected) {
    for_each_escape(module, function->body, [&](Value root) {
      if (root.is_global()) is_split[root.global().index] = false;
    });
  }

  for (const ir::GlobalId id : module.globals.ids()) {
    if (is_split[id.index]) splits.split(id);
  }
  for (ir::Function* function : affected) rebuild<Splitter>(module, *function, splits, find_splittable(function->body));
}

}  // namespace sheen::opt
