#pragma once

// Describes the source to a debugger as it is lowered. Without debug info none of this exists.

#include <vector>

#include "ir/builder.h"
#include "lower/debug_types.h"

namespace sheen::lower {

class Program;
struct Binding;

bool describes_variables(const Context& context);

class ProgramDescriber {
 public:
  explicit ProgramDescriber(Program& program);

  // A static or groupshared variable, which may belong to a function.
  ir::DebugVariableId global(ast::VarId id);
  // Lets a lowered function see these statics, from its start.
  void view_statics(ir::FunctionId function, std::span<const ast::VarId> statics);
  // Once all is lowered.
  void finish();

  DebugTypes types;

 private:
  void describe_globals();
  void describe_buffer(ir::GlobalId buffer, std::span<const ir::DebugVariableId> members);

  Program& program_;
  ir::DebugInfo& debug_;
  SparseMap<ast::VarId, ir::DebugVariableId> described_;
  std::vector<ast::VarId> globals_;  // Those in `described_`.
};

class FunctionDescriber {
 public:
  FunctionDescriber(Program& program, ir::Builder& builder, ir::FunctionId function, const ast::Function& source);

  void locate(SourceLoc loc) { debug_.place(function_, loc, scope_); }
  // Marks the start of a statement, at the builder's location.
  void stop();
  // A block is a scope only if it declares something. `close` takes what `open` gave.
  ir::DebugScopeId open(const ast::Stmt& block);
  void close(ir::DebugScopeId outer) { scope_ = outer; }

  void declare_this(ast::TypeId type, ir::Value pointer);
  // A local or parameter that has just been bound.
  void declare(ast::VarId id);
  void mention_global(ast::VarId id);
  // Once the function has its body.
  void finish();

 private:
  void add(ir::DebugVariable variable, const Binding& binding);

  Program& program_;
  ir::DebugInfo& debug_;
  ir::Builder& builder_;
  ir::FunctionId function_;
  const ast::Function& source_;
  ir::DebugScopeId scope_;
  uint32_t arguments_ = 0;
  std::vector<ast::VarId> mentioned_;
};

}  // namespace sheen::lower
