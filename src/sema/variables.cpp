// Variables of every storage class, and constant buffers.

#include <algorithm>

#include "base/limits.h"
#include "sema/attribute_rules.h"
#include "sema/constant.h"
#include "sema/conversions.h"
#include "sema/declaration_rules.h"
#include "sema/sema.h"

namespace sheen::sema {
namespace {

using ast::Storage;

constexpr Modifiers kLocalModifiers = Modifier::Static | Modifier::Precise;
constexpr Modifiers kGlobalModifiers = Modifier::Static | Modifier::Extern | Modifier::Uniform | Modifier::Shared |
                                       Modifier::GroupShared | Modifier::Precise;

}  // namespace

Storage Sema::storage_of(const Declaration& declaration) {
  const Modifiers modifiers = declaration.modifiers;
  if (scopes_.at.in_block) {
    check_modifiers(declaration.declarator(), kLocalModifiers, "local variable");
    return modifiers.has(Modifier::Static) ? Storage::Static : Storage::Local;
  }
  check_modifiers(declaration.declarator(), kGlobalModifiers, "global variable");
  if ((modifiers.has(Modifier::Extern) && modifiers.has(Modifier::Static | Modifier::GroupShared)) ||
      (modifiers.has(Modifier::Uniform) && modifiers.has(Modifier::Static))) {
    diags_.error(declaration.name.loc, "a global is '{}' or '{}', but not both",
                 name_of(modifiers.only(Modifier::Extern | Modifier::Uniform).first()),
                 name_of(modifiers.only(Modifier::Static | Modifier::GroupShared).first()));
  }
  if (modifiers.has(Modifier::GroupShared)) return Storage::GroupShared;
  return modifiers.has(Modifier::Static) ? Storage::Static : Storage::Uniform;
}

VarId Sema::begin_variable(const Declaration& declaration) {
  const Name& name = declaration.name;
  const bool is_plain_local = scopes_.at.in_block && declaration.annotations == &ast::kNoAnnotations;
  if (!is_plain_local && instantiation_depth_ == 0) check_variable_form(context_, ast_, scopes_.at, declaration);
  if (name.dependent_qualifier) return {};
  if (!declaration.template_parameters.empty() || name.has_arguments) return {};
  if (in_pattern()) {
    bind({.kind = BindingKind::Variable, .name = name.symbol, .loc = name.loc});
    return {};
  }
  if (name.qualifier != nullptr) return declare_static_definition(declaration);
  const Position& at = scopes_.at;
  if (!at.in_block && at.scope->kind == ScopeKind::Record && !declaration.modifiers.has(Modifier::Static)) {
    declare_field(declaration);
    return {};
  }
  ast::Variable variable{.name = name.symbol,
                         .loc = name.loc,
                         .type = declaration.type,
                         .scope = at.scope->id,
                         .storage = storage_of(declaration),
                         .is_precise = declaration.modifiers.has(Modifier::Precise),
                         .annotations = annotate(declaration.declarator(), at.in_block ? kLocal : kGlobal)};
  if (!at.in_block) variable.buffer = at.buffer;
  if (stands_in_buffer()) variable.scope = {};
  if (variable.type != auto_type_) check_variable_type(variable, declaration.is_definition);
  if (!at.in_block) {
    check_global(variable, declaration);
  } else if (!variable.annotations->semantic.empty()) {
    diags_.error(variable.annotations->semantic_loc, "a local variable cannot have a semantic");
  }
  const VarId id = ast_.variables.add(variable);
  const bool lives_in_frame = variable.storage == Storage::Local && !is_const(variable.type);
  bind({.kind = BindingKind::Variable,
        .is_loop_variable = declaration.is_loop_variable,
        .index = id.index,
        .name = name.symbol,
        .loc = name.loc,
        .function = lives_in_frame ? at.function : FunctionId()});
  return id;
}

void Sema::check_global(ast::Variable& variable, const Declaration& declaration) {
  constexpr Warning kIgnoredInitializer{"ignored-initializer"};
  const Type& declared = type(variable.type);
  const Type& element = type(types_.innermost(variable.type));
  variable.annotations = settle_registers(variable.annotations, variable.type);
  if (variable.storage == Storage::Uniform) place_uniform(variable);
  if (context_.target.has_vulkan_syntax) check_vulkan_global(variable, declaration);
  if (declaration.is_definition && declared.is_numeric() && variable.storage != Storage::Static && !variable.buffer &&
      !element.qualifiers.is_const && !variable.annotations->vk.constant_id &&
      context_.target.warns_of_uniform_initializers) {
    diags_.warn(kIgnoredInitializer, variable.loc, "the initializer of '{}' is ignored, since it is not static",
                text(variable.name));
  }
  if (element.kind != TypeKind::Object) return;
  const bool is_view = is_buffer_view(element.object);
  if (is_view && declared.kind == TypeKind::Array && contains_object(ast_, element.element)) {
    diags_.error(variable.loc, "an array of constant or texture buffers cannot hold objects");
  }
  if (text(variable.name).ends_with("DescriptorHeap") && scopes_.at.scope == scopes_.global() &&
      context_.options.model >= Version{6, 6} && scopes_.find_builtin(variable.name, variable.loc) != nullptr) {
    report_redefinition(variable.name, variable.loc, {});
  }
}

void Sema::check_variable_type(ast::Variable& variable, bool has_initializer) {
  const Type& declared = type(variable.type);
  const Type& element = type(types_.innermost(variable.type));
  if (declared.is_numeric()) return;
  const bool is_unbounded = declared.kind == TypeKind::Array && declared.count == Type::kUnbounded;
  if (!require_complete(variable.type, variable.loc, "this variable")) {
    variable.type = error_type_;
  } else if (element.kind == TypeKind::String && (scopes_.at.in_block || declared.kind == TypeKind::Array)) {
    variable.type = fail_type(variable.loc, "a string may only be declared alone and in global scope");
  } else if (element.is_object(ObjectKind::Subobject) && (scopes_.at.in_block || !has_initializer)) {
    variable.type = fail_type(variable.loc, "a subobject must be declared in global scope, with an initializer");
  } else if (is_unbounded && !has_initializer && !contains_object(ast_, variable.type)) {
    variable.type = fail_type(variable.loc, "give the array a size, or a list of values to count");
  } else if (variable.storage == Storage::GroupShared && element.kind == TypeKind::Object) {
    variable.type = fail_type(variable.loc, "'groupshared' cannot be used with object type '{}'", spell(variable.type));
  } else if (!is_unbounded && flat_count(ast_, variable.type) > limits::kTypeComponents &&
             !contains_object(ast_, variable.type)) {
    variable.type = fail_type(variable.loc, "type exceeds the limit of {} components", limits::kTypeComponents);
  }
}

// `int Record::member = ...`
VarId Sema::declare_static_definition(const Declaration& declaration) {
  const Name& name = declaration.name;
  const Binding* member = scopes_.find_own(name.qualifier, name.symbol);
  if (member == nullptr || member->kind != BindingKind::Variable) {
    diags_.error(name.loc, "'{}' is not a static member that has been declared", text(name.symbol));
    return {};
  }
  const VarId id(member->index);
  ast::Variable& variable = ast_.variables[id];
  if (!types_.same(types_.innermost(variable.type), types_.innermost(declaration.type)) ||
      (variable.initializer && declaration.is_definition)) {
    report_redefinition(name.symbol, name.loc, variable.loc);
    return {};
  }
  if (!declaration.is_definition) return {};
  // It is initialised here, after the globals that its initialiser may use.
  repeats_globals_ = true;
  return id;
}

void Sema::end_variable(VarId id, const Declaration& declaration) {
  if (declaration.name.dependent_qualifier || declaration.name.has_arguments ||
      !declaration.template_parameters.empty()) {
    declare_template(declaration);
  } else if (in_pattern()) {
    keep_pattern(declaration);
  }
  if (!id) return;
  ast::Variable& variable = ast_.variables[id];
  if (variable.type == auto_type_) variable.type = deduced_variable_type(declaration);
  if (declaration.initializer) variable.initializer = initial_value(variable.type, declaration.initializer);
  if (variable.storage == Storage::GroupShared) variable.initializer = {};
  if (variable.annotations->vk.constant_id && variable.initializer && reads_uniform(ast_, variable.initializer))
    diags_.error(variable.loc, "the default of a specialization constant must be known at compile time");
  if (variable.storage == Storage::Static && variable.initializer) fold_integer_constant(variable);
  if (scopes_.at.in_block) {
    push({.kind = StmtKind::Declare, .loc = variable.loc, .variable = id});
  } else {
    ast_.globals.push_back(id);
  }
}

// So that a chain of constants, each made from the one before, is not followed anew at every use.
void Sema::fold_integer_constant(ast::Variable& variable) {
  const Type& declared = type(variable.type);
  if (declared.kind != TypeKind::Scalar || !declared.qualifiers.is_const) return;
  if (declared.scalar != Scalar::Int32 && declared.scalar != Scalar::Uint32) return;
  if (const std::optional<int64_t> value = evaluate_integer(ast_, variable.initializer)) {
    variable.initializer = typed_integer(variable.type, *value, expr(variable.initializer).loc);
  }
}

TypeId Sema::deduced_variable_type(const Declaration& declaration) {
  constexpr Warning kExtensions{"c++11-extensions"};
  const SourceLoc loc = declaration.name.loc;
  if (language_.version <= 2021) diags_.warn(kExtensions, loc, "'auto' is not part of the language before -HV 202x");
  if (!declaration.initializer) return fail_type(loc, "'auto' takes its type from an initializer, which is missing");
  const Type& given = type_of(declaration.initializer);
  const bool is_internal = given.kind == TypeKind::Object && sheen::info(given.object).has(object_table::kNoCopies);
  if (given.kind == TypeKind::Void || given.kind == TypeKind::String || is_internal) {
    return fail_type(loc, "'auto' cannot deduce a type from this initializer");
  }
  const TypeId initial = expr(declaration.initializer).type;
  return modified_type(given.kind == TypeKind::Object ? with_const(initial, false) : deduced_type(initial),
                       declaration.modifiers, loc);
}

ast::BufferId Sema::declare_buffer(const Declaration& declaration, bool is_texture_buffer) {
  const ast::Annotations* annotations = annotate(declaration.declarator(), kBuffer);
  const Type view{.kind = TypeKind::Object,
                  .object = is_texture_buffer ? ObjectKind::TextureBuffer : ObjectKind::ConstantBuffer};
  for (const ast::Register& given : annotations->registers) {
    if (given.profile) diags_.error(given.loc, "a buffer has one register for all stages; remove the profile");
  }
  annotations = settle_registers(annotations, types_.intern(view));
  if (context_.target.has_vulkan_syntax) {
    check_vulkan_subject(context_, ast_, declaration.attributes, types_.intern(view));
    if (annotations->vk.shader_record && annotations->vk.binding)
      diags_.error(annotations->vk.binding_loc, "a shader record cannot have a 'vk::binding'");
  }
  buffer_scope_ = scopes_.at.scope;
  return ast_.buffers.add({declaration.name.symbol, declaration.name.loc, is_texture_buffer, annotations});
}

void Sema::note_write(ExprId place) {
  const Expr* root = &root_of(place);
  if (root->kind != ExprKind::Variable || is_rehearsing_) return;
  ast::Variable& variable = ast_.variables[root->variable()];
  variable.is_written = true;
  if (variable.storage == Storage::Uniform && language_.backward_compatible && !contains_object(ast_, variable.type))
    written_uniforms_.push_back(root->variable());
}

void Sema::keep_last_definitions() {
  if (!repeats_globals_) return;
  std::vector<uint32_t> remaining(ast_.variables.size());
  for (const VarId id : ast_.globals) ++remaining[id.index];
  for (const VarId id : std::exchange(ast_.globals, {})) {
    if (--remaining[id.index] == 0) ast_.globals.push_back(id);
  }
}

// With -Gec a shader may write to a uniform: it then works on a static copy throughout.
void Sema::copy_written_uniforms() {
  if (written_uniforms_.empty()) return;
  std::vector<VarId> copies(ast_.variables.size());
  for (const VarId id : written_uniforms_) {
    if (copies[id.index]) continue;
    const ast::Variable& uniform = ast_.variables[id];
    copies[id.index] = ast_.variables.add(
        {.name = uniform.name, .loc = uniform.loc, .type = uniform.type, .storage = Storage::Static});
  }
  for (const ExprId id : ast_.exprs.ids()) {
    Expr& node = ast_.exprs.edit(id);
    if (node.kind == ExprKind::Variable && copies[node.index()]) node.payload = copies[node.index()].index;
  }
  for (const VarId id : std::exchange(ast_.globals, {})) {
    ast_.globals.push_back(id);
    if (!copies[id.index]) continue;
    ast_.variables[copies[id.index]].initializer = variable_value(id, ast_.variables[id].loc);
    ast_.globals.push_back(copies[id.index]);
  }
}

}  // namespace sheen::sema
