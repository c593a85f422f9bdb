// What an arm of an `if` computes moves in front of the `if`, when the other arm or the code behind it is sure to
// compute the same. No path gains an instruction, and nothing leaves a loop.

#include <algorithm>

#include "base/hash_index.h"
#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// A hoisted value holds a register all the way to its second use.
constexpr uint32_t kMaxDistance = 256;
constexpr uint32_t kMaxLevels = 4;

class CommonCode {
 public:
  CommonCode(const ir::Module& module, const Body& body)
      : module_(module),
        body_(body),
        nesting_(body),
        stretches_(number_stretches(body, nesting_)),
        nodes_(body.size()) {
    kinds_.reserve(body.size());
    for (const InstId id : body.ids()) {
      nodes_[id.index] = {.kind = id, .leader = id, .anchor = id, .latest = id};
      if (body[id].op == Op::Discard) last_discard_ = id.index;
      if (may_move(id)) place(id);
    }
  }

  // The instruction that stands for `id`, and may be itself.
  InstId leader(InstId id) const { return nodes_[id.index].leader; }
  // The `if` in front of which a leader now stands, or itself.
  InstId anchor(InstId id) const { return nodes_[leader(id).index].anchor; }
  std::vector<InstId> hoisted() const {
    std::vector<InstId> list;
    for (const InstId id : body_.ids()) {
      if (leader(id) == id && anchor(id) != id) list.push_back(id);
    }
    std::stable_sort(list.begin(), list.end(), [&](InstId a, InstId b) { return anchor(a).index < anchor(b).index; });
    return list;
  }

 private:
  struct Node {
    InstId kind;  // The first instruction, in any region, that computes the same.
    InstId leader;
    InstId anchor;
    InstId latest;  // Of a kind: its last leader so far.
  };

  bool may_move(InstId id) const {
    const Inst& inst = body_[id];
    return (module_.traits_of(body_, id) & ir::kImpure) == 0 && (inst.flags & ir::kWantsStatus) == 0;
  }

  SmallVector<Value, ir::kTextureOperandCount> operand_kinds(InstId id) const {
    SmallVector<Value, ir::kTextureOperandCount> kinds;
    for (const Value operand : body_.operands(id)) {
      kinds.push_back(operand.is_inst() ? nodes_[operand.inst().index].kind : operand);
    }
    if (has_trait(body_[id].op, ir::kCommutes) && kinds[0].bits() > kinds[1].bits()) std::swap(kinds[0], kinds[1]);
    return kinds;
  }

  InstId find_kind(InstId id) {
    const Inst& inst = body_[id];
    const auto kinds = operand_kinds(id);
    uint64_t hash = hash_words(inst.op, inst.type.index, inst.imm);
    for (const Value kind : kinds) hash = hash_mix(hash, kind.bits());
    const auto matches = [&](InstId other_id) {
      const Inst& other = body_[other_id];
      if (other.op != inst.op || other.type != inst.type || other.imm != inst.imm) return false;
      const auto others = operand_kinds(other_id);
      return other.mode == inst.mode && other.flags == inst.flags &&
             std::equal(kinds.begin(), kinds.end(), others.begin(), others.end());
    };
    return kinds_.intern(hash, matches, [id] { return id; });
  }

  void place(InstId id) {
    const InstId kind = nodes_[id.index].kind = find_kind(id);
    if (kind == id) return;
    const InstId earlier = nodes_[kind.index].latest;
    if (!nesting_.is_in_scope(anchor(earlier), id)) {
      const InstId branch = meeting_point(anchor(earlier), id);
      if (!branch || !has_operands_before(earlier, branch) || is_guarded_by_discard(id, branch)) {
        nodes_[kind.index].latest = id;
        return;
      }
      nodes_[earlier.index].anchor = branch;
    }
    nodes_[id.index].leader = earlier;
  }

  // Whether control that enters the region of `id` is sure to come to it.
  bool is_sure(InstId id) const { return stretches_[id.index] == nesting_.region_of(id).index + 1; }

  // The `if` around `earlier` from which every path computes it or comes to `later`; or none.
  InstId meeting_point(InstId earlier, InstId later) const {
    InstId branch = nesting_.parent(earlier);
    if (body_[branch].op == Op::If && nesting_.parent(later) == branch) {
      return is_sure(earlier) && is_sure(later) ? branch : InstId();
    }
    for (uint32_t level = 0; level < kMaxLevels && branch && body_[branch].op == Op::If; ++level) {
      if (later.index - branch.index > kMaxDistance) break;
      if (stretches_[branch.index] == stretches_[later.index]) return branch;
      branch = nesting_.parent(branch);
    }
    return {};
  }

  // A `discard` may be what keeps a pixel from touching a descriptor that is not valid.
  bool is_guarded_by_discard(InstId id, InstId branch) const {
    const Op op = body_[id].op;
    return last_discard_ > branch.index && !is_calculation(op) && op != Op::Access;
  }

  bool has_operands_before(InstId id, InstId branch) const {
    const auto operands = body_.operands(id);
    return std::all_of(operands.begin(), operands.end(), [&](Value operand) {
      return !operand.is_inst() || anchor(operand.inst()).index <= branch.index;
    });
  }

  const ir::Module& module_;
  const Body& body_;
  Nesting nesting_;
  std::vector<uint32_t> stretches_;
  std::vector<Node> nodes_;
  HashIndex<InstId> kinds_;
  uint32_t last_discard_ = 0;
};

class Hoister final : public Cloner {
 public:
  Hoister(Builder& builder, const Body& source, const CommonCode& common, std::span<const InstId> hoisted)
      : Cloner(builder, source, [&](InstId id) { return common.anchor(id) != id; }),
        common_(common),
        hoisted_(hoisted) {}

 private:
  InstId control(InstId id) override {
    for (; !hoisted_.empty() && common_.anchor(hoisted_[0]).index <= id.index; hoisted_ = hoisted_.subspan(1)) {
      if (common_.anchor(hoisted_[0]) == id) emit_early(hoisted_[0]);
    }
    builder_.set_location(source_[id].location);
    return Cloner::control(id);
  }

  void emit_early(InstId id) {
    SmallVector<Value, ir::kTextureOperandCount> mapped;
    for (const Value old : source_.operands(id))
      mapped.push_back(map(old.is_inst() ? common_.leader(old.inst()) : old));
    builder_.set_location(source_[id].location);
    set(id, copy(id, mapped));
  }

  Value clone(InstId id) override { return common_.anchor(id) == id ? copy(id) : map(common_.leader(id)); }

  const CommonCode& common_;
  std::span<const InstId> hoisted_;  // Those still to come.
};

}  // namespace

bool hoist_common_code(ir::Module& module, ir::Function& function) {
  if (!contains(function.body, Op::If)) return false;
  const CommonCode common(module, function.body);
  const std::vector<InstId> hoisted = common.hoisted();
  if (hoisted.empty()) return false;
  rebuild<Hoister>(module, function, common, hoisted);
  return true;
}

}  // namespace sheen::opt
