#include "opt/unroll_wishes.h"

#include <algorithm>

#include "opt/first_iterations.h"

namespace sheen::opt {
namespace {

bool has_variable_offset(const Body& body, InstId id) {
  if (body[id].op != Op::Sample && body[id].op != Op::Fetch) return false;
  const Value offset = ir::TextureOperands::from(body.operands(id)).offsets[0];
  return offset && !offset.is_constant();
}

// A count needs an `if` in the loop's own region whose condition comes only from constants, and from params that start
// as one.
bool may_be_counted(const Body& body, InstId loop) {
  SmallVector<uint32_t, 16> known;  // Positions, in order.
  const auto is_known = [&](Value value) {
    return value.is_constant() || (value.is_inst() && std::ranges::binary_search(known, value.inst().index));
  };
  const IdRange<InstId> params = body.params_after(loop);
  for (const InstId param : params) {
    if (body.operand(loop, body[param].imm).is_constant()) known.push_back(param.index);
  }
  for (uint32_t at = params.last; at < body[loop].imm && !known.empty(); ++at) {
    const Inst& inst = body.insts[at];
    if (inst.op == Op::If && is_known(body.operands(inst)[0])) return true;
    if (is_calculation(inst.op) && std::ranges::all_of(body.operands(inst), is_known)) known.push_back(at);
    if (has_trait(inst.op, ir::kOpens)) at = inst.imm;
  }
  return false;
}

}  // namespace

std::vector<Wish> find_wishes(ir::Module& module, const Body& body) {
  const Context& context = module.context;
  const bool must_unroll = context.target.must_unroll;
  const bool unrolls_small_loops = context.target.unrolls_small_loops && context.options.optimization > 0;
  std::vector<Wish> wishes(body.size());
  std::vector<InstId> loops;
  std::vector<InstId> open;
  for (const InstId id : body.ids()) {
    const Inst& inst = body[id];
    if (!ir::is_in<ir::Family::Control, ir::Family::Texture>(inst.op)) continue;
    if (inst.op == Op::Loop) {
      const ir::Hint hint = ir::hint_of(inst.mode);
      if (hint == ir::Hint::Unroll) wishes[id.index] = must_unroll ? Wish::Always : Wish::IfCounted;
      if (hint == ir::Hint::None && unrolls_small_loops) wishes[id.index] = Wish::IfSmall;
      // The size of an outer loop is known only once the inner is settled.
      if (!open.empty() && wishes[open.back().index] == Wish::IfSmall) wishes[open.back().index] = Wish::Never;
      open.push_back(id);
      loops.push_back(id);
    } else if (inst.op == Op::End && body[inst.target()].op == Op::Loop) {
      open.pop_back();
    } else if (must_unroll && !open.empty() && has_variable_offset(body, id)) {
      for (const InstId loop : open) {
        if (wishes[loop.index] != Wish::Always) wishes[loop.index] = Wish::IfItEnds;
      }
    }
  }
  FirstIterations first(module, body);
  for (const InstId loop : loops) {
    Wish& wish = wishes[loop.index];
    if (wish == Wish::IfItEnds && !may_be_counted(body, loop)) wish = Wish::IfCounted;  // A trial would be wasted.
    if (wish != Wish::Always && context.options.optimization > 0 && first.ends_at_once(loop)) wish = Wish::AtOnce;
  }
  const auto may_unroll = [&](InstId loop) {
    const Wish wish = wishes[loop.index];
    if (wish == Wish::IfSmall && body[loop].imm - loop.index > kSmallLoopSize) return false;
    return wish == Wish::Always || wish == Wish::AtOnce || (wish != Wish::Never && may_be_counted(body, loop));
  };
  if (std::none_of(loops.begin(), loops.end(), may_unroll)) wishes.clear();
  return wishes;
}

}  // namespace sheen::opt
