// Spells types and qualified names.

#include <string>

#include "ast/ast.h"

namespace sheen::ast {
namespace {

// Template arguments can double a name's length at each level.
constexpr size_t kLongestName = 400;

struct Speller {
  const Ast& ast;
  std::string text;

  void qualified(ScopeId scope, Symbol name) {
    if (scope) {
      const Scope& outer = ast.scopes[scope];
      if (outer.record) {
        record(ast.records[outer.record]);
      } else {
        qualified(outer.parent, outer.name);
      }
      text += "::";
    }
    text += name ? ast.symbols[name] : "(anonymous)";
  }

  void record(const Record& declared) {
    qualified(declared.scope, declared.name);
    if (!declared.template_arguments.empty()) arguments(declared.template_arguments);
  }

  void arguments(std::span<const TemplateArgument> list) {
    const char* separator = "<";
    for (const TemplateArgument& argument : list) {
      text += separator;
      separator = ", ";
      if (argument.is_value) {
        text += std::to_string(argument.value);
      } else if (text.size() > kLongestName) {
        text += "...";
      } else {
        type(argument.type);
      }
    }
    text += '>';
  }

  void array(TypeId id) {
    type(ast.types.innermost(id));
    for (; ast.types[id].kind == TypeKind::Array; id = ast.types[id].element) {
      const uint32_t length = ast.types[id].count;
      text += '[';
      if (length != Type::kUnbounded) text += std::to_string(length);
      text += ']';
    }
  }

  void object(const Type& spelled) {
    if (spelled.object == ObjectKind::HitObject) text += "dx::";
    if (spelled.has_sampler) text += "vk::Sampled";
    text += spelled.kind == TypeKind::Object ? object_name(spelled.object, spelled.access) : "vk::BufferPointer";
    if (spelled.object == ObjectKind::RayQuery)
      text += '<' + std::to_string(ray_flags_of(spelled.count)) + (query_flags_of(spelled.count) != 0 ? ", 1>" : ">");
    if (!spelled.element) return;
    text += '<';
    type(spelled.element);
    if (spelled.count != 0) text += ", " + std::to_string(spelled.count);
    text += '>';
  }

  void numeric(const Type& spelled) {
    if (spelled.qualifiers.normalization == Normalization::Snorm) text += "snorm ";
    if (spelled.qualifiers.normalization == Normalization::Unorm) text += "unorm ";
    text += name_of(spelled.scalar);
    if (spelled.kind == TypeKind::Matrix) text += std::to_string(spelled.rows) + 'x';
    if (spelled.kind != TypeKind::Scalar) text += std::to_string(spelled.columns);
  }

  void type(TypeId id) {
    const Type& spelled = ast.types[id];
    if (spelled.qualifiers.is_const) text += "const ";
    switch (spelled.kind) {
      case TypeKind::Error: text += "<error>"; break;
      case TypeKind::Void: text += "void"; break;
      case TypeKind::String: text += "string"; break;
      case TypeKind::Dependent: text += "<dependent type>"; break;
      case TypeKind::Array: array(id); break;
      case TypeKind::Record: record(ast.records[spelled.record()]); break;
      case TypeKind::Object:
      case TypeKind::BufferPointer: object(spelled); break;
      case TypeKind::Opaque:
        text += kOpaqueForms[static_cast<size_t>(ast.opaques[spelled.opaque()].form)];
        arguments(ast.opaques[spelled.opaque()].arguments);
        break;
      case TypeKind::Enum:
        qualified(ast.enums[spelled.enumeration()].scope, ast.enums[spelled.enumeration()].name);
        break;
      default: numeric(spelled); break;
    }
    if (spelled.qualifiers.is_reference) text += '&';
  }
};

}  // namespace

std::string type_name(const Ast& ast, TypeId type) {
  Speller speller{ast, {}};
  speller.type(type);
  return speller.text;
}

std::string qualified_name(const Ast& ast, ScopeId scope, Symbol name) {
  Speller speller{ast, {}};
  speller.qualified(scope, name);
  return speller.text;
}

}  // namespace sheen::ast
