#include "editor/recorder.h"

#include <unordered_set>

#include "editor/text.h"
#include "lex/scan.h"

namespace sheen::editor {
namespace {

// The records of `__LINE__` and its kind end with the preprocessor.
const lex::Macro* lasting(const lex::Macro* macro) {
  static constexpr lex::Macro kBuiltIn;
  return macro != nullptr && macro->builtin != lex::BuiltinMacro::None ? &kBuiltIn : macro;
}

// Where each parameter is written, in the list behind the macro's name.
std::vector<Range> parameter_ranges(std::string_view from_name) {
  std::vector<Range> ranges;
  const size_t end = std::min(from_name.find(')'), from_name.size());
  for (size_t at = from_name.find('('); at < end; ++at) {
    if (from_name.substr(at, 2) == "/*") at = std::min(from_name.find("*/", at), end);
    const auto begin = static_cast<uint32_t>(at);
    while (at < end && lex::is_word_byte(from_name[at])) ++at;
    if (at != begin) ranges.push_back({begin, static_cast<uint32_t>(at--)});
  }
  return ranges;
}

}  // namespace

void Recorder::defined(const lex::Token& name, const lex::Macro& macro) {
  mentions.pop_back();  // The name was told of as it was read, with its earlier meaning.
  add(name.loc, name.text, true, &macro);
}

void Recorder::named(const lex::Token& name, const lex::Macro* macro) {
  add(name.loc, name.text, false, lasting(macro));
}

void Recorder::finished(const lex::MacroTable& macros) {
  last_macros_.resize(symbols_.size());
  for (uint32_t i = 0; i < last_macros_.size(); ++i) last_macros_[i] = lasting(macros.peek(Symbol(i)));
}

void Recorder::declared_function(const sema::Declaration& declaration, sema::DeclaredFunction function) {
  const sema::Name& name = declaration.name;
  if (function.pattern == nullptr) return add(name.loc, name.symbol, true, function.id);
  add(name.loc, name.symbol, true, function.pattern);
  holders.add_parameters(declaration);
}

void Recorder::used(sema::Checker& /*c*/, const sema::Name& name) {
  if (name.binding != nullptr) add(name.loc, name.symbol, false, name.binding);
}

void Recorder::used_member(sema::Checker& c, ast::ExprId object, const sema::Name& name) {
  if (name.is_qualified() || name.is_invalid) return;
  const Holder holder = holders.of(c, object);
  if (holder.members != nullptr) {
    if (const sema::Binding* member = c.scopes.find_member(holder.members, name.symbol, name.loc))
      add(name.loc, name.symbol, false, member);
  } else if (holder.type &&
             (c.type(holder.type).is_numeric() || c.builtins.find_method(holder.type, c.text(name.symbol)))) {
    add(name.loc, name.symbol, false, Mention::BuiltinMember{holder.type});
  }
}

Mention Recorder::global(const sema::Unit& unit, Symbol name, SourceLoc loc) const {
  if (name.index < last_macros_.size() && last_macros_[name.index] != nullptr)
    return {loc, name, false, last_macros_[name.index]};
  if (name.index >= unit.names.entries.size()) return {};
  const sema::NameTable::Entry& known = unit.names.entries[name.index];
  const sema::Binding* binding = known.global != nullptr ? known.global : known.builtin;
  return binding != nullptr ? Mention{loc, name, false, binding} : Mention();
}

void Recorder::add_unobserved(const sema::Unit& unit, const Sources& sources) {
  std::vector<const lex::Macro*> defined;
  std::unordered_set<const lex::Macro*> named;
  for (const Mention& mention : mentions) {
    const auto* macro = std::get_if<const lex::Macro*>(&mention.referent);
    if (macro == nullptr) continue;
    if (mention.declares) {
      defined.push_back(*macro);
    } else {
      named.insert(*macro);
    }
  }
  for (const lex::Macro* macro : defined) add_macro_body(unit, sources, *macro, named.contains(macro));
  add_tree(unit.ast);
}

void Recorder::add_tree(const ast::Ast& ast) {
  for (const ast::BufferId id : ast.buffer_starts) add(ast.buffers[id].loc, ast.buffers[id].name, true, id);
  // A prototype binds no names for its parameters.
  for (const ast::VarId id : IdRange<ast::VarId>{0, ast.variables.size()}) {
    const ast::Variable& variable = ast.variables[id];
    if (variable.storage == ast::Storage::Parameter) add(variable.loc, variable.name, true, id);
  }
  for (const ast::ExprId id : ast.exprs.ids()) {
    const ast::Expr& node = ast.exprs[id];
    if (node.kind == ast::ExprKind::Call) {
      add(node.loc, ast.functions[node.function()].name, false, node.function());
    } else if (node.kind == ast::ExprKind::Intrinsic) {
      add(node.loc, {}, false, Mention::BuiltinCall{node.signature()});
    } else if (node.kind == ast::ExprKind::Member) {
      // Only an instance knows the members of a template's parameter.
      const ast::TypeId holder = ast.exprs[node.operands[0]].type;
      const ast::TypeId owner = ast.types[holder].is_buffer_view() ? ast.types[holder].element : holder;
      add(node.loc, ast.records[ast.types[owner].record()].fields[node.index()].name, false,
          Mention::Field{owner, node.index()});
    }
  }
}

// The parser has met the names in a macro that is used. Those in any other are taken to be global.
void Recorder::add_macro_body(const sema::Unit& unit, const Sources& sources, const lex::Macro& macro, bool is_used) {
  const FileOffset start = sources.offset_of(macro.loc);
  const std::string_view text = sources[start.file].text.substr(start.offset);
  const std::vector<Range> parameters = macro.takes_arguments ? parameter_ranges(text) : std::vector<Range>();
  const auto declared_at = [&](Range parameter) { return SourceLoc(macro.loc.index + parameter.begin); };
  for (const Range parameter : parameters) {
    add(declared_at(parameter), unit.ast.symbols.find(text.substr(parameter.begin, parameter.end - parameter.begin)),
        true, Mention::MacroParameter{declared_at(parameter)});
  }
  bool follows_owner = false;
  for (const lex::BodyToken& item : macro.body) {
    const lex::Token& token = item.token;
    if (item.parameter < parameters.size()) {
      add(token.loc, token.text, false, Mention::MacroParameter{declared_at(parameters[item.parameter])});
    } else if (!is_used && !follows_owner && !item.is_pasted && token.kind == lex::TokenKind::Identifier) {
      if (const Mention meant = global(unit, token.text, token.loc); meant.loc) mentions.push_back(meant);
    }
    follows_owner = token.kind == lex::TokenKind::Dot || token.kind == lex::TokenKind::ColonColon;
  }
}

}  // namespace sheen::editor
