#include "opt/pipeline.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "ir/verify.h"
#include "opt/cloner.h"
#include "opt/passes.h"

namespace sheen::opt {

namespace {

// Unrolling makes array indices constant, and promoting those arrays may settle the bounds of further loops.
constexpr int kUnrollRounds = 4;

using FunctionPass = bool (*)(ir::Module&, ir::Function&);

void verify_after([[maybe_unused]] ir::Module& module, [[maybe_unused]] std::string_view pass) {
#ifndef NDEBUG
  const std::string fault = ir::verify(module);
  if (!fault.empty()) throw std::logic_error("invalid IR after " + std::string(pass) + ": " + fault);
#endif
}

template <FunctionPass pass>
void on_each_function(ir::Module& module) {
  for (ir::Function& function : module.functions) {
    if (is_defined(function)) pass(module, function);
  }
}

struct NamedPass {
  std::string_view name;
  FunctionPass on_function;
  ModulePass on_module;
};

template <FunctionPass pass>
constexpr NamedPass function_pass(std::string_view name) {
  return {name, pass, on_each_function<pass>};
}

constexpr NamedPass kInline{"inline", nullptr, inline_calls};
constexpr NamedPass kStatics{"statics", nullptr, localize_statics};
constexpr NamedPass kSplitStructs{"split-structs", nullptr, split_structs};
constexpr NamedPass kPrecise{"precise", nullptr, spread_precise};
constexpr NamedPass kScalarize{"scalarize", nullptr, scalarize};
constexpr NamedPass kFollowOwnVariables = function_pass<follow_own_variables>("follow-own-variables");
constexpr NamedPass kFollowVariables = function_pass<follow_variables>("follow-variables");
constexpr NamedPass kSharedArguments = function_pass<share_arguments>("shared-arguments");
constexpr NamedPass kIdleCopies = function_pass<remove_idle_copies>("idle-copies");
constexpr NamedPass kExpandCopies = function_pass<expand_copies>("expand-copies");
constexpr NamedPass kPromote = function_pass<promote_variables>("promote");
constexpr NamedPass kDeadCode = function_pass<remove_dead_code>("dead-code");
constexpr NamedPass kForwardLoads = function_pass<forward_loads>("forward-loads");
constexpr NamedPass kConstantArrays = function_pass<hoist_constant_arrays>("constant-arrays");
constexpr NamedPass kEarlyExits = function_pass<nest_early_exits>("early-exits");
constexpr NamedPass kHoistCommon = function_pass<hoist_common_code>("hoist-common");
constexpr NamedPass kIfConversion = function_pass<convert_ifs>("if-conversion");
constexpr NamedPass kReassociate = function_pass<reassociate>("reassociate");
constexpr NamedPass kFoldLoads = function_pass<fold_loads>("fold-loads");
constexpr NamedPass kFold = function_pass<fold_all>("fold");
constexpr NamedPass kUnroll = function_pass<unroll_loops>("unroll");
constexpr NamedPass kUnreadGroupShared = function_pass<localize_unread_group_shared>("unread-group-shared");
constexpr NamedPass kPendingBarriers = function_pass<settle_barriers>("pending-barriers");
constexpr NamedPass kUninitialized = function_pass<replace_uninitialized>("uninitialized");
constexpr NamedPass kMergeHandles = function_pass<merge_handles>("merge-handles");
constexpr NamedPass kNonUniform = function_pass<flag_non_uniform>("non-uniform");

constexpr NamedPass kPasses[] = {
    kInline,
    kStatics,
    kSplitStructs,
    kPrecise,
    kSharedArguments,
    kIdleCopies,
    kExpandCopies,
    kPromote,
    kDeadCode,
    kForwardLoads,
    kConstantArrays,
    kEarlyExits,
    kHoistCommon,
    kIfConversion,
    kReassociate,
    kFoldLoads,
    kFold,
    kUnroll,
    kUnreadGroupShared,
    kPendingBarriers,
    kUninitialized,
    kMergeHandles,
    kNonUniform,
    {"prepare", nullptr, prepare},
    kScalarize,
    {"optimize", nullptr, optimize},
    {"legalize-resources", nullptr, legalize_resources},
};

// Says whether a pass on functions changed any.
bool run(ir::Module& module, const NamedPass& pass) {
  bool changed = false;
  if (pass.on_function) {
    for (ir::Function& function : module.functions)
      changed |= is_defined(function) && pass.on_function(module, function);
    if (!changed) return false;
  } else {
    pass.on_module(module);
  }
  verify_after(module, pass.name);
  return changed;
}

// Says whether any loop was unrolled. The last round may leave dead code.
bool unroll(ir::Module& module) {
  const auto has_work = [&](const ir::Function& function) {
    return is_defined(function) && may_unroll_loops(module, function);
  };
  int rounds = 0;
  while (rounds < kUnrollRounds && run(module, kUnroll)) {
    ++rounds;
    run(module, kStatics);
    run(module, kFoldLoads);
    run(module, kPromote);
    run(module, kConstantArrays);
    if (std::ranges::none_of(module.functions, has_work)) break;
    run(module, kDeadCode);  // It would count towards the size of a loop.
  }
  return rounds != 0;
}

}  // namespace

void prepare(ir::Module& module) {
  if (module.debug) run(module, kFollowOwnVariables);
  run(module, kInline);
  if (module.context.diags.has_errors()) throw CompileAborted{};
  run(module, kSharedArguments);
  if (module.debug) run(module, kFollowVariables);
  // Splitting turns the array fields of structs into variables, which the same two passes can then treat alone.
  run(module, kStatics);
  run(module, kIdleCopies);
  run(module, kSplitStructs);
  run(module, kStatics);
  run(module, kIdleCopies);
  run(module, kExpandCopies);
  run(module, kFoldLoads);
  run(module, kPromote);
  if (module.precise_is_pending) run(module, kPrecise);
  run(module, kConstantArrays);
  run(module, kDeadCode);
  for (const ir::Function& function : module.functions) {
    if (is_defined(function)) report_read_only_writes(module, function);
  }
}

void optimize(ir::Module& module) {
  const bool optimizes = module.context.options.optimization > 0;
  if (module.is_scalarized) run(module, kDeadCode);
  if (unroll(module) && !optimizes) run(module, kDeadCode);
  if (optimizes) {
    if (run(module, kForwardLoads)) {
      run(module, kPromote);
      run(module, kConstantArrays);
      run(module, kDeadCode);
    }
    run(module, kEarlyExits);
    run(module, kHoistCommon);
    run(module, kIfConversion);
    // Either one folds everything. Only scalar code has factors to share.
    run(module, module.is_scalarized ? kReassociate : kFold);
    run(module, kDeadCode);
    if (run(module, kUnreadGroupShared)) run(module, kDeadCode);
  }
  run(module, kPendingBarriers);
  if (std::exchange(module.marks_uninitialized, false) && run(module, kUninitialized)) run(module, kDeadCode);
  for (const ir::Function& function : module.functions) {
    if (is_defined(function)) report_rolled_loops(module, function);
  }
  if (module.context.diags.has_errors()) throw CompileAborted{};
}

void legalize_resources(ir::Module& module) {
  if (run(module, kMergeHandles)) {
    run(module, kDeadCode);
    // An `if` that only chose among handles now chooses among numbers.
    if (module.context.options.optimization > 0 && run(module, kIfConversion)) {
      run(module, kFold);
      run(module, kDeadCode);
    }
  }
  run(module, kNonUniform);
}

ModulePass find_pass(std::string_view name) {
  const auto* found =
      std::find_if(std::begin(kPasses), std::end(kPasses), [&](const NamedPass& pass) { return pass.name == name; });
  return found == std::end(kPasses) ? nullptr : found->on_module;
}

}  // namespace sheen::opt
