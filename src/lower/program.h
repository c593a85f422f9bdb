#pragma once

#include <vector>

#include "ast/ast.h"
#include "ir/builder.h"
#include "lower/call_graph.h"
#include "lower/debug_info.h"
#include "lower/type_map.h"
#include "lower/uniforms.h"

namespace sheen::lower {

// What a variable's name stands for: a pointer to its storage or, if it never changes, its value.
struct Binding {
  ir::Value value;
  bool is_pointer = true;
};

// An output stream of a geometry shader. At run time a stream is its position in `Program::streams`.
struct Stream {
  ir::GlobalId output;
  uint32_t number = 0;
};

// What the lowering of all functions shares. Functions and statics are lowered when something first names them.
class Program {
 public:
  Program(const ast::Ast& tree, ir::Module& output);

  const Options& options() const { return module.context.options; }
  const TargetInfo& target() const { return module.context.target; }
  Diagnostics& diags() const { return module.context.diags; }

  // Whether functions may be called from outside, and defined there.
  bool is_linkable() const { return options().stage == Stage::Library && target().links_libraries; }

  // Declares the function; `finish` gives it its body.
  ir::FunctionId function(ast::FunctionId source);
  // A function with unbounded array parameters has a copy for each set of lengths that it is called with.
  ir::FunctionId specialize(ast::FunctionId source, std::vector<ir::TypeId> passed);
  // Where a function with `[[vk::ext_instruction]]` stands in the module's list.
  uint32_t inline_instruction(ast::FunctionId source);
  // Whether the IR passes it as a pointer.
  bool passes_by_pointer(ast::TypeId type, ast::Direction direction) const {
    return direction != ast::Direction::In || is_aggregate(ast.types[type]);
  }

  // Where a variable is defined among the globals, from one. Zero for a local.
  uint32_t file_position(ast::VarId variable) const { return file_positions_[variable]; }
  // A string is its position in the module's list.
  ir::Value string(Symbol text);

  // A static or groupshared variable.
  Binding global(ast::VarId variable);
  // The flag that says whether a static local with a run-time initialiser has its value. None for other statics.
  ir::GlobalId initialization_guard(ast::VarId variable) const { return guards_[variable]; }
  ir::GlobalId allocate_global(const ast::Variable& variable);
  ir::GlobalId constant_global(ir::Value constant);
  // The function that gives statics their values. `finish` writes it, once all are known.
  ir::FunctionId initializer() const { return initializer_; }

  // Lowers all that has been named, and checks the call graph.
  void finish();

  const ast::Ast& ast;
  ir::Module& module;
  TypeMap types;
  const UniformBindings uniforms;
  SparseMap<ast::VarId, Binding> bindings;
  std::vector<Stream> streams;
  std::vector<ast::FunctionId> lowered_functions;
  CallGraph calls;
  std::optional<ProgramDescriber> describer;  // With debug info.

 private:
  struct StaticInitializer {
    ast::VarId variable;
    ir::FunctionId function;
  };
  struct Instance {
    ast::FunctionId source;
    ir::FunctionId function;
  };

  ir::FunctionId declare(ast::FunctionId source);
  bool is_timeless(ast::ExprId initializer) const;
  void initialize_static(ast::VarId id);
  void write_initializer();

  SparseMap<ast::FunctionId, ir::FunctionId> functions_;
  SparseMap<ast::FunctionId, uint32_t> inline_instructions_;  // From one.
  std::vector<Instance> specializations_;
  std::vector<Instance> pending_;
  SparseMap<ast::VarId, ir::GlobalId> guards_;
  SparseMap<ast::VarId, uint32_t> file_positions_;
  SparseMap<Symbol, ir::Value> strings_;
  std::vector<ir::GlobalId> constant_globals_;  // By ConstantId.
  std::vector<StaticInitializer> static_initializers_;
  ir::FunctionId initializer_;
};

}  // namespace sheen::lower
