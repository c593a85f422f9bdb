#include "sema/declaration_rules.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "base/sparse_map.h"
#include "sema/conversions.h"
#include "sema/expression_rules.h"

namespace sheen::sema {
namespace {

using ast::Type;
using ast::TypeKind;

constexpr uint32_t kComponentBytes = 4;
constexpr uint32_t kComponentsInRegister = 4;

void check_member_form(Diagnostics& diags, const Declaration& member) {
  const Modifiers modifiers = member.modifiers;
  const SourceLoc loc = member.name.loc;
  if (!modifiers.has(Modifier::Static)) {
    if (modifiers.has(Modifier::Const)) diags.error(loc, "a field cannot be 'const'; make it 'static const', or plain");
    if (member.extra && !member.annotations->registers.empty()) diags.error(loc, "a bit-field takes no register");
  } else if (modifiers.has(Modifier::GroupShared)) {
    diags.error(loc, "move this 'groupshared' variable out of the struct");
  } else if (member.extra) {
    diags.error(loc, "only a field has a width in bits, and this member is 'static'");
  } else if (member.is_definition && !modifiers.has(Modifier::Const)) {
    diags.error(loc, "make this member 'static const', or give its value in a definition outside the struct");
  }
}

void check_start_in_register(Diagnostics& diags, const Declaration& declaration, const Type& declared) {
  const uint32_t component = *declaration.annotations->pack_offset / kComponentBytes % kComponentsInRegister;
  if (component == 0) return;
  if (declared.kind == TypeKind::Matrix || declared.kind == TypeKind::Array || declared.kind == TypeKind::Record) {
    diags.error(declaration.name.loc,
                "a matrix, array or struct begins a register; remove the component from packoffset");
  } else if (declared.kind == TypeKind::Vector && component + declared.columns > kComponentsInRegister) {
    diags.error(declaration.name.loc, "from this packoffset, the vector would run past the end of its register");
  }
}

void check_global_form(Context& context, const ast::Ast& ast, const Position& at, const Declaration& global) {
  const SourceLoc loc = global.name.loc;
  const Modifiers modifiers = global.modifiers;
  const Type& declared = ast.types[global.type];
  if (modifiers.has(Modifier::Static) && modifiers.has(Modifier::Shared))
    context.diags.error(loc, "a global is 'static' or 'shared', but not both");
  if (declared.kind == TypeKind::String || declared.is_object(ObjectKind::Subobject)) {
    if (modifiers.has(Modifier::Extern))
      context.diags.error(loc, "the application cannot set a string or subobject, so remove 'extern'");
    if (at.buffer && declared.kind == TypeKind::String) context.diags.error(loc, "move this string out of the buffer");
  }
  if (global.annotations->pack_offset) check_start_in_register(context.diags, global, declared);
  if (at.buffer || modifiers.has(Modifier::Static | Modifier::GroupShared) || !context.target.refuses_stray_registers)
    return;
  for (const ast::Register& given : global.annotations->registers) {
    if (given.space && declared.kind != TypeKind::Error && !contains_object(ast, global.type))
      context.diags.error(given.loc, "this uniform lies in $Globals; to choose its space, put it in a cbuffer");
  }
}

void check_operator_parameters(Diagnostics& diags, std::string_view name, const Declaration& method) {
  const std::string_view symbol = name.substr(std::string_view("operator").size());
  if (method.modifiers.has(Modifier::Static))
    return diags.error(method.name.loc, "'{}' works on an object, so remove 'static'", name);
  if (symbol == "()" || symbol == "++" || symbol == "--" || symbol == "->") return;
  const bool is_unary = symbol == "!" || symbol == "~";
  const bool is_either = symbol == "+" || symbol == "-" || symbol == "*" || symbol == "&";
  const size_t count = method.parameters.size();
  if (count > (is_unary ? 0U : 1U) || (count == 0 && !is_unary && !is_either)) {
    diags.error(method.name.loc, "besides its object, '{}' takes {} operand", name,
                is_unary    ? "no"
                : is_either ? "at most one"
                            : "one");
  } else if (count == 1 && method.parameters[0].initializer) {
    diags.error(method.parameters[0].loc, "an operand is always given, so remove its default value");
  }
}

}  // namespace

void check_variable_form(Context& context, const ast::Ast& ast, const Position& at, const Declaration& declaration) {
  const Scope* scope = at.scope;
  while (scope->kind == ScopeKind::Transparent) scope = scope->parent;
  const bool is_member = !at.in_block && scope->kind == ScopeKind::Record && !declaration.name.is_qualified();
  const SourceLoc loc = declaration.name.loc;
  if (!is_member && (declaration.annotations->payload_read || declaration.annotations->payload_write))
    context.diags.error(loc, "only the fields of a payload have 'read' and 'write'");
  if (!is_member) {
    if (!at.in_block) check_global_form(context, ast, at, declaration);
  } else if (ast.types[declaration.type].is_object(ObjectKind::Subobject)) {
    context.diags.error(loc, "move this subobject out of the struct");
  } else if (!declaration.template_parameters.empty() && !declaration.modifiers.has(Modifier::Static)) {
    context.diags.error(loc, "a field cannot be a template; make the struct one instead");
  } else {
    check_member_form(context.diags, declaration);
  }
}

void check_function_form(Context& context, const ast::Ast& ast, const Scope& scope, const Declaration& declaration) {
  const Modifiers modifiers = declaration.modifiers;
  const SourceLoc loc = declaration.name.loc;
  if (scope.kind == ScopeKind::Record) {
    if (const Modifiers stray = modifiers.only(Modifier::Export | Modifier::Extern); !stray.empty())
      context.diags.error(loc, "remove '{}', which no method can have", name_of(stray.first()));
    if (modifiers.has(Modifier::Static) && declaration.is_const_method)
      context.diags.error(loc, "a 'static' method has no object to keep 'const'");
    if (declaration.name.is_operator)
      check_operator_parameters(context.diags, ast.symbols[declaration.name.symbol], declaration);
    if (scope.type && ast.records[ast.types[scope.type].record()].name == declaration.name.symbol)
      context.diags.warn(kNotPortable, loc, "a method cannot have the name of its struct");
  } else if (modifiers.has(Modifier::Static) && modifiers.has(Modifier::Extern)) {
    context.diags.error(loc, "a function is 'static' or 'extern', but not both");
  }
}

void check_redeclaration(Context& context, const ast::Ast& ast, const Position& at, const ast::Function& earlier,
                         const Declaration& later) {
  if (later.is_specialization || later.name.has_arguments) return;
  const SourceLoc loc = later.name.loc;
  const auto report = [&](SourceLoc where, std::string_view message) {
    context.diags.error(where, "{}", message);
    context.diags.note(earlier.loc, "it was first declared here");
  };
  const bool is_method = earlier.scope && ast.scopes[earlier.scope].record;
  if (is_method && !later.name.is_qualified()) return report(loc, "the struct already has this method");
  if (is_method && !later.is_definition)
    context.diags.warn(kNotPortable, loc, "outside its struct, a method can only be defined; give it a body");
  if (!is_method && later.modifiers.has(Modifier::Static) && !earlier.is_static)
    return report(loc, "write 'static' on the function's first declaration too");
  for (size_t i = 0; i < later.parameters.size() && !at.in_block; ++i) {
    if (later.parameters[i].initializer && ast.variables[earlier.parameters[i]].initializer)
      return report(later.parameters[i].loc, "this parameter already has a default value; give it only once");
  }
}

void check_template_form(Diagnostics& diags, const Declaration& declaration) {
  if (declaration.modifiers.has(Modifier::Typedef))
    diags.warn(kNotPortable, declaration.name.loc, "a typedef cannot be a template; write 'using Name = type;'");
  bool follows_default = false;
  for (const TemplateParameter& parameter : declaration.template_parameters) {
    if (std::exchange(follows_default, parameter.default_argument.is_given()) && !follows_default)
      diags.warn(kNotPortable, parameter.loc, "this parameter needs a default, since the one before it has one");
  }
}

void check_skipped_initializers(Diagnostics& diags, const ast::Ast& ast, const ast::Stmt& body) {
  if (body.kind != ast::StmtKind::Block) return;
  const ast::Variable* skipped = nullptr;
  for (const StmtId id : body.children) {
    const ast::Stmt& statement = ast.stmts[id];
    if (statement.kind == ast::StmtKind::Declare) {
      const ast::Variable& variable = ast.variables[statement.variable];
      if (variable.storage == ast::Storage::Local && variable.initializer) skipped = &variable;
    } else if (skipped != nullptr &&
               (statement.kind == ast::StmtKind::Case || statement.kind == ast::StmtKind::Default)) {
      diags.error(statement.loc, "'{}' would have no value here; put braces around the case that declares it",
                  ast.symbols[skipped->name]);
      return diags.note(skipped->loc, "it is declared here");
    }
  }
}

// As in DXC, members may share a start, and a buffer that leaves any member's place open is not checked.
void check_pack_offsets(Context& context, const ast::Ast& ast) {
  std::vector<const ast::Variable*> placed;
  SparseMap<ast::BufferId, bool> is_mixed(context.arena);
  for (const VarId id : ast.globals) {
    const ast::Variable& variable = ast.variables[id];
    if (!variable.buffer) continue;
    if (!variable.annotations->pack_offset) {
      is_mixed[variable.buffer] = true;
    } else if (!contains_object(ast, variable.type)) {
      placed.push_back(&variable);
    }
  }
  const auto start = [](const ast::Variable* variable) { return *variable->annotations->pack_offset; };
  const auto size = [&](const ast::Variable* variable) {
    return size_of(ast, variable->type, context.options.language.native_16bit);
  };
  std::ranges::stable_sort(placed, {}, [&](const ast::Variable* variable) {
    return std::tuple(variable->buffer.index, start(variable), size(variable));
  });
  for (size_t i = 1; i < placed.size(); ++i) {
    const ast::Variable *before = placed[i - 1], *after = placed[i];
    if (before->buffer != after->buffer || is_mixed[after->buffer] || start(before) == start(after)) continue;
    if (start(before) + size(before) <= start(after)) continue;
    context.diags.error(after->loc, "packoffset places '{}' inside '{}'", ast.symbols[after->name],
                        ast.symbols[before->name]);
  }
}

}  // namespace sheen::sema
