#include <algorithm>

#include "ast/labels.h"
#include "lower/function_lowering.h"
#include "lower/operators.h"
#include "lower/queries.h"
#include "lower/unroll_hints.h"

namespace sheen::lower {
namespace {

using ast::StmtKind;
using ir::Op;
using ir::Value;

static_assert(static_cast<int>(ast::ControlHint::FastOpt) == static_cast<int>(ir::Hint::FastOpt));

ir::Hint hint_of(const ast::Stmt& stmt) { return static_cast<ir::Hint>(stmt.hint); }

uint16_t loop_mode(const ast::Ast& ast, const ast::Stmt& loop, const Options& options) {
  uint32_t count = std::min(loop.unroll_count, ir::kMaxUnrollCount);
  if (loop.hint == ast::ControlHint::Unroll && count == 0 && !must_be_unrolled(ast, loop, options))
    count = ir::kOptionalUnrollCount;
  return static_cast<uint16_t>(static_cast<uint32_t>(loop.hint) | count << ir::kHintBits);
}

bool is_label(const ast::Stmt& stmt) { return stmt.kind == StmtKind::Case || stmt.kind == StmtKind::Default; }

// A longer else-if chain would near the limits that both targets put on nesting.
constexpr uint32_t kMaxNestedArms = 100;

const ast::Stmt* next_arm(const ast::Ast& ast, const ast::Stmt& arm) {
  if (arm.children.size() < 2 || ast.stmts[arm.children[1]].kind != StmtKind::If) return nullptr;
  return &ast.stmts[arm.children[1]];
}

uint32_t count_arms(const ast::Ast& ast, const ast::Stmt& first) {
  uint32_t count = 0;
  for (const ast::Stmt* arm = &first; arm != nullptr; arm = next_arm(ast, *arm)) ++count;
  return count;
}

// Whether a local or parameter needs no storage.
bool is_just_a_value(const ast::Ast& ast, const ast::Variable& variable) {
  return !variable.is_written && !variable.is_precise && !is_aggregate(ast.types[variable.type]) &&
         !variable.annotations->vk.spirv->storage_class;
}

bool has_effects(const ir::Body& body) {
  return std::any_of(body.insts.begin(), body.insts.end(),
                     [](const ir::Inst& inst) { return ir::has_trait(inst.op, ir::kWrites); });
}

}  // namespace

FunctionLowering::FunctionLowering(Program& program, ir::FunctionId function)
    : program_(program), ast_(program.ast), function_(function), b_(program.module) {
  b_.set_precise(program.options().ieee_strict);
  locate(program.module[function].loc);
}

void FunctionLowering::lower_body(const ast::Function& source) {
  result_is_precise_ = source.is_precise;
  if (program_.describer) describer_.emplace(program_, b_, function_, source);
  bind_parameters(source);
  statement(source.body);
  ir::Function& lowered = program_.module[function_];
  lowered.body = b_.finish(lowered.result);
  if (describer_) describer_->finish();
}

void FunctionLowering::lower_getter(ast::ExprId expr) {
  ir::Function& lowered = program_.module[function_];
  b_.return_value(convert_numeric(b_, value(expr), lowered.result));
  lowered.body = b_.finish(lowered.result);
}

Value FunctionLowering::lower_static_initializer(ast::VarId id) {
  const ast::Variable& variable = ast_.variables[id];
  const Value storage = program_.bindings[id].value;
  if (!variable.initializer) {
    construct_objects(storage, variable.type);
  } else {
    const Value result = evaluate(variable.initializer);
    Value constant = result;
    if (result.is_global() && program_.module.globals[result.global()].space == ir::Space::Constant) {
      constant = program_.module.globals[result.global()].initializer;
    }
    const bool takes_constant = program_.module.globals[storage.global()].space != ir::Space::Inline;
    if (takes_constant && constant.is_constant() && !has_effects(b_.body())) return constant;
    if (has_aggregate_type(variable.initializer)) {
      b_.copy(storage, result);
    } else {
      b_.store(storage, result);
    }
  }
  program_.module[function_].body = b_.finish(ir::Types::kVoid);
  return {};
}

void FunctionLowering::bind_parameters(const ast::Function& source) {
  ir::Values passed;
  for (const ir::TypeId parameter : program_.module[function_].parameters) passed.push_back(b_.parameter(parameter));
  const Value* next = passed.begin();
  if (is_aggregate(ast_.types[source.result])) result_pointer_ = *next++;
  if (source.this_type) this_pointer_ = *next++;
  if (source.this_type && describer_) describer_->declare_this(source.this_type, this_pointer_);

  for (const ast::VarId id : source.parameters) {
    const ast::Variable& parameter = ast_.variables[id];
    const Value argument = *next++;
    program_.types.require(*parameter.annotations);
    if (program_.passes_by_pointer(parameter.type, parameter.direction)) {
      program_.bindings[id] = {argument};
      if (describer_) describer_->declare(id);
      if (parameter.direction == ast::Direction::Reference) reference_parameters_.push_back(argument);
      if (parameter.is_precise) precise_parameters_.push_back(argument);
      if (parameter.direction == ast::Direction::In || parameter.direction == ast::Direction::InOut)
        note_write(argument);
    } else if (is_just_a_value(ast_, parameter)) {
      program_.bindings[id] = {argument, false};
      if (describer_) describer_->declare(id);
    } else {
      allocate(id);
      b_.store(program_.bindings[id].value, argument);
    }
  }
}

void FunctionLowering::statement(ast::StmtId id) {
  const ast::Stmt& stmt = ast_.stmts[id];
  if (!b_.is_reachable()) return;
  if (stmt.kind == StmtKind::Block) return block(stmt);
  stop_at(stmt.loc);
  switch (stmt.kind) {
    case StmtKind::Declare: declare(stmt.variable, false); break;
    case StmtKind::Expression: discard(stmt.expr); break;
    case StmtKind::If: if_statement(stmt); break;
    case StmtKind::While:
    case StmtKind::DoWhile: loop(stmt); break;
    case StmtKind::Switch: switch_statement(stmt); break;
    case StmtKind::Block:
    case StmtKind::Case:
    case StmtKind::Default: break;  // Their switch lowers labels.
    case StmtKind::Break: b_.exit(targets_.on_break); break;
    case StmtKind::Continue: b_.exit(targets_.on_continue); break;
    case StmtKind::Return: return_statement(stmt); break;
    case StmtKind::Discard: b_.emit(Op::Discard, ir::Types::kVoid, {b_.constants().boolean(true)}); break;
  }
}

void FunctionLowering::block(const ast::Stmt& stmt) {
  const ir::DebugScopeId outer = describer_ ? describer_->open(stmt) : ir::DebugScopeId();
  if (stmt.children.empty()) locate(stmt.loc);
  for (const ast::StmtId child : stmt.children) statement(child);
  if (describer_) describer_->close(outer);
}

void FunctionLowering::declare(ast::VarId id, bool is_allocated) {
  const ast::Variable& variable = ast_.variables[id];
  if (variable.storage == ast::Storage::Static) return declare_static(id);
  if (variable.storage != ast::Storage::Local) return;
  program_.types.require(*variable.annotations);

  Binding& binding = program_.bindings[id];
  if (!is_allocated) {
    if (variable.initializer && is_just_a_value(ast_, variable)) {
      binding = {b_.constants().undefined(type(variable.type)), false};  // Its own initialiser may name it.
      binding.value = value(variable.initializer);
      if (describer_) describer_->declare(id);
      return;
    }
    allocate(id);
  }
  if (variable.initializer) {
    initialize(binding.value, variable.initializer);
  } else {
    construct_objects(binding.value, variable.type);
  }
}

void FunctionLowering::declare_static(ast::VarId id) {
  const Value storage = program_.global(id).value;
  if (describer_) describer_->mention_global(id);
  const ir::GlobalId guard = program_.initialization_guard(id);
  if (!guard) return;
  b_.begin_if(b_.unary(Op::Not, b_.load(guard)));
  initialize(storage, ast_.variables[id].initializer);
  b_.store(guard, b_.constants().boolean(true));
  b_.end();
}

void FunctionLowering::allocate(ast::VarId id) {
  const ast::Variable& variable = ast_.variables[id];
  // Only the module's own variables can have another storage class.
  const bool is_global = variable.storage == ast::Storage::Local && variable.annotations->vk.spirv->storage_class;
  program_.bindings[id] = {
      is_global ? Value(program_.allocate_global(variable))
                : b_.variable(type(variable.type), variable.name, variable.is_precise ? ir::kPrecise : 0)};
  if (describer_) describer_->declare(id);
}

// Ray queries and hit objects are ready for use once they are declared.
void FunctionLowering::construct_objects(Value pointer, ast::TypeId type_id) {
  if (program_.types.object_count(type_id) == 0) return;
  const ast::Type& declared = ast_.types[type_id];
  const ast::Type& inner = ast_.types[ast_.types.innermost(type_id)];
  const bool is_query = inner.is_object(ObjectKind::RayQuery);
  if (inner.kind == ast::TypeKind::Object && !is_query && inner.object != ObjectKind::HitObject) return;
  if (declared.kind == ast::TypeKind::Object) {
    b_.store(pointer, b_.emit(is_query ? Op::NewRayQuery : Op::HitNothing, type(type_id), {}));
  } else if (declared.kind == ast::TypeKind::Record) {
    const std::span<const ast::Field> fields = ast_.records[declared.record()].fields;
    for (uint32_t i = 0; i < fields.size(); ++i) {
      if (program_.types.object_count(fields[i].type) == 0) continue;
      construct_objects(b_.access(pointer, program_.types.slot(type_id, i).index), fields[i].type);
    }
  } else if (declared.kind == ast::TypeKind::Array && declared.count != ast::Type::kUnbounded) {
    for (uint32_t i = 0; i < declared.count; ++i) construct_objects(b_.access(pointer, i), declared.element);
  }
}

void FunctionLowering::if_statement(const ast::Stmt& stmt) {
  if (count_arms(ast_, stmt) > kMaxNestedArms) return long_if_chain(stmt);
  const Value condition = value(stmt.expr);
  if (const std::optional<int64_t> known = b_.constants().as_integer(condition)) {
    const size_t taken = *known != 0 ? 0 : 1;
    if (taken < stmt.children.size()) statement(stmt.children[taken]);
    return;
  }
  locate(stmt.loc);
  b_.begin_if(condition, hint_of(stmt));
  statement(stmt.children[0]);
  if (stmt.children.size() > 1) {
    b_.begin_else();
    statement(stmt.children[1]);
  }
  b_.end();
}

// The arms stand side by side in a block, which each leaves at its end.
void FunctionLowering::long_if_chain(const ast::Stmt& first) {
  const ir::InstId chain = b_.begin_block();
  for (const ast::Stmt* arm = &first; arm != nullptr; arm = next_arm(ast_, *arm)) {
    const Value condition = value(arm->expr);
    locate(arm->loc);
    b_.begin_if(condition, hint_of(*arm));
    statement(arm->children[0]);
    b_.exit(chain);
    b_.end();
    if (arm->children.size() > 1 && next_arm(ast_, *arm) == nullptr) statement(arm->children[1]);
  }
  b_.end();
}

void FunctionLowering::loop(const ast::Stmt& stmt, LabelSearch* search) {
  const JumpTargets outer = targets_;
  const ast::StmtId body = stmt.children[0];
  ir::Values no_params;
  if (stmt.expr) locate(ast_.exprs[stmt.expr].loc);  // Where DXC reports a loop that it cannot unroll.
  const ir::InstId construct = b_.begin_loop({}, loop_mode(ast_, stmt, program_.options()), no_params);
  if (search != nullptr) b_.begin_if(search_has_ended(*search));
  if (stmt.kind == StmtKind::While && stmt.expr) test_loop(stmt, construct);
  if (search != nullptr) b_.end();

  const bool continues = has_continue(ast_, body);
  targets_ = {construct, continues ? b_.begin_block() : ir::InstId()};
  if (search != nullptr) {
    search_statement(body, *search);
  } else {
    statement(body);
  }
  if (continues) b_.end();
  targets_ = outer;

  if (b_.is_reachable() && stmt.step) {
    if (describer_) stop_at(ast_.exprs[stmt.step].loc);
    discard(stmt.step);
  }
  if (b_.is_reachable() && stmt.kind == StmtKind::DoWhile) test_loop(stmt, construct);
  locate(stmt.loc);
  if (b_.is_reachable()) b_.continue_loop();
  b_.end();
}

void FunctionLowering::test_loop(const ast::Stmt& loop, ir::InstId construct) {
  const Value holds = value(loop.expr);
  if (const std::optional<int64_t> known = b_.constants().as_integer(holds)) {
    if (*known == 0) b_.exit(construct);
    return;
  }
  b_.begin_if(holds, count_is_limit(ast_, loop, program_.options()) ? ir::Hint::Unroll : ir::Hint::None);
  b_.begin_else();
  b_.exit(construct);
  b_.end();
}

void FunctionLowering::switch_statement(const ast::Stmt& stmt) {
  Value selector = value(stmt.expr);
  const Scalar declared = ast_.type_of(stmt.expr).scalar;
  if (declared == Scalar::Bool || declared == Scalar::LiteralInt) selector = b_.convert(selector, Scalar::Int32);
  const auto is_own_label = [&](ast::StmtId child) { return is_label(ast_.stmts[child]); };
  if (ast::labels_of(ast_, stmt.children).size() !=
      static_cast<size_t>(std::ranges::count_if(stmt.children, is_own_label)))
    return switch_by_search(stmt, selector);
  // A variable declared under one label is in scope under those that follow.
  const ir::DebugScopeId outer_scope = describer_ ? describer_->open(stmt) : ir::DebugScopeId();
  for (const ast::StmtId child : stmt.children) {
    const ast::Stmt& each = ast_.stmts[child];
    if (each.kind == StmtKind::Declare && ast_.variables[each.variable].storage == ast::Storage::Local)
      allocate(each.variable);
  }

  const JumpTargets outer = targets_;
  locate(stmt.loc);
  targets_.on_break = b_.begin_switch(selector, {}, hint_of(stmt));
  bool in_case = false;
  for (size_t at = 0; at < stmt.children.size();) {
    if (!is_label(ast_.stmts[stmt.children[at]])) {
      const ast::Stmt& each = ast_.stmts[stmt.children[at]];
      if (in_case && each.kind == StmtKind::Declare) {
        stop_at(each.loc);
        declare(each.variable, true);
      } else if (in_case) {
        statement(stmt.children[at]);
      }
      ++at;
      continue;
    }
    ir::Values labels;
    bool is_default = false;
    for (; at < stmt.children.size() && is_label(ast_.stmts[stmt.children[at]]); ++at) {
      const ast::Stmt& label = ast_.stmts[stmt.children[at]];
      is_default |= label.kind == StmtKind::Default;
      if (label.expr)
        labels.push_back(
            b_.constants().integer(b_.type_of(selector), static_cast<int64_t>(ast_.exprs[label.expr].payload)));
    }
    if (in_case && b_.is_reachable()) b_.fall_through();
    b_.begin_case(labels, is_default);
    in_case = true;
  }
  b_.end();
  if (describer_) describer_->close(outer_scope);
  targets_ = outer;
}

void FunctionLowering::return_statement(const ast::Stmt& stmt) {
  Value result;
  if (stmt.expr && result_is_precise_ && ast_.type_of(stmt.expr).kind != ast::TypeKind::Void) {
    const Value marked = b_.variable(type(ast_.exprs[stmt.expr].type), {}, ir::kPrecise);
    initialize(marked, stmt.expr);
    if (result_pointer_) {
      b_.copy(result_pointer_, marked);
    } else {
      result = b_.load(marked);
    }
  } else if (stmt.expr && result_pointer_) {
    initialize(result_pointer_, stmt.expr);
  } else if (stmt.expr) {
    result = value(stmt.expr);
  }
  const ir::TypeId result_type = program_.module[function_].result;
  if (!result && result_type != ir::Types::kVoid) result = b_.constants().undefined(result_type);
  locate(stmt.loc);
  b_.return_value(result);
}

}  // namespace sheen::lower
