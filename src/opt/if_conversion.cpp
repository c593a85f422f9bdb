// An `if` whose arms only do a little arithmetic computes both, and selects. The selects are not folded here.

#include <algorithm>

#include "ir/edit.h"
#include "ir/notes.h"
#include "opt/cloner.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// Costs count scalar additions.
constexpr uint32_t kUnsafe = 1U << 16;
constexpr uint32_t kBudget = 12;
constexpr uint32_t kFlattenBudget = 256;

// A descriptor that is chosen at run time, or from a heap or an array, may be valid only where the `if` holds.
bool is_always_bound(const ir::Module& module, const Body& body, Value buffer) {
  const Inst* handle = body.match(buffer, Op::Handle);
  return handle && module.types[module.resources[handle->imm].type].kind != TypeKind::Array;
}

// A fixed place in a constant buffer that is bound may be read on any path. That costs nothing: behind a branch,
// the load could not start early, or be shared.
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
  if (reads_fixed_constant(module, body, id)) return 0;
  if (!type.is_numeric() || !has_trait(inst.op, ir::kEarly)) return kUnsafe;
  // The `if` may be what keeps the divisor from being zero.
  if ((inst.op == Op::Div || inst.op == Op::Rem) && !is_float(type.scalar)) return kUnsafe;
  return type.components() * info(inst.op).cost.time;
}

uint32_t budget_for(const Options& options, ir::Hint hint) {
  if (hint == ir::Hint::Flatten) return kFlattenBudget;
  return hint == ir::Hint::Branch || options.flow == FlowPreference::Prefer ? 0 : kBudget;
}

// The arms' instructions stay where they are, and each result becomes a select.
void convert(Body& body, InstId branch, InstId other, InstId end) {
  const InstId then_exit(other.index - 1);
  const InstId else_exit(end.index - 1);
  for (const InstId id : body.params_after(end)) {
    Inst& result = body[id];
    const Values operands{body.operand(branch, 0), body.operand(then_exit, result.imm),
                          body.operand(else_exit, result.imm)};
    result = {.op = Op::Select, .type = result.type, .location = body[branch].location};
    ir::set_operands(body, result, operands);
  }
  ir::blur_notes(body, branch, end);
  for (const InstId marker : {branch, then_exit, other, else_exit, end}) ir::erase(body[marker]);
}

}  // namespace

bool convert_ifs(ir::Module& module, ir::Function& function) {
  struct Open {
    uint32_t cost = kUnsafe;
    InstId other;  // The Else.
  };
  Body& body = function.body;
  SmallVector<Open, 16> outer;
  Open open;
  const auto charge = [&](uint32_t cost) { open.cost = std::min(open.cost + cost, kUnsafe); };
  bool has_converted = false;
  for (InstId id(0); id.index < body.size(); ++id.index) {
    const Inst& inst = body[id];
    if (!is_control(inst.op)) {
      if (open.cost != kUnsafe) charge(cost_of(module, body, id));
    } else if (has_trait(inst.op, ir::kOpens)) {
      outer.push_back(std::exchange(open, {inst.op == Op::If ? 0 : kUnsafe}));
    } else if (inst.op == Op::Else) {
      open.other = id;
    } else if (inst.op == Op::End) {
      const IdRange<InstId> results = body.params_after(id);
      uint32_t selects = 0;
      for (const InstId result : results) {
        const Type& type = module.types[body[result].type];
        if (type.kind != TypeKind::Scalar && type.kind != TypeKind::Vector) charge(kUnsafe);
        selects += type.components();
      }
      const Open closed = std::exchange(open, outer.back());
      outer.pop_back();
      const bool converts = closed.cost < budget_for(module.context.options, ir::hint_of(body[inst.target()].mode));
      charge(converts ? closed.cost + selects : kUnsafe);
      if (converts) convert(body, inst.target(), closed.other, id);
      has_converted |= converts;
      id.index += results.size();
    } else if (inst.op != Op::Exit || body[InstId(id.index + 1)].imm != inst.imm) {
      charge(kUnsafe);
    }
  }
  if (has_converted) ir::compact(body);
  return has_converted;
}

}  // namespace sheen::opt
