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
      : module_(module), body_(body), nesting_(body), stretches_(number_stretches(body, nesting_)) {
    nodes_.reserve(body.size());
    kinds_.reserve(body.size() * 3 / 4);
    for (const InstId id : body.ids()) {
      nodes_.push_back({.kind = id, .leader = id, .anchor = id, .latest = id});
      if (body[id].op == Op::Discard) last_discard_ = id.index;
      if (may_move(id)) place(id);
    }
    std::ranges::sort(hoisted_, {}, [&](InstId id) { return std::pair(anchor(id).index, id.index); });
  }

  // The instruction that stands for `id`, and may be itself.
  InstId leader(InstId id) const { return nodes_[id.index].leader; }
  // The `if` in front of which a leader now stands, or itself.
  InstId anchor(InstId id) const { return nodes_[leader(id).index].anchor; }
  // The leaders that move, in the order of their anchors.
  std::span<const InstId> hoisted() const { return hoisted_; }

 private:
  struct Node {
    InstId kind;  // The first instruction, in any region, that computes the same.
    InstId leader;
    InstId anchor;
    InstId latest;  // Of a kind: its last leader so far.
  };

  bool may_move(InstId id) const {
    const Inst& inst = body_[id];
    if (is_calculation(inst.op)) return true;
    return (module_.traits_of(body_, id) & ir::kImpure) == 0 && (inst.flags & ir::kWantsStatus) == 0;
  }

  Value kind_of(Value value) const { return value.is_inst() ? nodes_[value.inst().index].kind : value; }

  bool compute_the_same(const Inst& a, const Inst& b) const {
    if (a.op != b.op || a.type != b.type || a.imm != b.imm || a.mode != b.mode || a.flags != b.flags) return false;
    const auto left = body_.operands(a);
    const auto right = body_.operands(b);
    const auto alike = [&](Value x, Value y) { return kind_of(x) == kind_of(y); };
    const size_t swapped =
        has_trait(a.op, ir::kCommutes) && alike(left[0], right[1]) && alike(left[1], right[0]) ? 2 : 0;
    return std::ranges::equal(left.subspan(swapped), right.subspan(swapped), alike);
  }

  InstId find_kind(InstId id) {
    const Inst& inst = body_[id];
    // A sum, so that the order of the operands does not count.
    uint64_t operands = 0;
    for (const Value operand : body_.operands(inst)) operands += hash_words(kind_of(operand).bits());
    const uint64_t hash =
        hash_mix(operands, uint64_t{inst.imm} << 32 | inst.type.index << 16 | static_cast<uint16_t>(inst.op));
    return kinds_.intern(
        hash, [&](InstId other) { return compute_the_same(inst, body_[other]); }, [id] { return id; });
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
      if (std::exchange(nodes_[earlier.index].anchor, branch) == earlier) hoisted_.push_back(earlier);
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
  PlainVector<uint32_t> stretches_;
  PlainVector<Node> nodes_;
  std::vector<InstId> hoisted_;
  HashIndex<InstId> kinds_;
  uint32_t last_discard_ = 0;
};

class Hoister final : public Cloner {
 public:
  Hoister(Builder& builder, const Body& source, const CommonCode& common)
      : Cloner(builder, source, [&](InstId id) { return common.anchor(id) != id; }),
        common_(common),
        hoisted_(common.hoisted()) {}

 private:
  InstId control(InstId id) override {
    for (; !hoisted_.empty() && common_.anchor(hoisted_[0]).index <= id.index; hoisted_ = hoisted_.subspan(1)) {
      if (common_.anchor(hoisted_[0]) == id) emit_early(hoisted_[0], id);
    }
    builder_.set_location(source_[id].location);
    return Cloner::control(id);
  }

  void emit_early(InstId id, InstId branch) {
    SmallVector<Value, ir::kTextureOperandCount> mapped;
    for (const Value old : source_.operands(id))
      mapped.push_back(map(old.is_inst() ? common_.leader(old.inst()) : old));
    // At its own line, a debugger would show the variables as they are before the `if`.
    builder_.set_location(source_[module_.debug ? branch : id].location);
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
  if (common.hoisted().empty()) return false;
  rebuild<Hoister>(module, function, common);
  return true;
}

}  // namespace sheen::opt
