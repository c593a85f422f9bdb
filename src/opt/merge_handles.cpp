// Handles that meet in a param, a select or a variable form a web. If all of a web's handles come from one
// declaration or heap, the web carries their indices instead, and a handle is made anew wherever one leaves it.

#include <algorithm>
#include <numeric>

#include "opt/handles.h"
#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

// Hit objects and those of work graphs need no web, since they may pass through anything.
bool is_object(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::Object && !is_value_object(types[type].object);
}

bool points_to_objects(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::Pointer && is_object(types, types.innermost(types[type].element));
}

constexpr std::string_view kChosenQuery = "a RayQuery cannot be chosen at run time";

[[noreturn]] void report(const ir::Module& module, ir::Location location, std::string_view reason) {
  module.context.diags.error(location.source, "cannot tell which resource this is: {}", reason);
  module.note_call_chain(location);
  throw CompileAborted{};
}

class Webs {
 public:
  Webs(ir::Module& module, const Body& body)
      : module_(module),
        body_(body),
        nesting_(body),
        leaders_(body.size()),
        origins_(body.size()),
        coherence_(body.size()),
        may_be_unassigned_(body.size()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (const InstId id : body.ids()) {
      if (is_handle(body[id]) || body[id].op == Op::NewRayQuery) origins_[id.index] = id;
      coherence_[id.index] = body[id].flags & ir::kCoherence;
    }
    for (const InstId id : body.ids()) connect(id);
    if (!module.context.target.needs_defined_handles) return;
    for (const InstId id : body.ids()) check_assigned(id);
  }

  // One of the instructions that make the web's objects; none if it is never given any.
  InstId origin(InstId member) { return origins_[leader(member.index)]; }
  // Each kind of coherence that any of them has, or is used with.
  ir::Flags coherence(InstId member) { return coherence_[leader(member.index)]; }

 private:
  void connect(InstId id) {
    const Inst& inst = body_[id];
    const Types& types = module_.types;
    if (inst.op == Op::Store) {
      if (is_object(types, module_.type_of(body_, body_.operand(id, 1)))) {
        join(body_.operand(id, 0), body_.operand(id, 1), id);
      }
    } else if (inst.op == Op::Access) {
      if (points_to_objects(types, inst.type)) join(id, body_.operand(id, 0), id);
    } else if (!is_object(types, inst.type)) {
      return;
    } else if (inst.op == Op::Param) {
      nesting_.for_each_incoming(id, [&](InstId, Value value) {
        if (value.is_constant()) may_be_unassigned_[id.index] = true;
        join(id, value, id);
      });
    } else if (inst.op == Op::Select) {
      join(id, body_.operand(id, 1), id);
      join(id, body_.operand(id, 2), id);
    } else if (inst.op == Op::Load || inst.op == Op::NonUniform || inst.op == Op::Coherent) {
      join(id, body_.operand(id, 0), id);
    }
  }

  // A use under a condition may be guarded as the assignment was. DXC lets any descriptor from a heap pass.
  void check_assigned(InstId use) {
    if (is_control(body_[use].op)) return;
    for (const Value operand : body_.operands(use)) {
      if (!operand.is_inst() || !may_be_unassigned_[operand.inst().index]) continue;
      const InstId made = origin(operand.inst());
      if (nesting_.region_of(use) == nesting_.region_of(operand.inst()) && (!made || body_[made].op != Op::HeapHandle))
        report(module_, location_of(operand.inst()), "it is not assigned on every path");
    }
  }

  uint32_t leader(uint32_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  static bool are_alike(const Inst& a, const Inst& b) { return is_handle(a) && a.op == b.op && a.imm == b.imm; }

  void join(Value a, Value b, InstId at) {
    if (b.is_inst() && is_inline(body_[b.inst()].op))
      report(module_, location_of(at), "one that an inline instruction gives cannot be chosen at run time");
    if (!a.is_inst() || !b.is_inst()) return;
    const uint32_t kept = leader(a.inst().index);
    const uint32_t merged = leader(b.inst().index);
    if (kept == merged) return;
    leaders_[merged] = kept;
    coherence_[kept] |= coherence_[merged];
    if (!origins_[kept]) {
      origins_[kept] = origins_[merged];
    } else if (origins_[merged] && !are_alike(body_[origins_[kept]], body_[origins_[merged]])) {
      report_mix(at, body_[origins_[kept]], body_[origins_[merged]]);
    }
  }

  std::string_view name(const Inst& handle) const {
    return handle.op == Op::Handle ? module_.resources[handle.imm].name : "a descriptor heap";
  }

  ir::Location location_of(InstId id) const {
    const InstId marker = body_[id].op == Op::Param ? nesting_.marker_of(id) : InstId();
    return body_[marker ? nesting_.construct_of(marker) : id].location;
  }

  void report_mix(InstId at, const Inst& a, const Inst& b) const {
    if (a.op == Op::NewRayQuery) report(module_, location_of(at), kChosenQuery);
    report(module_, location_of(at), fmt::format("it may come from '{}' or '{}'", name(a), name(b)));
  }

  ir::Module& module_;
  const Body& body_;
  Nesting nesting_;
  std::vector<uint32_t> leaders_;
  // By leader.
  std::vector<InstId> origins_;
  std::vector<ir::Flags> coherence_;
  std::vector<bool> may_be_unassigned_;  // By param.
};

bool may_carry_objects(const Types& types, const Inst& inst) {
  return ir::is_memory_operation(inst.op) || is_object(types, inst.type);
}

class IndexMerger final : public Cloner {
 public:
  IndexMerger(Builder& builder, const Body& source)
      : Cloner(builder, source, [&](InstId id) { return may_carry_objects(builder.types(), source[id]); }),
        webs_(module_, source) {}

 private:
  // None unless the instruction is in a web of handles.
  const Inst* origin(Value member) {
    const InstId found = member.is_inst() ? webs_.origin(member.inst()) : InstId();
    return found && is_handle(source_[found]) ? &source_[found] : nullptr;
  }

  bool is_resource_value(Value old) { return opt::is_resource_value(module_, source_, old); }

  // What is not a handle here is undefined, and any index will do for it.
  Value index_of(Value old) {
    const Value handle = map(old);
    const bool is_made = handle.is_inst() && is_handle(builder_.body()[handle.inst()]);
    return is_made ? builder_.body().operand(handle.inst(), 0) : builder_.uint(0);
  }

  Value handle_at(InstId member, Value index) {
    const Inst* made = origin(member);
    if (!made) return module_.constants.undefined(source_[member].type);
    const bool is_only_one = made->op == Op::Handle && module_.resources[made->imm].type == made->type;
    if (is_only_one) index = builder_.uint(0);
    return remake_handle(builder_, *made, index, webs_.coherence(member));
  }

  TypeId index_type(TypeId type) {
    const Type& array = module_.types[type];
    return array.kind == TypeKind::Array ? module_.types.array(index_type(array.element), array.count) : Types::kUint;
  }

  bool holds_indices(Value pointer) { return builder_.pointee(pointer) == Types::kUint; }

  Value clone(InstId id) override {
    const Inst& inst = source_[id];
    if (inst.op == Op::Variable && points_to_objects(module_.types, inst.type)) {
      const TypeId type = module_.types[inst.type].element;
      if (is_resource(module_.types[module_.types.innermost(type)].object)) {
        return builder_.variable(index_type(type), Symbol(inst.imm));
      }
    }
    if (inst.op == Op::Access) return builder_.access(operand(id, 0), operand(id, 1));
    if (inst.op == Op::Store && is_resource_value(source_.operand(id, 1)) && holds_indices(operand(id, 0))) {
      builder_.store(operand(id, 0), index_of(source_.operand(id, 1)));
      return {};
    }
    if (!is_resource_value(id)) return copy(id);
    if (inst.op == Op::Load && holds_indices(operand(id, 0))) return handle_at(id, builder_.load(operand(id, 0)));
    if (inst.op == Op::NonUniform) return handle_at(id, builder_.unary(inst.op, index_of(source_.operand(id, 0))));
    if (inst.op == Op::Coherent) return origin(id) ? handle_at(id, index_of(source_.operand(id, 0))) : operand(id, 0);
    if (inst.op != Op::Select) return copy(id);
    const Value first = index_of(source_.operand(id, 1));
    return handle_at(id, builder_.select(operand(id, 0), first, index_of(source_.operand(id, 2))));
  }

  void pass_values(InstId edge, Values& values) override {
    for (const Value old : passed_by(edge)) values.push_back(is_resource_value(old) ? index_of(old) : map(old));
  }

  void bind_params(InstId marker, std::span<const Value> values) override {
    for (const InstId param : source_.params_after(marker)) {
      const Value value = values[source_[param].imm];
      set(param, is_resource_value(param) ? handle_at(param, value) : value);
    }
  }

  Webs webs_;
};

// Whether the back end can use an object that no handle of this function makes.
bool is_usable_without_handle(const ir::Module& module, const Type& type, const Inst* made) {
  const Context& context = module.context;
  // A texture or sampler can be undefined as a number can, but a structured or raw buffer is a pointer.
  const bool is_opaque = is_texture(type.object) || is_sampler(type.object) || type.object == ObjectKind::TypedBuffer;
  if (!made) return is_opaque && !context.target.needs_defined_handles;
  // Between a library's functions, a query is a number that passes through memory.
  return type.object == ObjectKind::RayQuery && context.target.links_libraries &&
         context.options.stage == Stage::Library;
}

void report_unresolved(ir::Module& module, const Body& body) {
  for (const Inst& inst : body.insts) {
    if (is_calculation(inst.op) || has_trait(inst.op, ir::kOpens | ir::kTerminates)) continue;
    for (const Value operand : body.operands(inst)) {
      if (!operand || operand.is_global()) continue;
      if (!is_object(module.types, module.type_of(body, operand))) continue;
      const Type& type = module.types[module.type_of(body, operand)];
      const Inst* made = operand.is_inst() ? &body[operand.inst()] : nullptr;
      const bool is_given = made && made->op == Op::Param && made->imm == operand.inst().index;
      if (made && inst.op != Op::Store &&
          (is_handle(*made) || made->op == Op::NewRayQuery || is_inline(made->op) || is_given))
        continue;
      if (inst.op != Op::TexelPointer && is_usable_without_handle(module, type, made)) continue;
      if (!made) report(module, inst.location, "it is used before it is assigned");
      report(module, inst.location,
             type.object == ObjectKind::RayQuery ? kChosenQuery : "it is kept in memory that outlives the call");
    }
  }
}

}  // namespace

bool merge_handles(ir::Module& module, ir::Function& function) {
  const auto carries_objects = [&](const Inst& inst) {
    return is_object(module.types, inst.type) ? !is_handle(inst) && inst.op != Op::NewRayQuery
                                              : inst.op == Op::Variable && points_to_objects(module.types, inst.type);
  };
  const bool has_webs = std::any_of(function.body.insts.begin(), function.body.insts.end(), carries_objects);
  if (has_webs) rebuild<IndexMerger>(module, function);
  report_unresolved(module, function.body);
  return has_webs;
}

}  // namespace sheen::opt
