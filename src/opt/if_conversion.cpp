// An `if` whose arms only do a little arithmetic computes both, and selects.

#include <algorithm>

#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// Costs count scalar additions.
constexpr uint32_t kUnsafe = 1U << 16;
constexpr uint32_t kBudget = 8;
constexpr uint32_t kFlattenBudget = 256;

// A descriptor that is chosen at run time, or from a heap or an array, may be valid only where the `if` holds.
bool is_always_bound(const ir::Module& module, const Body& body, Value buffer) {
  const Inst* handle = body.match(buffer, Op::Handle);
  return handle && module.types[module.resources[handle->imm].type].kind != TypeKind::Array;
}

// A fixed place in a constant buffer that is bound may be read on any path.
bool reads_fixed_constant(const ir::Module& module, const Body& body, InstId id) {
  if (body[id].op == Op::ConstantRow)
    return body.operand(id, 1).is_constant() && is_always_bound(module, body, body.operand(id, 0));
  if (body[id].op != Op::Load && body[id].op != Op::Access) return false;
  const ir::PointerPath path = module.trace(body, body[id].op == Op::Load ? body.operand(id, 0) : id);
  return path.space == ir::Space::ConstantBuffer && is_always_bound(module, body, body.operand(path.root.inst(), 0)) &&
         std::all_of(path.indices.begin(), path.indices.end(), [](Value index) { return index.is_constant(); });
}

uint32_t cost_of(const ir::Module& module, const Body& body, InstId id) {
  const Inst& inst = body[id];
  const Type& type = module.types[inst.type];
  if (reads_fixed_constant(module, body, id)) return inst.op == Op::Access ? 0 : 1;
  if (!type.is_numeric() || !has_trait(inst.op, ir::kEarly)) return kUnsafe;
  // The `if` may be what keeps the divisor from being zero.
  if ((inst.op == Op::Div || inst.op == Op::Rem) && !is_float(type.scalar)) return kUnsafe;
  return type.components() * info(inst.op).cost.time;
}

uint32_t budget_for(const Options& options, ir::Hint hint) {
  if (hint == ir::Hint::Flatten) return kFlattenBudget;
  return hint == ir::Hint::Branch || options.flow == FlowPreference::Prefer ? 0 : kBudget;
}

// By `if`. Empty if there are none.
std::vector<bool> find_convertible(const ir::Module& module, const Body& body) {
  std::vector<bool> is_convertible;
  std::vector<uint32_t> costs{0};  // For each open construct.
  const auto charge = [&](uint32_t cost) { costs.back() = std::min(costs.back() + cost, kUnsafe); };
  for (const InstId id : body.ids()) {
    const Inst& inst = body[id];
    if (has_trait(inst.op, ir::kOpens)) {
      costs.push_back(inst.op == Op::If ? 0 : kUnsafe);
    } else if (inst.op == Op::End) {
      uint32_t selects = 0;
      for (const InstId param : body.params_after(id)) {
        const Type& type = module.types[body[param].type];
        if (type.kind != TypeKind::Scalar && type.kind != TypeKind::Vector) charge(kUnsafe);
        selects += type.components();
      }
      const uint32_t cost = costs.back();
      costs.pop_back();
      const bool converts = cost < budget_for(module.context.options, ir::hint_of(body[inst.target()].mode));
      charge(converts ? cost + selects : kUnsafe);
      if (!converts) continue;
      is_convertible.resize(body.size());
      is_convertible[inst.imm] = true;
    } else if (inst.op == Op::Exit) {
      if (body[InstId(id.index + 1)].imm != inst.imm) charge(kUnsafe);
    } else if (inst.op != Op::Else && inst.op != Op::Param && costs.back() != kUnsafe) {
      charge(cost_of(module, body, id));
    }
  }
  return is_convertible;
}

class IfConverter final : public Cloner {
 public:
  IfConverter(Builder& builder, const Body& source, const std::vector<bool>& is_convertible)
      : Cloner(builder, source, [&](InstId id) { return is_convertible[id.index]; }), is_convertible_(is_convertible) {}

 private:
  InstId control(InstId id) override {
    const Inst& inst = source_[id];
    const InstId construct = inst.op == Op::If ? id : inst.target();
    const bool may_convert = inst.op == Op::If || inst.op == Op::Exit || inst.op == Op::Else || inst.op == Op::End;
    if (!may_convert || !is_convertible_[construct.index]) return Cloner::control(id);
    if (inst.op == Op::Else) then_exits_.emplace_back(id.index - 1);
    if (inst.op != Op::End) return InstId(id.index + 1);

    for (const InstId param : source_.params_after(id)) {
      const Value if_true = operand(then_exits_.back(), source_[param].imm);
      const Value if_false = operand(InstId(id.index - 1), source_[param].imm);
      builder_.set_location(source_[construct].location);
      set(param, builder_.select(operand(construct, 0), if_true, if_false));
    }
    then_exits_.pop_back();
    return past_params(id);
  }

  const std::vector<bool>& is_convertible_;
  std::vector<InstId> then_exits_;
};

}  // namespace

bool convert_ifs(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::If)) return false;
  const std::vector<bool> is_convertible = find_convertible(module, function.body);
  if (is_convertible.empty()) return false;
  rebuild<IfConverter>(module, function, is_convertible);
  return true;
}

}  // namespace sheen::opt
