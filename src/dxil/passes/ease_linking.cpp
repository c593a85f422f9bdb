// DXC's linker inlines, and then has only weak means to be rid of the vectors that a shader may not have. It fails on a
// matrix that several returns give, and on a matrix or a struct of vectors that is indexed at run time. Neither may
// reach it through a call between libraries.

#include <algorithm>
#include <vector>

#include "dxil/passes/passes.h"
#include "opt/expand_copies.h"
#include "opt/passes.h"

namespace sheen::dxil {
namespace {

using ir::Op;
using ir::TypeKind;

bool is_hard_to_index(const ir::Types& types, ir::TypeId type) {
  if (types[type].count == ir::Type::kUnbounded || opt::cell_count(types, type) > opt::kMaxSpeltOutCells) return false;
  return opt::holds(types, type, TypeKind::Matrix) ||
         (types[types.innermost(type)].kind == TypeKind::Struct && opt::holds(types, type, TypeKind::Vector));
}

// What a function does with each variable and parameter, by instruction.
struct RootUse {
  bool is_indexed = false;  // At run time, and hard to.
  bool is_written = false;
  bool is_passed = false;
};

std::vector<RootUse> survey_roots(const ir::Module& module, const ir::Body& body) {
  std::vector<RootUse> uses(body.size());
  for (const ir::Inst& inst : body.insts) {
    if (inst.op != Op::Access && !has_trait(inst.op, ir::kWrites)) continue;
    for (uint32_t position = 0; position < inst.operand_count; ++position) {
      const ir::Value root = body.root_of(body.operands(inst)[position]);
      const ir::Inst* const made = root.is_inst() ? &body[root.inst()] : nullptr;
      if (made == nullptr || (made->op != Op::Variable && made->op != Op::Param)) continue;
      const ir::Type& pointer = module.types[made->type];
      if (pointer.kind != TypeKind::Pointer) continue;
      RootUse& use = uses[root.inst().index];
      use.is_written |= opt::may_write(inst.op, position);
      use.is_passed |= inst.op == Op::Call;
      if (inst.op == Op::Access && !use.is_indexed && !body.operands(inst)[1].is_constant())
        use.is_indexed = is_hard_to_index(module.types, pointer.element);
    }
  }
  return uses;
}

// Indexes a copy in place of what another library can see, and joins the returns if asked to.
class Easer final : public opt::Cloner {
 public:
  Easer(ir::Builder& builder, const ir::Function& function, std::span<const RootUse> uses, bool joins_returns)
      : Cloner(builder, function.body), function_(function), uses_(uses), joins_returns_(joins_returns) {}

  ir::Body finish() {
    run();
    if (joins_returns_) {
      const ir::Values results = builder_.end();
      if (!results.empty()) builder_.return_value(results[0]);
    }
    return builder_.finish(function_.result);
  }

 private:
  struct Stand {
    ir::Value given;
    ir::Value copy;
    bool is_written = true;
  };

  Stand stand_in_for(ir::Value pointer) {
    const ir::Value copy = builder_.variable(builder_.pointee(pointer));
    builder_.copy(copy, pointer);
    return {pointer, copy};
  }

  void begin_body() override {
    for (uint32_t at = 0; at < function_.parameters.size() && function_.linkage == ir::Linkage::Exported; ++at) {
      if (!uses_[at].is_indexed) continue;
      parameters_.push_back(stand_in_for(map(ir::InstId(at))));
      parameters_.back().is_written = uses_[at].is_written;
      set(ir::InstId(at), parameters_.back().copy);
    }
    if (joins_returns_) block_ = builder_.begin_block();
  }

  void give_back(std::span<const Stand> stands) {
    for (const Stand& each : stands) {
      if (each.is_written) builder_.copy(each.given, each.copy);
    }
  }

  ir::InstId control(ir::InstId id) override {
    if (source_[id].op != Op::Return) return Cloner::control(id);
    give_back(parameters_);
    if (!joins_returns_) return Cloner::control(id);
    builder_.exit(block_, operands(id));
    return ir::InstId(id.index + 1);
  }

  // A parameter may be a ray's payload, which must be up to date wherever the shader can end.
  ir::Value clone(ir::InstId id) override {
    const Op op = source_[id].op;
    if (op == Op::Call || op == Op::IgnoreHit || op == Op::AcceptHit) give_back(parameters_);
    if (op != Op::Call) return copy(id);
    ir::Values arguments = operands(id);
    std::vector<Stand> passed;
    for (uint32_t at = 0; at < arguments.size(); ++at) {
      const ir::Value root = source_.root_of(source_.operand(id, at));
      if (!root.is_inst() || !uses_[root.inst().index].is_indexed) continue;
      const auto parameter = std::ranges::find(parameters_, arguments[at], &Stand::copy);
      if (parameter != parameters_.end()) {
        passed.push_back({parameter->copy, parameter->given});
      } else if (builder_.body().match(builder_.body().root_of(arguments[at]), Op::Variable) != nullptr) {
        passed.push_back(stand_in_for(arguments[at]));
      } else {
        continue;
      }
      arguments[at] = passed.back().copy;
    }
    const ir::Value result = copy(id, arguments);
    give_back(passed);
    return result;
  }

  const ir::Function& function_;
  std::span<const RootUse> uses_;
  bool joins_returns_;
  std::vector<Stand> parameters_;
  ir::InstId block_;
};

// Says whether the function changed.
bool ease(ir::Module& module, ir::Function& function) {
  const ir::Body& body = function.body;
  const bool is_exported = function.linkage == ir::Linkage::Exported;
  if (!is_exported && std::ranges::count(body.insts, Op::Call, &ir::Inst::op) == 0) return false;
  const bool joins_returns = is_exported && module.types[function.result].kind == TypeKind::Matrix &&
                             std::ranges::count(body.insts, Op::Return, &ir::Inst::op) > 1;
  const std::vector<RootUse> uses = survey_roots(module, body);
  bool has_work = joins_returns;
  for (const ir::InstId id : body.ids()) {
    const bool is_seen_outside = body[id].op == Op::Param ? is_exported : uses[id.index].is_passed;
    has_work |= is_seen_outside && uses[id.index].is_indexed;
  }
  if (!has_work) return false;
  ir::Builder builder(module);
  function.body = Easer(builder, function, uses, joins_returns).finish();
  return true;
}

}  // namespace

void ease_linking(ir::Module& module) {
  if (module.context.options.stage != Stage::Library) return;
  std::vector<ir::Function*> changed;
  for (ir::Function& function : module.functions) {
    if (opt::is_defined(function) && ease(module, function)) changed.push_back(&function);
  }
  if (!changed.empty()) opt::split_structs(module);
  for (ir::Function* const function : changed) {
    opt::expand_copies(module, *function);
    opt::promote_variables(module, *function);
    opt::remove_dead_code(module, *function);
  }
}

}  // namespace sheen::dxil
