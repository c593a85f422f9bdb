#include "lower/call_graph.h"

namespace sheen::lower {

void CallGraph::add(ir::FunctionId caller, ir::FunctionId callee, SourceLoc loc) {
  if (calls_.size() <= caller.index) calls_.resize(caller.index + 1);
  calls_[caller.index].push_back({callee, loc});
}

void CallGraph::check(const ir::Module& module, bool is_linkable) {
  calls_.resize(module.functions.size());
  check_recursion(module);
  check_definitions(module, is_linkable);
  if (!module.context.target.keeps_hull_phases_apart) return;
  for (const auto& [entry, patch_function] : hull_shaders_) {
    if (reachable_from(entry)[patch_function.index] || reachable_from(patch_function)[entry.index]) {
      module.context.diags.error(module[entry].loc,
                                 "the hull shader '{}' and its patch function '{}' must not call one another",
                                 module[entry].name, module[patch_function].name);
    }
  }
}

void CallGraph::check_recursion(const ir::Module& module) const {
  enum class Mark : uint8_t { Unseen, Open, Done };
  struct Frame {
    ir::FunctionId function;
    size_t next_call = 0;
  };
  std::vector<Mark> marks(calls_.size());
  std::vector<Frame> stack;
  for (const ir::FunctionId root : module.function_ids()) {
    if (marks[root.index] == Mark::Unseen) stack.push_back({root});
    while (!stack.empty()) {
      Frame& frame = stack.back();
      const std::span<const Call> calls = calls_[frame.function.index];
      if (frame.next_call == calls.size()) {
        marks[frame.function.index] = Mark::Done;
        stack.pop_back();
        continue;
      }
      marks[frame.function.index] = Mark::Open;
      const Call& call = calls[frame.next_call++];
      if (marks[call.callee.index] == Mark::Open) {
        const ir::Function& callee = module[call.callee];
        module.context.diags.error(callee.loc, "'{}' calls itself, and a shader has no call stack; write a loop",
                                   callee.name);
        module.context.diags.note(call.loc, "through this call");
        return;
      }
      if (marks[call.callee.index] == Mark::Unseen) stack.push_back({call.callee});
    }
  }
}

// Statics get their values before linked code may run.
void CallGraph::check_definitions(const ir::Module& module, bool is_linkable) const {
  if (is_linkable && !module.initializer) return;
  const std::vector<bool> is_checked =
      is_linkable ? reachable_from(module.initializer) : std::vector<bool>(calls_.size(), true);
  for (const ir::FunctionId caller : module.function_ids()) {
    if (!is_checked[caller.index]) continue;
    for (const Call& call : calls_[caller.index]) {
      const ir::Function& callee = module[call.callee];
      if (callee.linkage != ir::Linkage::Imported) continue;
      module.context.diags.error(call.loc, "function '{}' is called{} but never defined", callee.name,
                                 is_linkable ? " to initialise a static variable" : "");
      module.context.diags.note(callee.loc, "declared here");
    }
  }
}

std::vector<bool> CallGraph::reachable_from(ir::FunctionId root) const {
  std::vector<bool> reached(calls_.size());
  std::vector<ir::FunctionId> pending{root};
  reached[root.index] = true;
  while (!pending.empty()) {
    const ir::FunctionId caller = pending.back();
    pending.pop_back();
    for (const Call& call : calls_[caller.index]) {
      if (!reached[call.callee.index]) pending.push_back(call.callee);
      reached[call.callee.index] = true;
    }
  }
  return reached;
}

}  // namespace sheen::lower
