// Regroups sums and products so that value numbering and folding find more. In `v.x * s * t` and `v.y * s * t`,
// the terms that most often stand together go first; constants merge; and `a * b + a * c` is `a * (b + c)`.

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/hash_index.h"
#include "opt/nesting.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// A longer chain is treated in pieces, since the work for one is quadratic.
constexpr uint32_t kMaxTerms = 12;

bool is_associative(const Inst& inst) {
  return has_trait(inst.op, ir::kAssociates) && (inst.flags & ir::kPrecise) == 0;
}

class Reassociator final : public Cloner {
 public:
  Reassociator(Builder& builder, const Body& source) : Cloner(builder, source) {
    find_chains();
    for (const InstId id : source.ids()) {
      if (is_root(id) && may_share_pair(id)) count_pairs(id);
    }
  }

 private:
  using PairId = Id<struct PairTag>;

  struct Node {
    uint32_t uses = 0;
    uint32_t straight_run = 0;  // Code never moves across control flow.
    uint8_t terms = 0;
    bool is_regrouped = false;
    bool is_inner = false;      // Part of its only user's chain.
    bool is_long_term = false;  // One of the terms of a chain that has more than two.
  };
  struct Pair {
    Op op;
    Value first;
    Value second;
    uint32_t count;
  };

  bool is_root(InstId id) const { return nodes_[id.index].terms != 0 && !nodes_[id.index].is_inner; }

  // Whether `value` is an `op` that only `user` needs.
  bool belongs_to(InstId user, Value value, Op op) const {
    const Inst* inst = source_.match(value, op);
    return inst && is_associative(*inst) && nodes_[value.inst().index].uses == 1 &&
           nodes_[value.inst().index].straight_run == nodes_[user.index].straight_run;
  }

  void find_chains() {
    Node* const nodes = nodes_.spare(source_.size());
    nodes_.adopt(source_.size());
    uint32_t straight_run = 0;
    for (Node* node = nodes; const Inst& inst : source_.insts) {
      if (has_trait(inst.op, ir::kOpens | ir::kDivides)) ++straight_run;
      new (node++) Node{.straight_run = straight_run};
      for (const Value operand : source_.operands(inst)) {
        if (operand.is_inst()) ++nodes[operand.inst().index].uses;
      }
    }
    for (const InstId id : source_.ids()) {
      if (!is_associative(source_[id])) continue;
      uint32_t terms = 2;
      for (const Value operand : source_.operands(id)) {
        if (!belongs_to(id, operand, source_[id].op)) continue;
        Node& inner = nodes_[operand.inst().index];
        inner.is_inner = terms + inner.terms - 1 <= kMaxTerms;
        if (inner.is_inner) terms += inner.terms - 1;
      }
      nodes_[id.index].terms = static_cast<uint8_t>(terms);
      if (terms == 2) continue;
      for (const Value term : terms_of(id)) {
        if (term.is_inst()) nodes_[term.inst().index].is_long_term = true;
      }
    }
  }

  // Only longer chains ask how often two terms stand together.
  bool may_share_pair(InstId root) const {
    const auto may_be_asked = [&](Value term) { return !term.is_inst() || nodes_[term.inst().index].is_long_term; };
    return nodes_[root.index].terms > 2 || std::ranges::all_of(source_.operands(root), may_be_asked);
  }

  void append_terms(InstId id, Values& terms) const {
    for (const Value operand : source_.operands(id)) {
      if (operand.is_inst() && nodes_[operand.inst().index].is_inner) {
        append_terms(operand.inst(), terms);
      } else {
        terms.push_back(operand);
      }
    }
  }

  Values terms_of(InstId id) const {
    Values terms;
    append_terms(id, terms);
    return terms;
  }

  uint32_t& pair_count(Op op, Value a, Value b) {
    if (a.bits() > b.bits()) std::swap(a, b);
    const auto matches = [&](PairId id) {
      const Pair& pair = pairs_[id.index];
      return pair.op == op && pair.first == a && pair.second == b;
    };
    const PairId id = pair_index_.intern(hash_words(op, a.bits(), b.bits()), matches, [&] {
      pairs_.push_back({op, a, b, 0});
      return PairId(static_cast<uint32_t>(pairs_.size() - 1));
    });
    return pairs_[id.index].count;
  }

  void count_pairs(InstId root) {
    const Values terms = terms_of(root);
    for (size_t i = 0; i < terms.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        if (terms[i] != terms[j]) ++pair_count(source_[root].op, terms[i], terms[j]);
      }
    }
  }

  // ---- Emission. A chain is first copied as it stands; if it is then regrouped, the copy is dead.

  struct Term {
    Value old;
    Value value;
    uint32_t affinity = 0;
  };
  using Terms = SmallVector<Term, kMaxTerms>;

  Value clone(InstId id) override {
    const Op op = source_[id].op;
    const bool is_plain_sum = op == Op::Add && is_root(id) && nodes_[id.index].terms == 2;
    if (is_plain_sum || (op == Op::Sub && (source_[id].flags & ir::kPrecise) == 0)) {
      const Value factored = factor(id, op, source_.operand(id, 0), source_.operand(id, 1));
      return factored ? factored : copy(id);
    }
    if (!is_root(id) || nodes_[id.index].terms == 2) return copy(id);
    Terms terms;
    for (const Value old : terms_of(id)) terms.push_back({old, map(old)});
    bool is_regrouped = op == Op::Add && factor_terms(id, terms);
    is_regrouped |= merge_constants(op, terms);
    is_regrouped |= terms.size() > 2 && order_by_affinity(op, terms);
    if (!is_regrouped) return copy(id);
    nodes_[id.index].is_regrouped = true;
    Value result = terms[0].value;
    for (size_t i = 1; i < terms.size(); ++i) result = builder_.binary(op, result, terms[i].value);
    return result;
  }

  static void remove(Terms& terms, size_t position) {
    std::copy(terms.begin() + position + 1, terms.end(), terms.begin() + position);
    terms.pop_back();
  }

  bool merge_constants(Op op, Terms& terms) {
    const size_t count = terms.size();
    const auto is_constant = [](const Term& term) { return term.value.is_constant(); };
    const auto first = static_cast<size_t>(std::find_if(terms.begin(), terms.end(), is_constant) - terms.begin());
    for (size_t i = count; i-- > first + 1;) {
      if (!is_constant(terms[i])) continue;
      const Value merged = builder_.binary(op, terms[first].value, terms[i].value);
      if (op == Op::Mul && !is_ordinary(merged)) continue;
      terms[first] = {merged, merged};
      remove(terms, i);
    }
    return terms.size() != count;
  }

  // Factors that are each in range may not be so together.
  bool is_ordinary(Value product) const {
    const std::optional<double> real = module_.constants.as_real(module_.constants.splat_of(product));
    if (!real && product.is_constant() && is_float(builder_.type(product).scalar)) return false;
    return !real || (std::abs(*real) >= 0x1p-14 && std::abs(*real) <= 0x1p15) ||
           (builder_.type_of(product) == Types::kFloat && std::isnormal(static_cast<float>(*real)));
  }

  bool order_by_affinity(Op op, Terms& terms) {
    bool is_shared = false;
    for (size_t i = 0; i < terms.size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        const uint32_t count = terms[i].old && terms[j].old ? pair_count(op, terms[i].old, terms[j].old) : 0;
        if (count < 2) continue;
        terms[i].affinity = std::max(terms[i].affinity, count);
        terms[j].affinity = std::max(terms[j].affinity, count);
        is_shared = true;
      }
    }
    if (!is_shared) return false;
    std::sort(terms.begin(), terms.end(), [](const Term& a, const Term& b) {
      return a.affinity != b.affinity ? a.affinity > b.affinity : a.value.bits() < b.value.bits();
    });
    return true;
  }

  bool factor_terms(InstId sum, Terms& terms) {
    const size_t count = terms.size();
    for (size_t i = 0; i < terms.size(); ++i) {
      for (size_t j = terms.size(); j-- > i + 1;) {
        const Value factored = factor(sum, Op::Add, terms[i].old, terms[j].old);
        if (!factored) continue;
        terms[i] = {Value(), factored};
        remove(terms, j);
      }
    }
    return terms.size() != count;
  }

  // The sum or difference of two products with a common factor; else none.
  Value factor(InstId user, Op op, Value left, Value right) {
    if (!belongs_to(user, left, Op::Mul) || !belongs_to(user, right, Op::Mul)) return {};
    if (nodes_[left.inst().index].is_regrouped || nodes_[right.inst().index].is_regrouped) return {};
    for (uint32_t i = 0; i < 2; ++i) {
      for (uint32_t j = 0; j < 2; ++j) {
        if (source_.operand(left.inst(), i) != source_.operand(right.inst(), j)) continue;
        const Value rest = builder_.binary(op, operand(left.inst(), 1 - i), operand(right.inst(), 1 - j));
        return builder_.binary(Op::Mul, rest, operand(left.inst(), i));
      }
    }
    return {};
  }

  PlainVector<Node> nodes_;
  PlainVector<Pair> pairs_;
  HashIndex<PairId> pair_index_;
};

}  // namespace

bool reassociate(ir::Module& module, ir::Function& function) {
  if (module.context.options.ieee_strict) return fold_all(module, function);
  rebuild<Reassociator>(module, function);
  return true;
}

}  // namespace sheen::opt
