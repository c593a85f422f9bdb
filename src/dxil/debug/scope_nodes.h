#pragma once

#include <map>
#include <vector>

#include "dxil/debug/type_nodes.h"

namespace sheen::dxil {

// Functions with their blocks and variables, and the locations inside them.
class ScopeNodes {
 public:
  struct Local {
    bc::NodeRef node;
    bc::DebugLocation declaration;
  };

  ScopeNodes(DebugRecords& records, TypeNodes& types);

  // What follows concerns the body of this function, with all that is inlined into it.
  void enter(ir::FunctionId outermost);
  bc::DebugLocation locate(ir::Location location);
  Local local(ir::DebugVariableId variable, ir::InlineId call);

  // Describes the functions that left no code too.
  void describe_the_rest();
  std::span<const bc::NodeRef> subprograms() const { return subprograms_; }

 private:
  struct Scope {
    bc::NodeRef node;
    bc::NodeRef file;
  };
  struct Described {
    std::vector<Scope> scopes;  // The subprogram comes first.
    std::vector<Local> locals;
  };

  const Described& describe(const ir::DebugFrame& frame);
  Scope subprogram(const ir::DebugFrame& frame);
  Local variable(const ir::DebugVariable& variable, const Scope& scope);
  bc::NodeRef in_file(const Scope& scope, bc::NodeRef file);
  bc::NodeRef call_node(ir::InlineId call);

  DebugRecords& records_;
  TypeNodes& types_;
  ir::Module& module_;
  ir::DebugInfo& debug_;
  ir::FunctionId outermost_;
  std::vector<Described> functions_;  // By a frame's owner.
  std::vector<bc::NodeRef> subprograms_;
  std::vector<bc::NodeRef> calls_;                                  // By inlined call.
  std::map<std::pair<uint32_t, uint32_t>, bc::NodeRef> elsewhere_;  // By scope and file.
};

}  // namespace sheen::dxil
