#include "editor/meaning.h"

#include <algorithm>

namespace sheen::editor {
namespace {

using sema::Binding;
using sema::BindingKind;
using sema::ScopeKind;

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

bool is_owned_by(const Binding& binding, ScopeKind kind) {
  return binding.owner != nullptr && binding.owner->kind == kind;
}

void set_variable(const ast::Ast& ast, ast::VarId id, Meaning& meaning) {
  const ast::Variable& variable = ast.variables[id];
  meaning.kind = variable.storage == ast::Storage::Parameter ? Kind::Parameter : Kind::Variable;
  meaning.is_local |= variable.storage == ast::Storage::Parameter;
  meaning.declared = variable.loc;
  meaning.variable = id;
  meaning.type = variable.type;
}

// A struct that is still open when the text ends has no fields.
void set_field(const ast::Ast& ast, ast::TypeId owner, uint32_t position, Meaning& meaning) {
  meaning.kind = Kind::Field;
  meaning.owner = owner;
  const std::span<const ast::Field> fields = ast.records[ast.types[owner].record()].fields;
  if (position >= fields.size()) return;
  meaning.field = &fields[position];
  meaning.declared = fields[position].loc;
  meaning.type = fields[position].type;
}

void set_pattern(const sema::Declaration& pattern, Meaning& meaning) {
  meaning.pattern = &pattern;
  meaning.declared = pattern.name.loc;
}

// An instance stands for its template.
void set_function(const sema::Unit& unit, ast::FunctionId id, Meaning& meaning) {
  const sema::FunctionInfo& info = unit.function_infos[id];
  meaning.kind = info.scope->kind == ScopeKind::Record ? Kind::Method : Kind::Function;
  meaning.function = id;
  meaning.declared = info.origin != nullptr ? info.origin->pattern->name.loc : unit.ast.functions[id].loc;
}

void set_type(const ast::Ast& ast, const Binding& binding, Meaning& meaning) {
  if (binding.generic != nullptr) {
    set_pattern(*binding.generic->pattern, meaning);
    meaning.kind = meaning.pattern->kind == sema::DeclarationKind::Record ? Kind::Struct : Kind::Type;
  } else if (is_owned_by(binding, ScopeKind::Transparent) && !binding.is_tag) {
    meaning.kind = Kind::TypeParameter;
  } else if (binding.is_pattern || binding.kind != BindingKind::Type) {
    meaning.kind = binding.is_tag ? Kind::Struct : Kind::Type;
  } else {
    meaning.type = ast::TypeId(binding.index);
    const ast::Type& type = ast.types[meaning.type];
    meaning.kind = !binding.is_tag ? Kind::Type : type.kind == ast::TypeKind::Enum ? Kind::Enum : Kind::Struct;
    if (binding.is_tag && type.kind == ast::TypeKind::Record) meaning.declared = ast.records[type.record()].loc;
  }
}

}  // namespace

Meaning meaning_of(const sema::Unit& unit, const Binding& binding) {
  Meaning meaning{.name = binding.name, .declared = binding.loc, .is_local = binding.owner == nullptr};
  meaning.binding = &binding;
  const bool is_member = is_owned_by(binding, ScopeKind::Record);
  switch (binding.kind) {
    case BindingKind::Variable:
      meaning.kind = is_member ? Kind::Field : Kind::Variable;
      if (!binding.is_pattern) set_variable(unit.ast, ast::VarId(binding.index), meaning);
      break;
    case BindingKind::Field: {
      const Binding* field = &binding;
      while (field->inner != nullptr) field = field->inner;
      set_field(unit.ast, field->owner->type, field->index, meaning);
      break;
    }
    case BindingKind::Constant:
      meaning.kind = binding.loc && !is_owned_by(binding, ScopeKind::Transparent) ? Kind::Enumerator : Kind::Constant;
      if (binding.is_pattern) break;
      meaning.value = ast::ExprId(binding.index);
      meaning.type = unit.ast.exprs[meaning.value].type;
      break;
    case BindingKind::VariableTemplate: set_pattern(*binding.generic->pattern, meaning); break;
    case BindingKind::Function:
    case BindingKind::BuiltinFunction:
      meaning.kind = is_member ? Kind::Method : Kind::Function;
      meaning.is_provisional = true;
      if (binding.generic != nullptr) {
        set_pattern(*binding.generic->pattern, meaning);
      } else if (binding.kind == BindingKind::Function && !binding.is_pattern) {
        set_function(unit, ast::FunctionId(binding.index), meaning);
      }
      break;
    case BindingKind::Namespace: meaning.kind = Kind::Namespace; break;
    default: set_type(unit.ast, binding, meaning); break;
  }
  return meaning;
}

Meaning meaning_of(const sema::Unit& unit, const Mention& mention) {
  const ast::Ast& ast = unit.ast;
  Meaning meaning{.name = mention.name};
  std::visit(Overloaded{
                 [&](Kind kind) { meaning.kind = kind; },
                 [&](const Binding* binding) {
                   meaning = meaning_of(unit, *binding);
                   meaning.is_provisional &= !mention.declares;
                 },
                 [&](const lex::Macro* macro) {
                   meaning.kind = Kind::Macro;
                   meaning.macro = macro;
                   if (macro != nullptr) meaning.declared = macro->loc;
                 },
                 [&](const sema::Declaration* pattern) {
                   meaning.kind = Kind::Function;
                   set_pattern(*pattern, meaning);
                 },
                 [&](ast::FunctionId id) { set_function(unit, id, meaning); },
                 [&](ast::VarId id) { set_variable(ast, id, meaning); },
                 [&](ast::BufferId id) {
                   meaning.kind = Kind::Buffer;
                   meaning.declared = ast.buffers[id].loc;
                 },
                 [&](Mention::Field field) { set_field(ast, field.owner, field.position, meaning); },
                 [&](Mention::BuiltinMember member) {
                   meaning.kind = ast.types[member.object].is_numeric() ? Kind::Swizzle : Kind::Method;
                   meaning.is_provisional = meaning.kind == Kind::Method;
                   meaning.owner = member.object;
                 },
                 [&](Mention::BuiltinCall call) {
                   meaning.kind = Kind::Function;
                   meaning.signature = call.signature;
                 },
                 [&](Mention::MacroParameter parameter) {
                   meaning.kind = Kind::MacroParameter;
                   meaning.declared = parameter.declared;
                   meaning.is_local = true;
                 },
             },
             mention.referent);
  return meaning;
}

std::vector<Meaning> overloads_of(const sema::Unit& unit, const Meaning& function) {
  std::vector<Meaning> all;
  for (const Binding* each = function.binding; each != nullptr && each->kind == BindingKind::Function;
       each = each->previous) {
    all.push_back(meaning_of(unit, *each));
  }
  if (all.empty()) all.push_back(function);
  std::ranges::reverse(all);
  return all;
}

}  // namespace sheen::editor
