// Each function is first simplified alone. Then each function that survives takes in its callees from the top
// down, so an instruction is cloned once for each place where it ends up, and constant arguments prune a callee
// before the calls in its dead branches are looked at.

#include <algorithm>

#include "base/limits.h"
#include "opt/nesting.h"
#include "opt/passes.h"
#include "opt/places.h"

namespace sheen::opt {

namespace {

bool links_later(const Context& context) {
  return context.target.links_libraries && context.options.stage == Stage::Library;
}

// A handle cannot be passed, so a function that takes or gives one is inlined whatever it asks.
bool passes_objects(const Types& types, const ir::Function& function) {
  const auto has_object = [&](TypeId type) {
    return holds(types, types[type].kind == TypeKind::Pointer ? types[type].element : type, TypeKind::Object);
  };
  return has_object(function.result) || std::any_of(function.parameters.begin(), function.parameters.end(), has_object);
}

bool stays_a_call(const ir::Module& module, const ir::Function& callee) {
  return callee.is_noinline && links_later(module.context) && !passes_objects(module.types, callee);
}

constexpr uint64_t kMostReserved = 1 << 15;

// About how large a function is with all its callees in it. `sizes` holds the answers so far.
uint64_t inlined_size(const ir::Module& module, ir::FunctionId function, std::vector<uint64_t>& sizes,
                      uint32_t depth = 0) {
  constexpr uint32_t kDeepest = 32;
  uint64_t& size = sizes[function.index];
  if (size != 0 || depth == kDeepest) return size;
  size = module[function].body.size();
  for (const Inst& inst : module[function].body.insts) {
    if (inst.op == Op::Call) size += inlined_size(module, ir::FunctionId(inst.imm), sizes, depth + 1);
  }
  return size = std::min(size, kMostReserved);
}

// What all the inlining of one module shares.
struct Progress {
  std::vector<ir::FunctionId> survivors;
  std::vector<bool> survives;
  uint64_t cloned = 0;
  uint32_t depth = 0;

  void keep(ir::FunctionId function) {
    if (!survives[function.index]) survivors.push_back(function);
    survives[function.index] = true;
  }
};

class Inliner final : public Cloner {
 public:
  Inliner(Builder& builder, const Body& source, Progress& progress, ir::InlineId site = {})
      : Cloner(builder, source), progress_(progress) {
    inlined_at_ = site;
  }

 private:
  Value clone(InstId id) override {
    if (source_[id].op != Op::Call) return copy(id);
    const ir::FunctionId function(source_[id].imm);
    const ir::Function& callee = module_[function];
    if (callee.linkage == ir::Linkage::Imported || (stays_a_call(module_, callee) && can_pass_arguments(id))) {
      progress_.keep(function);
      return copy(id);
    }
    charge(callee);
    ++progress_.depth;
    const ir::InlineId site = module_.inlined_calls.add({builder_.location(), function});
    // On the heap, to keep a deep chain of calls within a small stack.
    const Value result = std::make_unique<Inliner>(builder_, callee.body, progress_, site)->run_as_callee(*this, id);
    --progress_.depth;
    return result;
  }

  // A method's object may lie in a buffer or in groupshared memory, where no parameter can point.
  bool can_pass_arguments(InstId call) {
    return std::ranges::all_of(operands(call), [&](Value argument) {
      if (builder_.type(argument).kind != TypeKind::Pointer) return true;
      const ir::Space space = module_.space_of(builder_.body(), argument);
      return space != ir::Space::GroupShared && !is_in_resource(space);
    });
  }

  Value run_as_callee(const Inliner& caller, InstId call) {
    const uint32_t count = caller.source_[call].operand_count;
    for (uint32_t i = 0; i < count; ++i) set(InstId(i), caller.operand(call, i));
    const auto is_return = [](const Inst& inst) { return inst.op == Op::Return; };
    if (std::any_of(source_.insts.begin(), source_.insts.end() - 1, is_return)) block_ = builder_.begin_block();
    run(InstId(count), InstId(source_.size()));
    if (block_) {
      const Values results = builder_.end();
      if (!results.empty()) result_ = results[0];
    }
    return result_;
  }

  InstId control(InstId id) override {
    if (source_[id].op != Op::Return || !inlined_at_) return Cloner::control(id);
    if (block_) {
      builder_.exit(block_, operands(id));
    } else if (source_[id].operand_count != 0) {
      result_ = operand(id, 0);
    }
    return InstId(id.index + 1);
  }

  void charge(const ir::Function& callee) {
    Diagnostics& diags = module_.context.diags;
    const SourceLoc loc = builder_.location().source;
    if (progress_.depth == limits::kCallDepth) diags.fatal(loc, "calls nest more than {} deep", limits::kCallDepth);
    progress_.cloned += callee.body.size();
    if (progress_.cloned > limits::kInlinedInstructions) {
      diags.fatal(loc, "inlining '{}' grows the shader past the limit of {} instructions", callee.name,
                  limits::kInlinedInstructions);
    }
  }

  Progress& progress_;

  InstId block_;  // What a return leaves, if the callee has an early one.
  Value result_;
};

}  // namespace

void inline_calls(ir::Module& module) {
  Progress progress;
  progress.survives.resize(module.functions.size());
  for (const ir::FunctionId id : module.function_ids()) {
    ir::Function& function = module[id];
    if (!is_defined(function)) continue;
    if (function.linkage != ir::Linkage::Internal || id == module.initializer) progress.keep(id);
    if (function.linkage == ir::Linkage::Internal || contains(function.body, Op::Call)) {
      promote_without_folding(module, function);
    }
  }

  // A survivor may be another's callee too, so the old bodies stay until all the new ones are made.
  std::vector<std::pair<ir::FunctionId, Body>> bodies;
  std::vector<uint64_t> sizes(module.functions.size());
  for (size_t i = 0; i < progress.survivors.size(); ++i) {
    const ir::FunctionId id = progress.survivors[i];
    if (!contains(module[id].body, Op::Call)) continue;
    Builder builder(module);
    const uint64_t size = inlined_size(module, id, sizes);
    builder.reserve(size, 2 * size);
    builder.reserve_numbering(static_cast<uint32_t>(size / 2));
    Inliner(builder, module[id].body, progress).run();
    bodies.emplace_back(id, builder.finish(module[id].result));
  }
  for (auto& [id, body] : bodies) module[id].body = std::move(body);
  for (const ir::FunctionId id : module.function_ids()) {
    if (progress.survives[id.index]) continue;
    module[id].is_dead = true;
    module[id].body = {};
  }
}

}  // namespace sheen::opt
