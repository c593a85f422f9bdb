#include "editor/spelling.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/sources.h"
#include "lex/scan.h"
#include "sema/constant.h"

namespace sheen::editor {
namespace {

using ast::TypeKind;

std::string spell_argument(const sema::Unit& unit, ast::ExprId value) {
  const ast::Expr& node = unit.ast.exprs[value];
  if (node.kind == ast::ExprKind::Literal) return std::to_string(node.payload);
  const sema::Deferred* written =
      node.kind == ast::ExprKind::Dependent ? &unit.deferred[sema::DeferredId(node.index())] : nullptr;
  return std::string(written != nullptr && written->form == sema::Form::Name ? unit.ast.symbols[written->name.symbol]
                                                                             : "...");
}

std::string spell_written_name(const sema::Unit& unit, const sema::Name& name) {
  std::string text = name.dependent_qualifier ? spell_type(unit, name.dependent_qualifier) + "::" : "";
  text += unit.ast.symbols[name.symbol];
  for (const sema::Argument& argument : name.arguments) {
    text += &argument == name.arguments.data() ? "<" : ", ";
    text += argument.type ? spell_type(unit, argument.type) : spell_argument(unit, argument.value);
  }
  return name.arguments.empty() ? text : text + '>';
}

// An array's sizes go behind the name.
std::string spell_typed(const sema::Unit& unit, ast::TypeId type, std::string_view name) {
  if (!type) return std::string(name);
  std::string text = spell_type(unit, type);
  const size_t sizes = text.find('[', text.rfind('>') + 1);
  return name.empty() ? text : text.insert(std::min(sizes, text.size()), " " + std::string(name));
}

std::string spell_semantic(const ast::Annotations& annotations) {
  return annotations.semantic.empty() ? "" : " : " + std::string(annotations.semantic);
}

std::string spell_value(const ast::Ast& ast, ast::ExprId value) {
  const ast::Type& type = ast.type_of(value);
  if (type.kind != TypeKind::Scalar && type.kind != TypeKind::Enum) return {};
  if (is_float(type.scalar)) {
    const std::optional<double> number = sema::evaluate_float(ast, value);
    if (!number) return {};
    return type.scalar == Scalar::Float64 ? fmt::format(" = {}", *number) : fmt::format(" = {:.7g}", *number);
  }
  const std::optional<int64_t> number = sema::evaluate_integer(ast, value);
  if (!number) return {};
  if (type.scalar == Scalar::Bool) return *number != 0 ? " = true" : " = false";
  return is_unsigned(type.scalar) ? fmt::format(" = {}", static_cast<uint64_t>(*number))
                                  : fmt::format(" = {}", *number);
}

std::string_view spell_direction(ast::Direction direction) {
  return direction == ast::Direction::Out ? "out " : direction == ast::Direction::InOut ? "inout " : "";
}

std::string spell_variable(const sema::Unit& unit, ast::VarId id) {
  const ast::Ast& ast = unit.ast;
  const ast::Variable& variable = ast.variables[id];
  const bool is_parameter = variable.storage == ast::Storage::Parameter;
  std::string text(variable.storage == ast::Storage::Static        ? "static "
                   : variable.storage == ast::Storage::GroupShared ? "groupshared "
                                                                   : spell_direction(variable.direction));
  const ast::ScopeId scope = variable.storage == ast::Storage::Local ? ast::ScopeId() : variable.scope;
  text += spell_typed(unit, variable.type, variable.name ? ast::qualified_name(ast, scope, variable.name) : "");
  text += spell_semantic(*variable.annotations);
  const bool is_constant = ast.types[variable.type].qualifiers.is_const && variable.storage != ast::Storage::Uniform;
  if (!variable.initializer || (!is_constant && !is_parameter)) return text;
  const std::string value = spell_value(ast, variable.initializer);
  return text + (value.empty() && is_parameter ? " = ..." : value);
}

std::string spell_template_head(const sema::Unit& unit, const sema::Declaration* pattern) {
  if (pattern == nullptr || pattern->template_parameters.empty()) return {};
  std::string text;
  for (const sema::TemplateParameter& parameter : pattern->template_parameters) {
    text += fmt::format("{}{} {}", text.empty() ? "template <" : ", ",
                        parameter.value_type ? spell_type(unit, parameter.value_type) : "typename",
                        unit.ast.symbols[parameter.name]);
  }
  return text + "> ";
}

Signature with_parameters(std::string opening, const std::vector<std::string>& parameters) {
  Signature signature{std::move(opening) + '('};
  for (const std::string& parameter : parameters) {
    if (!signature.parameters.empty()) signature.label += ", ";
    const auto begin = static_cast<uint32_t>(signature.label.size());
    signature.label += parameter;
    signature.parameters.push_back({begin, static_cast<uint32_t>(signature.label.size())});
  }
  signature.label += ')';
  return signature;
}

// For a label that is text already. Its first parentheses hold the parameters.
Signature find_parameters(std::string label) {
  Signature signature{std::move(label)};
  const std::string_view text = signature.label;
  const size_t close = text.find(')');
  for (size_t begin = text.find('(') + 1; close != std::string_view::npos && begin < close;) {
    begin = text.find_first_not_of(" \t\\\n", begin);
    const size_t end = text.find_first_of(",)", begin);
    signature.parameters.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(end)});
    begin = end + 1;
  }
  return signature;
}

// Turns the notation of sema/builtins/overload.h into HLSL's: `float<2,3>` is `float2x3`, and `E` the element.
std::string without_notation(const sema::Unit& unit, std::string_view line, ast::TypeId object) {
  const ast::TypeId element = object ? unit.ast.types[object].element : ast::TypeId();
  std::string text;
  while (!line.empty()) {
    size_t length = 0;
    while (length < line.size() && lex::is_word_byte(line[length])) ++length;
    const std::string_view word = line.substr(0, std::max<size_t>(length, 1));
    line.remove_prefix(word.size());
    if (word == "E" && element) {
      text += spell_type(unit, element);
    } else if (word == "C" && element) {
      text += name_of(unit.ast.types[element].scalar);
    } else if (word == "<") {
      const std::string_view shape = line.substr(0, line.find('>'));
      line.remove_prefix(std::min(shape.size() + 1, line.size()));
      if (shape == "*" || shape == "1") continue;
      for (const char size : shape)
        text += size == ',' ? 'x' : lex::is_letter(size) ? static_cast<char>(size & ~0x20) : size;
    } else {
      text += word;
    }
  }
  return text;
}

}  // namespace

std::string spell_type(const sema::Unit& unit, ast::TypeId type) {
  const ast::Type& spelt = unit.ast.types[type];
  if (spelt.kind != TypeKind::Dependent || spelt.count == ast::Type::kUnbounded) return ast::type_name(unit.ast, type);
  const sema::Deferred& written = unit.deferred[sema::DeferredId(spelt.count)];
  switch (written.form) {
    case sema::Form::ModifiedType:
      return (written.modifiers.has(sema::Modifier::Const) ? "const " : "") + spell_type(unit, written.type);
    case sema::Form::ArrayType:
      return fmt::format("{}[{}]", spell_type(unit, written.type),
                         written.expr ? spell_argument(unit, written.expr) : "");
    case sema::Form::TypeOf: return "__decltype(...)";
    default: return spell_written_name(unit, written.name);
  }
}

Signature spell_function(const sema::Unit& unit, const Meaning& function) {
  const ast::Ast& ast = unit.ast;
  const std::string_view name = ast.symbols[function.name];
  std::vector<std::string> parameters;
  if (function.function) {
    const ast::Function& declared = ast.functions[function.function];
    for (const ast::VarId id : declared.parameters) parameters.push_back(spell_variable(unit, id));
    Signature signature = with_parameters(fmt::format("{} {}", spell_type(unit, declared.result),
                                                      ast::qualified_name(ast, declared.scope, declared.name)),
                                          parameters);
    signature.label += spell_semantic(*declared.annotations);
    return signature;
  }
  if (function.signature) {
    const ast::Signature& chosen = ast.signatures[function.signature];
    for (const ast::Parameter& each : chosen.parameters.subspan(function.kind == Kind::Method ? 1 : 0))
      parameters.push_back(fmt::format("{}{}", spell_direction(each.direction), spell_type(unit, each.type)));
    return with_parameters(fmt::format("{} {}", spell_type(unit, chosen.result), name), parameters);
  }
  if (function.pattern == nullptr) return {std::string(name)};
  for (const sema::Declarator& each : function.pattern->parameters) {
    parameters.push_back(fmt::format("{}{}", spell_direction(sema::direction_of(each.modifiers)),
                                     spell_typed(unit, each.type, ast.symbols[each.name])));
  }
  return with_parameters(fmt::format("{}{} {}", spell_template_head(unit, function.pattern),
                                     spell_type(unit, function.pattern->type), name),
                         parameters);
}

std::vector<Signature> spell_builtin(const sema::Unit& unit, const sema::Builtins& builtins, const Meaning& function) {
  const std::string_view name = unit.ast.symbols[function.name];
  const sema::Binding* binding = function.binding;
  const sema::BuiltinFunctionId id = function.owner ? builtins.find_method(function.owner, name)
                                     : binding != nullptr && binding->kind == sema::BindingKind::BuiltinFunction
                                         ? sema::BuiltinFunctionId(binding->index)
                                     : function.kind == Kind::Function ? builtins.find_function(name)
                                                                       : sema::BuiltinFunctionId();
  std::vector<Signature> signatures;
  for (const std::string& line : id ? builtins.describe_overloads(id, function.owner) : std::vector<std::string>())
    signatures.push_back(find_parameters(without_notation(unit, line, function.owner)));
  return signatures;
}

Signature spell_macro(const Sources& sources, const lex::Macro& macro, bool with_body) {
  constexpr size_t kLongestShown = 1000;
  const FileOffset start = sources.offset_of(macro.loc);
  if (!start.file) return {};
  const std::string_view rest = sources[start.file].text.substr(start.offset);
  size_t end =
      macro.takes_arguments ? rest.find(')') + 1 : static_cast<size_t>(lex::skip_word_bytes(rest.data()) - rest.data());
  if (with_body && !macro.body.empty()) {
    const size_t line_end = rest.find('\n', macro.body.back().token.loc.index - macro.loc.index);
    end = std::min(line_end, rest.find("//", macro.body.back().token.loc.index - macro.loc.index + 1));
    end = rest.find_last_not_of(" \t", end - 1) + 1;
  }
  std::string label(rest.substr(0, std::min(end, kLongestShown)));
  if (end > kLongestShown) label += " ...";
  return macro.takes_arguments ? find_parameters(std::move(label)) : Signature{std::move(label)};
}

std::string spell_declaration(const sema::Unit& unit, const Meaning& meaning) {
  const ast::Ast& ast = unit.ast;
  std::string name(ast.symbols[meaning.name]);
  if (meaning.variable) return spell_variable(unit, meaning.variable);
  if (meaning.is_callable()) return spell_function(unit, meaning).label;
  const std::string head = spell_template_head(unit, meaning.pattern);
  switch (meaning.kind) {
    case Kind::Namespace: return "namespace " + name;
    case Kind::Struct: return head + "struct " + (meaning.type ? spell_type(unit, meaning.type) : name);
    case Kind::Enum: return "enum " + spell_type(unit, meaning.type);
    case Kind::TypeParameter: return "typename " + name;
    case Kind::Type:
      if (meaning.pattern != nullptr)
        return fmt::format("{}using {} = {}", head, name, spell_type(unit, meaning.pattern->type));
      return meaning.declared && meaning.type ? "typedef " + spell_typed(unit, meaning.type, name) : name;
    case Kind::Buffer:
      for (const ast::BufferId id : ast.buffer_starts) {
        if (ast.buffers[id].loc == meaning.declared && ast.buffers[id].is_texture_buffer) return "tbuffer " + name;
      }
      return "cbuffer " + name;
    case Kind::Swizzle: {
      const ast::Type& holder = ast.types[meaning.owner];
      const auto count =
          holder.kind == TypeKind::Matrix ? static_cast<size_t>(std::ranges::count(name, '_')) : name.size();
      return fmt::format("{}{} {}", name_of(holder.scalar), count > 1 ? std::to_string(count) : "", name);
    }
    case Kind::Field:
      if (meaning.field == nullptr) return spell_typed(unit, meaning.type, name);
      return spell_typed(unit, meaning.type, spell_type(unit, ast.types.canonical(meaning.owner)) + "::" + name) +
             (meaning.field->is_bit_field ? fmt::format(" : {}", meaning.field->bit_width)
                                          : spell_semantic(*meaning.field->annotations));
    default:
      return head + spell_typed(unit, meaning.pattern != nullptr ? meaning.pattern->type : meaning.type, name) +
             (meaning.value ? spell_value(ast, meaning.value) : "");
  }
}

}  // namespace sheen::editor
