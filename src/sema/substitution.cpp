// Rebuilds the parts of a template for one instance, through the functions that the parser calls.
//
// A name that was declared outside the template keeps the meaning that it had in the definition. One that was
// declared inside is looked up again, and finds the instance's own declaration.

#include <algorithm>

#include "base/limits.h"
#include "sema/sema.h"
#include "sema/trials.h"

namespace sheen::sema {

Name Sema::substitute(const Name& pattern) {
  Name name = pattern;
  name.arguments = substitute(pattern.arguments);
  if (pattern.dependent_qualifier) {
    const Name qualified = qualified_by(substitute(pattern.dependent_qualifier), pattern.loc);
    name.qualifier = qualified.qualifier;
    name.dependent_qualifier = qualified.dependent_qualifier;
    name.is_invalid = qualified.is_invalid;
    look_up(name);
  } else if (pattern.binding != nullptr && pattern.binding->is_pattern) {
    look_up(name);
    if (pattern.binding->is_type() && name.binding != nullptr)
      name.binding = scopes_.find_hidden_scope(name.symbol, name.binding);
  }
  // No overload or instance can be chosen by an argument that is unknown.
  const auto is_known = [&](const Argument& argument) {
    return argument.type ? argument.type != error_type_ : is_constant(argument.value);
  };
  if (is_rehearsing_ && !std::ranges::all_of(name.arguments, is_known)) name.is_invalid = true;
  return name;
}

Argument Sema::substitute(const Argument& pattern) {
  return {substitute(pattern.type), substitute(pattern.value), pattern.loc};
}

std::span<const Argument> Sema::substitute(std::span<const Argument> patterns) {
  const std::span<Argument> arguments = ast_.arena.copy(patterns);
  for (Argument& argument : arguments) argument = substitute(argument);
  return arguments;
}

std::span<const Attribute> Sema::substitute(std::span<const Attribute> patterns) {
  const std::span<Attribute> attributes = ast_.arena.copy(patterns);
  for (Attribute& attribute : attributes) {
    const std::span<ExprId> arguments = ast_.arena.copy(attribute.arguments);
    for (ExprId& argument : arguments) argument = substitute(argument);
    attribute.arguments = arguments;
  }
  return attributes;
}

TypeId Sema::substitute(TypeId pattern) {
  if (!pattern || !is_dependent(pattern)) return pattern;
  const Deferred& form = deferred_of(pattern);
  const TypeId inner = substitute(form.type);
  switch (form.form) {
    case Form::ArrayType: return array_type(inner, substitute(form.expr), form.name.loc);
    case Form::ModifiedType: return modified_type(inner, form.modifiers, form.orientation, form.name.loc);
    case Form::TemplateName: return bare_template_argument(substitute(form.name));
    case Form::TypeOf: return declared_type_of(substitute(form.expr));
    default: return named_type(substitute(form.name));
  }
}

// The expressions and statements of instantiations within each other share one stack.
void Sema::enter_substitution(SourceLoc loc) {
  if (++substitution_depth_ > limits::kExpressionDepth + limits::kNesting) throw TooManyInstances{loc, true};
}

ExprId Sema::substitute(ExprId pattern) {
  if (!pattern || !is_dependent(pattern)) return pattern;
  enter_substitution(expr(pattern).loc);
  SmallVector<ExprId, 4> operands(expr(pattern).operands);
  for (ExprId& operand : operands) operand = substitute(operand);
  const ExprId result = rebuild(expr(pattern), deferred_of(pattern), operands);
  --substitution_depth_;
  return result;
}

ExprId Sema::rebuild(const Expr& node, const Deferred& form, Exprs operands) {
  const SourceLoc loc = node.loc;
  switch (form.form) {
    case Form::Name: return name_value(substitute(form.name));
    case Form::This: return this_value(loc);
    case Form::Member: return member(operands[0], substitute(form.name));
    case Form::Call: return call(substitute(form.name), operands);
    case Form::MethodCall: return call_method(operands[0], substitute(form.name), operands.subspan(1));
    case Form::Subscript: return subscript(operands[0], operands[1], loc);
    case Form::Unary: return unary(node.op, operands[0], loc);
    case Form::Binary: return binary(node.op, operands[0], operands[1], loc);
    case Form::Assign: return assign(node.op, operands[0], operands[1], loc);
    case Form::Conditional: return conditional(operands[0], operands[1], operands[2], loc);
    case Form::Comma: return comma(operands[0], operands[1], loc);
    case Form::Cast: return cast(substitute(form.type), operands[0], loc);
    case Form::Construct: return construct(substitute(form.type), operands, loc);
    case Form::List: return list(operands, loc);
    default: return size_of(substitute(form.type), loc);
  }
}

// All but a variable's initialiser, which may name the variable. A function's parameters are put in `parameters`.
Declaration Sema::substitute(const Declaration& pattern, Declarators& parameters) {
  Declaration declaration = pattern;
  declaration.type = substitute(pattern.type);
  declaration.extra = substitute(pattern.extra);
  declaration.attributes = substitute(pattern.attributes);
  parameters.append(pattern.parameters);
  for (Declarator& parameter : parameters) {
    parameter.type = substitute(parameter.type);
    parameter.attributes = substitute(parameter.attributes);
    if (parameter.initializer)
      parameter.initializer = default_argument([&] { return substitute(parameter.initializer); });
  }
  declaration.parameters = parameters;
  return declaration;
}

void Sema::instantiate_members(const OpenType& open, const Declaration& pattern) {
  // A syntax error can cut a definition short.
  if (!pattern.body) return;
  const Scopes::Guard guard(scopes_);
  scopes_.enter(open.members);
  for (const StmtId member : ast_.stmts[pattern.body].children) instantiate(member);
}

void Sema::instantiate_nested_record(const Declaration& declaration) {
  const uint32_t first_method = ast_.functions.size();
  const OpenType open = begin_record(declaration);
  if (!declaration.is_definition) return;
  instantiate_members(open, declaration);
  end_record(open);
  if (!scopes_.at.in_block) return;
  // The methods of a local struct can name the function's locals, which are in sight only now.
  for (const FunctionId method : IdRange<FunctionId>{first_method, ast_.functions.size()}) {
    const Declaration* pattern = info(method).pattern;
    if (info(method).scope != open.members || pattern == nullptr || !pattern->body) continue;
    const Scopes::Guard guard(scopes_);
    scopes_.enter(open.members);
    define_from(method, *pattern);
  }
}

void Sema::instantiate(Declaration& pattern) {
  // A member template stays as it is: its instances see this class's arguments through their scope.
  if (!pattern.template_parameters.empty()) return register_template(&pattern, scopes_.at.scope);
  Declarators parameters;
  Declaration declaration = substitute(pattern, parameters);
  switch (pattern.kind) {
    case DeclarationKind::Variable: {
      const VarId id = begin_variable(declaration);
      declaration.initializer = substitute(pattern.initializer);
      return end_variable(id, declaration);
    }
    case DeclarationKind::Function:
      declaration.is_definition = false;
      if (pattern.is_specialization)
        return diags_.error(pattern.name.loc, "an explicit specialization cannot be declared inside a class template");
      info(declare_function(declaration).id).pattern = &pattern;
      return;
    case DeclarationKind::Enum: {
      const OpenType open = begin_enum(declaration);
      if (!declaration.is_definition) return;
      instantiate_members(open, pattern);
      return end_enum(open);
    }
    case DeclarationKind::Enumerator:
      declaration.initializer = substitute(pattern.initializer);
      return declare_enumerator(declaration);
    case DeclarationKind::StaticAssert:
      declaration.initializer = substitute(pattern.initializer);
      return check_assertion(declaration);
    case DeclarationKind::Record: return instantiate_nested_record(declaration);
    case DeclarationKind::Typedef: return declare_typedef(declaration);
    case DeclarationKind::Using: return use_name(substitute(pattern.name));
  }
}

std::span<const Attribute> Sema::attributes_of(const Stmt& pattern) {
  return pattern.variable ? substitute(patterns_[pattern.variable.index]->attributes) : std::span<const Attribute>();
}

StmtId Sema::instantiate_substatement(StmtId pattern) {
  const size_t mark = statement_mark();
  instantiate(pattern);
  return take_substatement(mark, ast_.stmts[pattern].loc);
}

// An `if` and the chain of `else if` after it.
void Sema::instantiate_choices(StmtId pattern) {
  const size_t mark = statement_mark();
  StmtId* hole = nullptr;
  for (; pattern && ast_.stmts[pattern].kind == StmtKind::If;) {
    const Stmt& choice = ast_.stmts[pattern];
    const std::span<StmtId> children = ast_.arena.copy(choice.children);
    const ExprId test = condition(substitute(choice.expr), StmtKind::If);
    children[0] = instantiate_substatement(children[0]);
    push_control({.kind = StmtKind::If, .loc = choice.loc, .expr = test, .children = children}, attributes_of(choice));
    if (hole != nullptr) *hole = take_substatement(mark + 1, choice.loc);
    hole = &children.back();
    pattern = children.size() == 2 ? children[1] : StmtId();
  }
  if (pattern) *hole = instantiate_substatement(pattern);
}

void Sema::instantiate(StmtId id) {
  enter_substitution(ast_.stmts[id].loc);
  instantiate_statement(id);
  --substitution_depth_;
}

void Sema::instantiate_statement(StmtId id) {
  const Stmt& pattern = ast_.stmts[id];
  Stmt statement{.kind = pattern.kind, .loc = pattern.loc};
  const size_t mark = statement_mark();
  switch (pattern.kind) {
    case StmtKind::Declare: return instantiate(*patterns_[pattern.variable.index]);
    case StmtKind::If: return instantiate_choices(id);
    case StmtKind::Return: return push_return(substitute(pattern.expr), pattern.loc);
    case StmtKind::Expression: statement.expr = discarded(substitute(pattern.expr)); break;
    case StmtKind::Block: {
      const Scopes::Guard guard(scopes_);
      scopes_.open_block();
      for (const StmtId child : pattern.children) instantiate(child);
      statement.children = take_statements(mark);
      break;
    }
    case StmtKind::While:
    case StmtKind::DoWhile:
    case StmtKind::Switch:
      if (pattern.expr) statement.expr = condition(substitute(pattern.expr), pattern.kind);
      if (pattern.step) statement.step = discarded(substitute(pattern.step));
      push(instantiate_substatement(pattern.children[0]));
      statement.children = take_statements(mark);
      return push_control(statement, attributes_of(pattern));
    default: statement.expr = substitute(pattern.expr); break;
  }
  push(statement);
}

}  // namespace sheen::sema
