#pragma once

#include <vector>

#include "ir/module.h"

namespace sheen::lower {

// Who calls whom, and the rules about that.
class CallGraph {
 public:
  void add(ir::FunctionId caller, ir::FunctionId callee, SourceLoc loc);
  // Neither of the two may call the other.
  void add_hull_shader(ir::FunctionId entry, ir::FunctionId patch_function) {
    hull_shaders_.push_back({entry, patch_function});
  }

  // Reports recursion, and calls of functions that have no body where none can be linked in.
  void check(const ir::Module& module, bool is_linkable);

 private:
  struct Call {
    ir::FunctionId callee;
    SourceLoc loc;
  };
  struct HullShader {
    ir::FunctionId entry;
    ir::FunctionId patch_function;
  };

  void check_recursion(const ir::Module& module) const;
  void check_definitions(const ir::Module& module, bool is_linkable) const;
  std::vector<bool> reachable_from(ir::FunctionId root) const;

  std::vector<SmallVector<Call, 4>> calls_;  // By caller.
  std::vector<HullShader> hull_shaders_;
};

}  // namespace sheen::lower
