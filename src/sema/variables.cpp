// Variables of every storage class, and constant buffers.

#include "sema/variables.h"

#include <algorithm>

#include "ast/walk.h"
#include "base/limits.h"
#include "sema/annotations.h"
#include "sema/attribute_rules.h"
#include "sema/casts.h"
#include "sema/constant.h"
#include "sema/conversions.h"
#include "sema/declaration_rules.h"
#include "sema/expressions.h"
#include "sema/names.h"
#include "sema/records.h"
#include "sema/templates.h"
#include "sema/types.h"

namespace sheen::sema {
namespace {

using ast::Storage;

constexpr Modifiers kLocalModifiers = Modifier::Static | Modifier::Precise;
constexpr Modifiers kGlobalModifiers = Modifier::Static | Modifier::Extern | Modifier::Uniform | Modifier::Shared |
                                       Modifier::GroupShared | Modifier::Precise;

Storage storage_of(Checker& c, const Declarator& declarator) {
  const Modifiers modifiers = declarator.modifiers;
  if (c.scopes.at.in_block) {
    check_modifiers(c, declarator, kLocalModifiers, "local variable");
    return modifiers.has(Modifier::Static) ? Storage::Static : Storage::Local;
  }
  check_modifiers(c, declarator, kGlobalModifiers, "global variable");
  if ((modifiers.has(Modifier::Extern) && modifiers.has(Modifier::Static | Modifier::GroupShared)) ||
      (modifiers.has(Modifier::Uniform) && modifiers.has(Modifier::Static))) {
    c.diags.error(declarator.loc, "a global is '{}' or '{}', but not both",
                  name_of(modifiers.only(Modifier::Extern | Modifier::Uniform).first()),
                  name_of(modifiers.only(Modifier::Static | Modifier::GroupShared).first()));
  }
  if (modifiers.has(Modifier::GroupShared)) return Storage::GroupShared;
  return modifiers.has(Modifier::Static) ? Storage::Static : Storage::Uniform;
}

void check_global(Checker& c, ast::Variable& variable, const Declaration& declaration) {
  constexpr Warning kIgnoredInitializer{.name = "ignored-initializer", .is_advice = true};
  const Type& declared = c.type(variable.type);
  const Type& element = c.type(c.types.innermost(variable.type));
  variable.annotations = settle_registers(c, variable.annotations, variable.type);
  if (variable.storage == Storage::Uniform) place_uniform(c, variable);
  if (variable.storage == Storage::Uniform && contains_long_vector(c.ast, variable.type))
    c.diags.error(variable.loc, "'{}' lies in a constant buffer, which cannot hold a long vector",
                  c.text(variable.name));
  if (c.target.has_vulkan_syntax) check_vulkan_global(c, variable, declaration);
  if (declaration.is_definition && declared.is_numeric() && variable.storage != Storage::Static && !variable.buffer &&
      !element.qualifiers.is_const && !variable.annotations->vk.constant_id && c.target.warns_of_uniform_initializers) {
    c.diags.warn(kIgnoredInitializer, variable.loc, "the initializer of '{}' is ignored, since it is not static",
                 c.text(variable.name));
  }
  if (element.kind != TypeKind::Object) return;
  const bool is_view = is_buffer_view(element.object);
  if (is_view && declared.kind == TypeKind::Array && contains_object(c.ast, element.element)) {
    c.diags.error(variable.loc, "an array of constant or texture buffers cannot hold objects");
  }
  if (c.text(variable.name).ends_with("DescriptorHeap") && c.scopes.at.scope == c.scopes.global() &&
      c.options.model >= Version{6, 6} && c.scopes.find_builtin(variable.name, variable.loc) != nullptr) {
    report_redefinition(c, variable.name, variable.loc, {});
  }
}

void check_variable_type(Checker& c, ast::Variable& variable, bool has_initializer) {
  const Type& declared = c.type(variable.type);
  const Type& element = c.type(c.types.innermost(variable.type));
  if (declared.is_numeric()) return;
  const bool is_unbounded = declared.kind == TypeKind::Array && declared.count == Type::kUnbounded;
  if (!require_storable(c, variable.type, variable.loc, "this variable")) {
    variable.type = c.error_type;
  } else if (element.kind == TypeKind::String && (c.scopes.at.in_block || declared.kind == TypeKind::Array)) {
    variable.type = c.fail_type(variable.loc, "a string may only be declared alone and in global scope");
  } else if (element.is_object(ObjectKind::Subobject) && (c.scopes.at.in_block || !has_initializer)) {
    variable.type = c.fail_type(variable.loc, "a subobject must be declared in global scope, with an initializer");
  } else if (is_unbounded && !has_initializer && !contains_object(c.ast, variable.type)) {
    variable.type = c.fail_type(variable.loc, "give the array a size, or a list of values to count");
  } else if (variable.storage == Storage::GroupShared && element.kind == TypeKind::Object) {
    variable.type =
        c.fail_type(variable.loc, "'groupshared' cannot be used with object type '{}'", c.spell(variable.type));
  } else if (variable.storage != Storage::Local && contains_value_object(c.ast, variable.type)) {
    variable.type =
        c.fail_type(variable.loc, "only a local variable or parameter can hold '{}'", c.spell(variable.type));
  } else if (!is_unbounded && flat_count(c.ast, variable.type) > limits::kTypeComponents &&
             !contains_object(c.ast, variable.type)) {
    variable.type = c.fail_type(variable.loc, "type exceeds the limit of {} components", limits::kTypeComponents);
  }
}

// As in `struct Color { static const Color kBlack; };`. Such a member gets its value after the struct's end.
bool has_type_of_open_record(Checker& c, const Declaration& declaration) {
  const Type& element = c.type(c.types.innermost(declaration.type));
  return element.kind == TypeKind::Record && c.scopes.at.scope->kind == ScopeKind::Record && !c.scopes.at.in_block &&
         !declaration.is_definition && c.info(element.record()).is_open;
}

// `int Record::member = ...`
VarId declare_static_definition(Checker& c, const Declaration& declaration) {
  const Name& name = declaration.name;
  const Binding* member = c.scopes.find_own(name.qualifier, name.symbol);
  if (member == nullptr || member->kind != BindingKind::Variable) {
    c.diags.error(name.loc, "'{}' is not a static member that has been declared", c.text(name.symbol));
    return {};
  }
  const VarId id(member->index);
  ast::Variable& variable = c.ast.variables[id];
  if (!c.types.same(c.types.innermost(variable.type), c.types.innermost(declaration.type)) ||
      (variable.initializer && declaration.is_definition)) {
    report_redefinition(c, name.symbol, name.loc, variable.loc);
    return {};
  }
  if (!declaration.is_definition) return {};
  // It is initialised here, after the globals that its initialiser may use.
  c.file_notes().repeats_globals = true;
  return id;
}

// Replaces the initialiser with its value. Otherwise a chain of constants, each made from the one before, would be
// followed anew at every use.
void fold_integer_constant(Checker& c, ast::Variable& variable) {
  const Type& declared = c.type(variable.type);
  if (declared.kind != TypeKind::Scalar || !declared.qualifiers.is_const) return;
  if (declared.scalar != Scalar::Int32 && declared.scalar != Scalar::Uint32) return;
  if (const std::optional<int64_t> value = evaluate_integer(c.ast, variable.initializer)) {
    variable.initializer = typed_integer(c, variable.type, *value, c.expr(variable.initializer).loc);
  }
}

TypeId deduced_variable_type(Checker& c, const Declaration& declaration) {
  constexpr Warning kExtensions{"c++11-extensions"};
  const SourceLoc loc = declaration.name.loc;
  if (c.language.version <= 2021) c.diags.warn(kExtensions, loc, "'auto' is not part of the language before -HV 202x");
  if (!declaration.initializer) return c.fail_type(loc, "'auto' takes its type from an initializer, which is missing");
  const Type& given = c.type_of(declaration.initializer);
  const bool is_internal = given.kind == TypeKind::Object && info(given.object).has(object_table::kNoCopies);
  if (given.kind == TypeKind::Void || given.kind == TypeKind::String || is_internal) {
    return c.fail_type(loc, "'auto' cannot deduce a type from this initializer");
  }
  const TypeId initial = c.expr(declaration.initializer).type;
  return modified_type(c, given.kind == TypeKind::Object ? with_const(c, initial, false) : deduced_type(c, initial),
                       declaration.modifiers, loc);
}

inline Binding binding_of(const Checker& c, VarId id, const Declaration& declaration) {
  const ast::Variable& variable = c.ast.variables[id];
  const bool lives_in_frame = variable.storage == Storage::Local && !c.is_const(variable.type);
  return {.kind = BindingKind::Variable,
          .is_loop_variable = declaration.is_loop_variable,
          .index = id.index,
          .name = variable.name,
          .loc = variable.loc,
          .function = lives_in_frame ? c.scopes.at.function : FunctionId()};
}

// Most variables are locals that hold numbers and say no more than their type. No rule can refuse those.
bool is_plain_local(const Checker& c, const Declaration& declaration) {
  return c.scopes.at.in_block && !c.in_pattern() && c.type(declaration.type).is_numeric() &&
         declaration.modifiers.without(kTypeModifiers).empty() && declaration.attributes.empty() &&
         declaration.annotations == &ast::kNoAnnotations && !declaration.name.has_arguments;
}

[[gnu::noinline]] VarId begin_any_variable(Checker& c, const Declaration& declaration) {
  const Name& name = declaration.name;
  if (c.instantiation.depth == 0) check_variable_form(c.context, c.ast, c.scopes.at, declaration);
  if (name.dependent_qualifier) return {};
  if (!declaration.template_parameters.empty() || name.has_arguments) return {};
  if (c.in_pattern()) {
    bind(c, {.kind = BindingKind::Variable, .name = name.symbol, .loc = name.loc});
    return {};
  }
  if (name.qualifier != nullptr) return declare_static_definition(c, declaration);
  const Position& at = c.scopes.at;
  if (!at.in_block && at.scope->kind == ScopeKind::Record && !declaration.modifiers.has(Modifier::Static)) {
    declare_field(c, declaration);
    return {};
  }
  const Declarator declarator = declaration.declarator();
  ast::Variable variable{.name = name.symbol,
                         .loc = name.loc,
                         .type = declaration.type,
                         .scope = at.scope->id,
                         .storage = storage_of(c, declarator),
                         .is_precise = declaration.modifiers.has(Modifier::Precise),
                         .is_declared_static = declaration.modifiers.has(Modifier::Static),
                         .annotations = annotate(c, declarator, at.in_block ? kLocal : kGlobal)};
  // A global with a storage class of its own is no uniform, and not groupshared.
  if (!at.in_block && variable.annotations->vk.spirv->storage_class && !contains_object(c.ast, variable.type))
    variable.storage = Storage::Static;
  if (!at.in_block) variable.buffer = at.buffer;
  if (stands_in_buffer(c)) variable.scope = {};
  if (variable.type != c.auto_type && !has_type_of_open_record(c, declaration))
    check_variable_type(c, variable, declaration.is_definition);
  if (!at.in_block) {
    check_global(c, variable, declaration);
  } else if (!variable.annotations->semantic.empty()) {
    c.diags.error(variable.annotations->semantic_loc, "a local variable cannot have a semantic");
  }
  const VarId id = c.ast.variables.add(variable);
  bind(c, binding_of(c, id, declaration));
  return id;
}

}  // namespace

VarId begin_variable(Checker& c, const Declaration& declaration) {
  if (!is_plain_local(c, declaration)) return begin_any_variable(c, declaration);
  const Name& name = declaration.name;
  const VarId id = c.ast.variables.add(
      {.name = name.symbol, .loc = name.loc, .type = declaration.type, .scope = c.scopes.at.scope->id});
  bind_local(c, binding_of(c, id, declaration));
  return id;
}

void end_variable(Checker& c, VarId id, const Declaration& declaration) {
  if (declaration.name.dependent_qualifier || declaration.name.has_arguments ||
      !declaration.template_parameters.empty()) {
    declare_template(c, declaration);
  } else if (c.in_pattern()) {
    c.keep_pattern(declaration);
  }
  if (!id) return;
  ast::Variable& variable = c.ast.variables[id];
  if (variable.type == c.auto_type) variable.type = deduced_variable_type(c, declaration);
  if (declaration.initializer) variable.initializer = initial_value(c, variable.type, declaration.initializer);
  if (variable.storage == Storage::GroupShared) variable.initializer = {};
  if (variable.annotations->vk.constant_id && variable.initializer && reads_uniform(c.ast, variable.initializer))
    c.diags.error(variable.loc, "the default of a specialization constant must be known at compile time");
  if (variable.storage == Storage::Static && variable.initializer) {
    fold_integer_constant(c, variable);
    variable.initializer_writes = may_write(c.ast, variable.initializer);
  }
  if (c.scopes.at.in_block) {
    c.push({.kind = StmtKind::Declare, .loc = variable.loc, .variable = id});
  } else {
    c.ast.globals.push_back(id);
  }
}

ast::BufferId declare_buffer(Checker& c, const Declaration& declaration, bool is_texture_buffer) {
  const ast::Annotations* annotations = annotate(c, declaration.declarator(), kBuffer);
  const Type view{.kind = TypeKind::Object,
                  .object = is_texture_buffer ? ObjectKind::TextureBuffer : ObjectKind::ConstantBuffer};
  for (const ast::Register& given : annotations->registers) {
    if (given.profile) c.diags.error(given.loc, "a buffer has one register for all stages; remove the profile");
  }
  annotations = settle_registers(c, annotations, c.types.intern(view));
  if (c.target.has_vulkan_syntax) {
    check_vulkan_subject(c.context, c.ast, declaration.attributes, c.types.intern(view));
    if (annotations->vk.shader_record && annotations->vk.binding)
      c.diags.error(annotations->vk.binding_loc, "a shader record cannot have a 'vk::binding'");
  }
  c.open.buffer_scope = c.scopes.at.scope;
  return c.ast.buffer_starts.emplace_back(
      c.ast.buffers.add({declaration.name.symbol, declaration.name.loc, is_texture_buffer, annotations}));
}

void note_write(Checker& c, ExprId place) {
  const Expr* root = &root_of(c, place);
  if (root->kind != ExprKind::Variable || c.instantiation.is_rehearsing) return;
  ast::Variable& variable = c.ast.variables[root->variable()];
  if (variable.storage == Storage::Local || variable.storage == Storage::Parameter) variable.is_written = true;
  if (variable.storage == Storage::Uniform && c.language.backward_compatible && !contains_object(c.ast, variable.type))
    c.written_uniforms.push_back(root->variable());
}

}  // namespace sheen::sema
