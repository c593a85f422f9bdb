// An `out` or `inout` argument is copied in and out. Where other threads see it, copying all of it back would undo
// what they stored meanwhile. So once calls are inlined, each such argument becomes one of two things:
//
//   a reference    The function works on the memory itself.
//   a marked copy  Each store to the copy also sets a mark, and only what is marked goes back.
//
// A marked copy keeps the language's meaning when the function reaches the same memory by another name, and as a
// rule its marks fold away. A reference spares copying arrays, and lets threads talk through the argument.

#include <algorithm>

#include "ir/debug.h"
#include "opt/expand_copies.h"
#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// More cells than this are not worth keeping in registers during a call.
constexpr uint64_t kMaxCopiedCells = 16;

bool is_write_back(const Inst& inst) { return inst.op == Op::Copy && (inst.flags & ir::kWriteBack) != 0; }

struct SharedArgument {
  InstId copy;  // The Variable that the function was given.
  InstId copy_in;
  InstId write_back;
  PlaceId target;   // In shared memory, or in the copy that a calling function was given.
  ir::Space space;  // Of the shared memory.
  bool is_reference = false;
  bool is_read = false;
  std::vector<TypeId> split_cells;  // Vectors and matrices of these types have a mark for each component.
};

class SharedArguments {
 public:
  SharedArguments(ir::Module& module, const Body& body)
      : module_(module), body_(body), nesting_(body), places_(module, body), owners_(body.size(), kNoOwner) {
    // Backwards, so that a function's argument is found before those that it passes on.
    for (uint32_t at = body.size(); at-- > 0;) {
      if (is_write_back(body[InstId(at)])) add_if_shared(InstId(at));
    }
    for (SharedArgument& argument : arguments_) {
      if (!decide(argument)) argument.write_back = {};
    }
  }

  // The argument whose variable, copy in or write-back this is; or null.
  const SharedArgument* of(InstId id) const {
    const SharedArgument* argument = owner(id);
    return argument && argument->write_back ? argument : nullptr;
  }

 private:
  static constexpr uint32_t kNoOwner = UINT32_MAX;

  // The accesses to some memory during a call.
  struct Span {
    uint32_t first_write = UINT32_MAX;
    uint32_t last_access = 0;
    bool may_be_seen_by(const Span& other) const { return first_write < other.last_access; }
  };

  const SharedArgument* owner(Value value) const {
    const uint32_t position = value.is_inst() ? owners_[value.inst().index] : kNoOwner;
    return position == kNoOwner ? nullptr : &arguments_[position];
  }
  const SharedArgument* holder(PlaceId place) const { return owner(places_[place].base); }

  void add_if_shared(InstId write_back) {
    const Value target = body_.operand(write_back, 0);
    const SharedArgument* outer = holder(places_.of(target));
    const ir::Space space = outer ? outer->space : module_.space_of(body_, target);
    if (!is_shared(space)) return;
    const InstId copy = body_.operand(write_back, 1).inst();
    const InstId next(copy.index + 1);
    const bool is_copied_in =
        body_[next].op == Op::Copy && body_.operand(next, 0) == copy && body_.operand(next, 1) == target;
    for (const InstId id : {copy, is_copied_in ? next : copy, write_back})
      owners_[id.index] = static_cast<uint32_t>(arguments_.size());
    arguments_.push_back({copy, is_copied_in ? next : InstId(), write_back, places_.of(target), space});
  }

  bool leads_to(PlaceId place, const SharedArgument& argument) const {
    const SharedArgument* each = holder(place);
    while (each && each != &argument) each = holder(each->target);
    return each != nullptr;
  }

  bool may_be_one_buffer(Value a, Value b) const {
    const ir::Space space = module_.space_of(body_, a);
    if (!a.is_inst() || !b.is_inst() || space != module_.space_of(body_, b)) return false;
    if (space != ir::Space::WritableBuffer) return space == ir::Space::Address || space == ir::Space::WritableRecord;
    const Inst* first = body_.match(body_.operand(a.inst(), 0), Op::Handle);
    const Inst* second = body_.match(body_.operand(b.inst(), 0), Op::Handle);
    return !first || !second || first->imm == second->imm;
  }

  // Whether the two would overlap if no argument were copied.
  bool may_alias(PlaceId a, PlaceId b) const {
    while (places_[a].root != places_[b].root) {
      const SharedArgument* first = holder(a);
      const SharedArgument* second = holder(b);
      if (!first && !second) return may_be_one_buffer(places_[a].base, places_[b].base);
      if (first && (!second || first->copy.index > second->copy.index)) {
        a = first->target;
      } else {
        b = second->target;
      }
    }
    return places_.may_overlap(a, b);
  }

  void note_split_cell(SharedArgument& argument, PlaceId stored) const {
    // What a callee is given may itself be part of a vector.
    for (; stored != argument.target; stored = holder(stored)->target) {
      const PlaceId cell = places_[stored].cell;
      if (cell && cell != stored && std::ranges::count(argument.split_cells, places_[cell].type) == 0)
        argument.split_cells.push_back(places_[cell].type);
    }
  }

  // Says whether the argument can be anything but a plain copy.
  bool decide(SharedArgument& argument) const {
    Span own;
    Span others;
    bool is_indexed = false;
    bool has_barrier = false;
    bool must_be_shared = false;
    for (const InstId id : IdRange<InstId>{argument.copy.index + 1, argument.write_back.index}) {
      const Op op = body_[id].op;
      has_barrier |= has_trait(op, ir::kBarrier);
      if (owner(id) || !has_trait(op, ir::kReads | ir::kWrites)) continue;
      for (uint32_t position = 0; position < body_[id].operand_count; ++position) {
        const PlaceId place = places_.of(body_.operand(id, position));
        const bool is_own = place && leads_to(place, argument);
        if (!is_own && (!place || !may_alias(place, argument.target))) continue;
        Span& span = is_own ? own : others;
        span.last_access = nesting_.horizon(argument.copy, id);
        if (may_write(op, position)) span.first_write = std::min(span.first_write, id.index);
        if (!is_own) continue;
        const bool synchronizes =
            op == Op::Atomic || op == Op::AtomicCompareExchange || op == Op::DispatchMesh || op == Op::Inline;
        if (!synchronizes && !is_memory_operation(op)) return false;  // A real call needs private memory.
        must_be_shared |= synchronizes;
        argument.is_read |= !may_write(op, position);
        if (may_write(op, position)) note_split_cell(argument, place);
        for (PlaceId part = place; part != argument.target; part = holder(part)->target)
          is_indexed |= places_[part].is_dynamic;
      }
    }

    // Outputs cannot be read, and a primitive's indices are written all at once.
    const bool is_output = argument.space == ir::Space::Output || argument.space == ir::Space::MeshIndices;
    argument.is_read |= !is_output && keeps_values(module_);  // By a debugger.
    const bool gathers_indices = argument.space == ir::Space::MeshIndices && !argument.split_cells.empty();
    if (gathers_indices) argument.split_cells.clear();
    if (gathers_indices || (is_output && argument.is_read)) return true;

    const bool is_large = is_indexed || cell_count(module_.types, places_[argument.target].type) > kMaxCopiedCells;
    const bool copy_shows = own.may_be_seen_by(others) || others.may_be_seen_by(own);
    argument.is_reference = must_be_shared || (copy_shows ? is_indexed && has_barrier : is_large || has_barrier);
    return true;
  }

  ir::Module& module_;
  const Body& body_;
  Nesting nesting_;
  Places places_;
  std::vector<uint32_t> owners_;  // By instruction: a position among the arguments.
  std::vector<SharedArgument> arguments_;
};

class ArgumentSharer final : public Cloner {
 public:
  ArgumentSharer(Builder& builder, const Body& source, const SharedArguments& arguments)
      : Cloner(builder, source), arguments_(arguments) {}

 private:
  Value clone(InstId id) override {
    const SharedArgument* argument = arguments_.of(id);
    if (!argument) {
      if (source_[id].op == Op::Store || source_[id].op == Op::Copy) mark_stored(operand(id, 0));
      return copy(id);
    }
    if (argument->is_reference) return id == argument->copy ? operand(argument->write_back, 0) : Value();
    if (id == argument->copy_in) return argument->is_read ? copy(id) : Value();
    if (id == argument->write_back) {
      write_back(operand(id, 0), operand(id, 1), marks_of(operand(id, 1)));
      return {};
    }
    const Value variable = copy(id);
    marked_copies_.push_back(variable.inst().index);
    set_marks(builder_.variable(marks_type(builder_.pointee(variable), *argument)), false);
    return variable;
  }

  // The marks are the next variable.
  static Value marks_of(Value variable) { return InstId(variable.inst().index + 1); }

  TypeId marks_type(TypeId type, const SharedArgument& argument) {
    Types& types = module_.types;
    if (types[type].kind == TypeKind::Array) {
      const TypeId element = marks_type(types[type].element, argument);
      return types.array(element, types[type].count);
    }
    if (types[type].kind != TypeKind::Struct)
      return std::ranges::count(argument.split_cells, type) != 0 ? types.with_scalar(type, Scalar::Bool) : Types::kBool;
    const std::span<const iface::Field> fields = types.fields(type);
    const std::span<iface::Field> marks = module_.context.arena.make_array<iface::Field>(fields.size());
    for (size_t i = 0; i < fields.size(); ++i)
      marks[i] = {.name = fields[i].name, .type = marks_type(fields[i].type, argument)};
    return types.add_struct({.name = "marks", .fields = marks});
  }

  void set_marks(Value marks, bool is_stored) {
    const TypeId type = builder_.pointee(marks);
    if (!module_.types[type].is_aggregate())
      return builder_.store(marks, module_.constants.integer(type, is_stored ? 1 : 0));
    for_each_member(builder_, type, [&](Value index) { set_marks(builder_.access(marks, index), is_stored); });
  }

  void mark_stored(Value pointer) {
    const ir::PointerPath path = module_.trace(builder_.body(), pointer);
    if (!path.root.is_inst() || !std::ranges::binary_search(marked_copies_, path.root.inst().index)) return;
    Value marks = marks_of(path.root);
    for (const Value index : path.indices) marks = builder_.access(marks, index);
    set_marks(marks, true);
  }

  void write_back(Value target, Value copy, Value marks) {
    if (builder_.pointee(marks) != Types::kBool) {
      for_each_member(builder_, builder_.pointee(marks), [&](Value index) {
        const Value target_member = builder_.access(target, index);
        const Value copy_member = builder_.access(copy, index);
        write_back(target_member, copy_member, builder_.access(marks, index));
      });
      return;
    }
    builder_.begin_if(builder_.load(marks));
    builder_.store(target, builder_.load(copy));
    mark_stored(target);
    builder_.end();
  }

  const SharedArguments& arguments_;
  std::vector<uint32_t> marked_copies_;  // Positions in the new body.
};

}  // namespace

bool share_arguments(ir::Module& module, ir::Function& function) {
  const Body& body = function.body;
  const auto writes_shared_memory = [&](const Inst& inst) {
    return is_write_back(inst) && is_shared(module.space_of(body, body.operands(inst)[0]));
  };
  if (std::none_of(body.insts.begin(), body.insts.end(), writes_shared_memory)) return false;
  rebuild<ArgumentSharer>(module, function, SharedArguments(module, body));
  return true;
}

}  // namespace sheen::opt
