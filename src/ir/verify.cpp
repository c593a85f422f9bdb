// Checks how a body's regions nest, and where its values are visible. verify_types.cpp checks the operations.

#include "ir/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "ir/verify_types.h"

namespace sheen::ir {
namespace {

struct Fault {
  std::string_view what;
};

void require(bool holds, std::string_view otherwise) {
  if (!holds) throw Fault{otherwise};
}

class Verifier {
 public:
  Verifier(Module& module, const Function& function)
      : module_(module),
        function_(function),
        body_(function.body),
        is_visible_(body_.size()),
        is_exited_(body_.size()) {}

  std::string verify() {
    InstId id(0);
    try {
      require(!body_.insts.empty(), "the body is empty");
      check_parameters();
      for (; id.index < body_.size(); ++id.index) check(id);
      --id.index;
      require(open_.empty(), "a construct has no end");
      require(has_trait(body_[id].op, kTerminates), "the body has no terminator");
      return {};
    } catch (const Fault& fault) {
      return fmt::format("in '{}', {}: {}", function_.name, describe(id), fault.what);
    }
  }

 private:
  struct Region {
    InstId construct;
    size_t visible_count;
    uint32_t others = 0;  // Its elses or defaults so far.
  };

  // In the printer's numbering.
  std::string describe(InstId id) const {
    if (id.index >= body_.size()) return "at its start";
    const auto results = std::count_if(body_.insts.begin(), body_.insts.begin() + id.index,
                                       [](const Inst& inst) { return inst.type != Types::kVoid; });
    const std::string_view text = info(body_[id].op).text;
    return body_[id].type == Types::kVoid ? fmt::format("'{}' before %{}", text, results)
                                          : fmt::format("%{} = {}", results, text);
  }

  void check_parameters() {
    const size_t count = function_.parameters.size();
    require(count < body_.size() && body_.insts[count].op != Op::Param, "the params are not the function's");
    for (size_t at = 0; at < count; ++at) {
      require(body_.insts[at].op == Op::Param && body_.insts[at].type == function_.parameters[at],
              "the params are not the function's");
    }
  }

  void check(InstId id) {
    const Inst& inst = body_[id];
    const Op before = id.index == 0 ? Op::Param : body_.insts[id.index - 1].op;
    if (before == Op::Switch) {
      require(inst.op == Op::Case, "a switch begins with a case");
    } else {
      require(has_trait(before, kTerminates) == has_trait(inst.op, kDivides),
              "a region ends in one terminator, and has no other");
    }
    require(!module_.types[inst.type].is_aggregate(), "structs and arrays live only in memory");
    check_operands(inst);
    if (has_trait(inst.op, kOpens)) {
      check_opening(id);
    } else if (has_trait(inst.op, kDivides)) {
      check_divider(id);
    } else if (has_trait(inst.op, kTerminates)) {
      check_terminator(id);
    } else if (inst.op == Op::Param) {
      check_param(id, before);
    } else {
      const std::string_view fault = find_type_fault(module_, body_, id);
      require(fault.empty(), fault);
    }
    if (inst.type == Types::kVoid) return;
    is_visible_[id.index] = true;
    visible_.push_back(id);
  }

  void check_operands(const Inst& inst) {
    const uint8_t wanted = info(inst.op).operand_count;
    require(wanted == kVariadic || wanted == inst.operand_count, "the number of operands is wrong");
    for (const Value operand : body_.operands(inst)) {
      if (operand.is_inst())
        require(operand.inst().index < body_.size() && is_visible_[operand.inst().index], "an operand is not visible");
      if (operand.is_global()) require(operand.global().index < module_.globals.size(), "a global does not exist");
      if (operand.is_constant())
        require(operand.constant().index < module_.constants.size(), "a constant does not exist");
    }
  }

  void check_param(InstId id, Op before) {
    require(before == Op::Param || before == Op::Loop || before == Op::Case || before == Op::End,
            "nothing feeds this param");
    const bool follows_param = id.index != 0 && before == Op::Param;
    require(body_[id].imm == (follows_param ? body_.insts[id.index - 1].imm + 1 : 0), "its position is wrong");
    require(id.index < function_.parameters.size() || module_.types[body_[id].type].kind != TypeKind::Pointer,
            "no pointer passes through a param");
  }

  void check_feeds(std::span<const Value> values, InstId marker) {
    const IdRange<InstId> params = body_.params_after(marker);
    require(values.size() == params.size(), "the values are not as many as the params");
    for (uint32_t at = 0; at < params.size(); ++at) {
      require(module_.type_of(body_, values[at]) == body_[params[at]].type, "a value's type is not its param's");
    }
  }

  void check_opening(InstId id) {
    const Inst& inst = body_[id];
    const auto operands = body_.operands(inst);
    require(inst.imm < body_.size() && body_[inst.target()].op == Op::End && body_[inst.target()].target() == id,
            "it does not name its end");
    if (inst.op == Op::If)
      require(module_.type_of(body_, operands[0]) == Types::kBool, "the condition is not a boolean");
    if (inst.op == Op::Loop) check_feeds(operands, id);
    if (inst.op == Op::Switch) {
      require(!operands.empty(), "it has no selector");
      const Type& selector = module_.types[module_.type_of(body_, operands[0])];
      require(selector.kind == TypeKind::Scalar && is_integer(selector.scalar), "the selector is not an integer");
    }
    open_.push_back({id, visible_.size()});
  }

  void check_divider(InstId id) {
    const Inst& inst = body_[id];
    require(!open_.empty() && open_.back().construct == inst.target(), "it does not name the innermost construct");
    Region& region = open_.back();
    for (; visible_.size() > region.visible_count; visible_.pop_back()) is_visible_[visible_.back().index] = false;
    const Op construct = body_[region.construct].op;
    if (inst.op == Op::End) {
      require(region.others == (construct == Op::If || construct == Op::Switch ? 1U : 0U),
              "an if has one else, and a switch one default");
      const bool unreachable_follows = id.index + 1 < body_.size() && body_.insts[id.index + 1].op == Op::Unreachable;
      require(is_exited_[inst.imm] || unreachable_follows, "nothing exits to it, yet code follows");
      open_.pop_back();
      return;
    }
    require(construct == (inst.op == Op::Else ? Op::If : Op::Switch), "it stands in the wrong construct");
    if (inst.op == Op::Else || inst.mode != 0) ++region.others;
    if (inst.op == Op::Else) return;
    const auto given = body_.operands(region.construct);
    check_feeds(given.subspan(1), id);
    for (const Value label : body_.operands(inst)) {
      require(label.is_constant() && module_.constants[label].type == module_.type_of(body_, given[0]),
              "a label is not a constant of the selector's type");
    }
  }

  void check_terminator(InstId id) {
    const Inst& inst = body_[id];
    const auto operands = body_.operands(inst);
    if (inst.op == Op::Unreachable) return;
    if (inst.op == Op::Return) {
      const TypeId given = operands.empty() ? Types::kVoid : module_.type_of(body_, operands[0]);
      return require(operands.size() <= 1 && given == function_.result,
                     "the value's type is not the function's result");
    }
    require(inst.imm < id.index && has_trait(body_[inst.target()].op, kOpens) && body_[inst.target()].imm > id.index,
            "it does not stand in its construct");
    const Inst& construct = body_[inst.target()];
    if (inst.op == Op::Exit) {
      is_exited_[inst.imm] = true;
      return check_feeds(operands, construct.target());
    }
    require(open_.back().construct == inst.target(), "it does not stand in its construct's own region");
    const InstId next(id.index + 1);
    const bool is_placed = inst.op == Op::Continue ? construct.op == Op::Loop : body_[next].op == Op::Case;
    require(is_placed, "it has nowhere to go");
    check_feeds(operands, inst.op == Op::Continue ? inst.target() : next);
  }

  Module& module_;
  const Function& function_;
  const Body& body_;
  std::vector<bool> is_visible_;  // By instruction.
  std::vector<bool> is_exited_;
  std::vector<InstId> visible_;
  std::vector<Region> open_;
};

}  // namespace

std::string verify(Module& module) { return verify(module, module.globals.ids(), module.function_ids()); }

std::string verify(Module& module, IdRange<GlobalId> globals, IdRange<FunctionId> functions) {
  for (const GlobalId id : globals) {
    const Global& global = module.globals[id];
    if (global.initializer &&
        (!global.initializer.is_constant() || module.constants[global.initializer].type != global.type)) {
      return fmt::format("the initialiser of '{}' is not a constant of its type", global.name);
    }
  }
  for (const FunctionId id : functions) {
    const Function& function = module[id];
    if (function.is_dead || function.linkage == Linkage::Imported) continue;
    if (std::string fault = Verifier(module, function).verify(); !fault.empty()) return fault;
  }
  return {};
}

}  // namespace sheen::ir
