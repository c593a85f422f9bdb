// Rebuilds the parts of a template for one instance, through the functions that the parser calls.
//
// A name that was declared outside the template keeps the meaning that it had in the definition. One that was
// declared inside is looked up again, and finds the instance's own declaration.

#include "sema/substitution.h"

#include <algorithm>

#include "base/limits.h"
#include "sema/calls.h"
#include "sema/casts.h"
#include "sema/expressions.h"
#include "sema/functions.h"
#include "sema/instances.h"
#include "sema/names.h"
#include "sema/records.h"
#include "sema/statements.h"
#include "sema/templates.h"
#include "sema/trials.h"
#include "sema/types.h"
#include "sema/variables.h"

namespace sheen::sema {
namespace {

// The expressions and statements of instantiations within each other share one stack.
void enter_substitution(Checker& c, SourceLoc loc) {
  if (++c.instantiation.substitution_depth > limits::kExpressionDepth + limits::kNesting)
    throw TooManyInstances{loc, true};
}

ExprId rebuild(Checker& c, const Expr& node, const Deferred& form, Exprs operands) {
  const SourceLoc loc = node.loc;
  switch (form.form) {
    case Form::Name: return name_value(c, substitute(c, form.name));
    case Form::This: return this_value(c, loc);
    case Form::Member: return member(c, operands[0], substitute(c, form.name));
    case Form::Call: return call(c, substitute(c, form.name), operands);
    case Form::MethodCall: return call_method(c, operands[0], substitute(c, form.name), operands.subspan(1));
    case Form::Subscript: return subscript(c, operands[0], operands[1], loc);
    case Form::Unary: return unary(c, node.op, operands[0], loc);
    case Form::Binary: return binary(c, node.op, operands[0], operands[1], loc);
    case Form::Assign: return assign(c, node.op, operands[0], operands[1], loc);
    case Form::Conditional: return conditional(c, operands[0], operands[1], operands[2], loc);
    case Form::Comma: return comma(c, operands[0], operands[1], loc);
    case Form::Cast: return cast(c, substitute(c, form.type), operands[0], loc);
    case Form::Construct: return construct(c, substitute(c, form.type), operands, loc);
    case Form::List: return list(c, operands, loc);
    default: return size_of(c, substitute(c, form.type), loc);
  }
}

void instantiate_nested_record(Checker& c, const Declaration& declaration) {
  const uint32_t first_method = c.ast.functions.size();
  const OpenType open = begin_record(c, declaration);
  if (!declaration.is_definition) return;
  instantiate_members(c, open, declaration);
  end_record(c, open);
  if (!c.scopes.at.in_block) return;
  // The methods of a local struct can name the function's locals, which are in sight only now.
  for (const FunctionId method : IdRange<FunctionId>{first_method, c.ast.functions.size()}) {
    const Declaration* pattern = c.info(method).pattern;
    if (c.info(method).scope != open.members || pattern == nullptr || !pattern->body) continue;
    const Scopes::Guard guard(c.scopes);
    c.scopes.enter(open.members);
    define_from(c, method, *pattern);
  }
}

std::span<const Attribute> attributes_of(Checker& c, const Stmt& pattern) {
  return pattern.variable ? substitute(c, c.unit.patterns[pattern.variable.index]->attributes)
                          : std::span<const Attribute>();
}

StmtId instantiate_substatement(Checker& c, StmtId pattern) {
  const size_t mark = c.statement_mark();
  instantiate(c, pattern);
  return take_substatement(c, mark, c.ast.stmts[pattern].loc);
}

// An `if` and the chain of `else if` after it.
void instantiate_choices(Checker& c, StmtId pattern) {
  const size_t mark = c.statement_mark();
  StmtId* hole = nullptr;
  for (; pattern && c.ast.stmts[pattern].kind == StmtKind::If;) {
    const Stmt& choice = c.ast.stmts[pattern];
    const std::span<StmtId> children = c.ast.arena.copy(choice.children);
    const ExprId test = condition(c, substitute(c, choice.expr), StmtKind::If);
    children[0] = instantiate_substatement(c, children[0]);
    push_control(c, {.kind = StmtKind::If, .loc = choice.loc, .expr = test, .children = children},
                 attributes_of(c, choice));
    if (hole != nullptr) *hole = take_substatement(c, mark + 1, choice.loc);
    hole = &children.back();
    pattern = children.size() == 2 ? children[1] : StmtId();
  }
  if (pattern) *hole = instantiate_substatement(c, pattern);
}

void instantiate_statement(Checker& c, StmtId id) {
  const Stmt& pattern = c.ast.stmts[id];
  Stmt statement{.kind = pattern.kind, .loc = pattern.loc};
  const size_t mark = c.statement_mark();
  switch (pattern.kind) {
    case StmtKind::Declare: return instantiate(c, *c.unit.patterns[pattern.variable.index]);
    case StmtKind::If: return instantiate_choices(c, id);
    case StmtKind::Return: return push_return(c, substitute(c, pattern.expr), pattern.loc);
    case StmtKind::Expression: statement.expr = discarded(c, substitute(c, pattern.expr)); break;
    case StmtKind::Block: {
      const Scopes::Guard guard(c.scopes);
      c.scopes.open_block();
      for (const StmtId child : pattern.children) instantiate(c, child);
      statement.children = take_statements(c, mark);
      break;
    }
    case StmtKind::While:
    case StmtKind::DoWhile:
    case StmtKind::Switch:
      if (pattern.expr) statement.expr = condition(c, substitute(c, pattern.expr), pattern.kind);
      if (pattern.step) statement.step = discarded(c, substitute(c, pattern.step));
      c.push(instantiate_substatement(c, pattern.children[0]));
      statement.children = take_statements(c, mark);
      return push_control(c, statement, attributes_of(c, pattern));
    default: statement.expr = substitute(c, pattern.expr); break;
  }
  c.push(statement);
}

}  // namespace

Name substitute(Checker& c, const Name& pattern) {
  Name name = pattern;
  name.arguments = substitute(c, pattern.arguments);
  if (pattern.dependent_qualifier) {
    const Name qualified = qualified_by(c, substitute(c, pattern.dependent_qualifier), pattern.loc);
    name.qualifier = qualified.qualifier;
    name.dependent_qualifier = qualified.dependent_qualifier;
    name.is_invalid = qualified.is_invalid;
    look_up(c, name);
  } else if (pattern.binding != nullptr && pattern.binding->is_pattern) {
    look_up(c, name);
    if (pattern.binding->is_type() && name.binding != nullptr)
      name.binding = c.scopes.find_hidden_scope(name.symbol, name.binding);
  }
  // No overload or instance can be chosen by an argument that is unknown.
  const auto is_known = [&](const Argument& argument) {
    return argument.type ? argument.type != c.error_type : is_constant(c, argument.value);
  };
  if (c.instantiation.is_rehearsing && !std::ranges::all_of(name.arguments, is_known)) name.is_invalid = true;
  return name;
}

Argument substitute(Checker& c, const Argument& pattern) {
  return {substitute(c, pattern.type), substitute(c, pattern.value), pattern.loc};
}

std::span<const Argument> substitute(Checker& c, std::span<const Argument> patterns) {
  const std::span<Argument> arguments = c.ast.arena.copy(patterns);
  for (Argument& argument : arguments) argument = substitute(c, argument);
  return arguments;
}

std::span<const Attribute> substitute(Checker& c, std::span<const Attribute> patterns) {
  const std::span<Attribute> attributes = c.ast.arena.copy(patterns);
  for (Attribute& attribute : attributes) {
    const std::span<ExprId> arguments = c.ast.arena.copy(attribute.arguments);
    for (ExprId& argument : arguments) argument = substitute(c, argument);
    attribute.arguments = arguments;
  }
  return attributes;
}

TypeId substitute_dependent(Checker& c, TypeId pattern) {
  const Deferred& form = c.deferred_of(pattern);
  const TypeId inner = substitute(c, form.type);
  switch (form.form) {
    case Form::ArrayType:
      // This failure is how a template recognises a reference.
      if (c.is_reference(inner)) return c.fail_type(form.name.loc, "there can be no array of '{}'", c.spell(inner));
      return array_type(c, inner, substitute(c, form.expr), form.name.loc);
    case Form::ModifiedType:
      return modified_type(c, inner, form.modifiers, ast::Orientation::Unspecified, form.name.loc);
    case Form::TemplateName: return bare_template_argument(c, substitute(c, form.name));
    case Form::TypeOf: {
      const auto unevaluated = c.leave_unevaluated();
      return declared_type_of(c, substitute(c, form.expr), form.ending);
    }
    default: return named_type(c, substitute(c, form.name));
  }
}

ExprId substitute_dependent(Checker& c, ExprId pattern) {
  enter_substitution(c, c.expr(pattern).loc);
  SmallVector<ExprId, 4> operands(c.expr(pattern).operands);
  for (ExprId& operand : operands) operand = substitute(c, operand);
  const ExprId result = rebuild(c, c.expr(pattern), c.deferred_of(pattern), operands);
  --c.instantiation.substitution_depth;
  return result;
}

Declaration substitute(Checker& c, const Declaration& pattern, Declarators& parameters) {
  Declaration declaration = pattern;
  declaration.type = substitute(c, pattern.type);
  declaration.extra = substitute(c, pattern.extra);
  declaration.attributes = substitute(c, pattern.attributes);
  parameters.append(pattern.parameters);
  for (Declarator& parameter : parameters) {
    parameter.type = substitute(c, parameter.type);
    parameter.attributes = substitute(c, parameter.attributes);
    if (parameter.initializer)
      parameter.initializer = default_argument(c, [&] { return substitute(c, parameter.initializer); });
  }
  declaration.parameters = parameters;
  return declaration;
}

void instantiate_members(Checker& c, const OpenType& open, const Declaration& pattern) {
  // A syntax error can cut a definition short.
  if (!pattern.body) return;
  const Scopes::Guard guard(c.scopes);
  c.scopes.enter(open.members);
  for (const StmtId member : c.ast.stmts[pattern.body].children) instantiate(c, member);
}

void instantiate(Checker& c, Declaration& pattern) {
  // A member template stays as it is: its instances see this class's arguments through their scope.
  if (!pattern.template_parameters.empty()) return register_template(c, &pattern, c.scopes.at.scope);
  Declarators parameters;
  Declaration declaration = substitute(c, pattern, parameters);
  switch (pattern.kind) {
    case DeclarationKind::Variable: {
      const VarId id = begin_variable(c, declaration);
      declaration.initializer = substitute(c, pattern.initializer);
      return end_variable(c, id, declaration);
    }
    case DeclarationKind::Function:
      declaration.is_definition = false;
      if (pattern.is_specialization)
        return c.diags.error(pattern.name.loc, "an explicit specialization cannot be declared inside a class template");
      c.info(declare_function(c, declaration).id).pattern = &pattern;
      return;
    case DeclarationKind::Enum: {
      const OpenType open = begin_enum(c, declaration);
      if (!declaration.is_definition) return;
      instantiate_members(c, open, pattern);
      return end_enum(c, open);
    }
    case DeclarationKind::Enumerator:
      declaration.initializer = substitute(c, pattern.initializer);
      return declare_enumerator(c, declaration);
    case DeclarationKind::StaticAssert:
      declaration.initializer = substitute(c, pattern.initializer);
      return check_assertion(c, declaration);
    case DeclarationKind::Record: return instantiate_nested_record(c, declaration);
    case DeclarationKind::Typedef: return declare_typedef(c, declaration);
    case DeclarationKind::Using: return use_name(c, substitute(c, pattern.name));
  }
}

void instantiate(Checker& c, StmtId id) {
  enter_substitution(c, c.ast.stmts[id].loc);
  instantiate_statement(c, id);
  --c.instantiation.substitution_depth;
}

}  // namespace sheen::sema
