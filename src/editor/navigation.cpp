// From a name to its definitions, its colour and its signatures.

#include "editor/navigation.h"

#include <algorithm>

#include "editor/features.h"
#include "editor/shapes.h"

namespace sheen::editor {
namespace {

Highlight highlight_of(const ast::Ast& ast, const Occurrence& occurrence) {
  const Meaning& meaning = occurrence.meaning;
  Highlight highlight{occurrence.range, meaning.kind, occurrence.declares};
  highlight.is_builtin = !meaning.declared && meaning.kind != Kind::Macro && meaning.kind != Kind::Semantic;
  highlight.is_read_only = meaning.kind == Kind::Constant;
  if (!meaning.variable) return highlight;
  const ast::Variable& variable = ast.variables[meaning.variable];
  const ast::Type& element = ast.types[ast.types.innermost(variable.type)];
  highlight.is_static = variable.storage == ast::Storage::Static;
  highlight.is_read_only = element.qualifiers.is_const ||
                           (variable.storage == ast::Storage::Uniform && element.kind != ast::TypeKind::Object);
  return highlight;
}

// Empty for what cannot be called.
CallHelp signatures_of(Analysis& analysis, const Meaning& callee) {
  CallHelp help;
  const auto add = [&](Signature signature, const Meaning& meaning) {
    signature.comment = comment_on(analysis, meaning);
    help.signatures.push_back(std::move(signature));
  };
  if (callee.macro != nullptr && callee.macro->takes_arguments)
    add(spell_macro(analysis.locator().sources(), *callee.macro, false), callee);
  if (!callee.is_callable()) return help;
  for (const Meaning& overload : overloads_of(analysis.unit(), callee)) {
    if (!overload.declared) continue;
    if (!callee.is_provisional && overload.declared == callee.declared)
      help.chosen = static_cast<uint32_t>(help.signatures.size());
    // A method of a class template has its parameters only in its pattern.
    const bool is_bare = !overload.function && overload.pattern == nullptr && overload.declared == callee.declared;
    add(spell_function(analysis.unit(), is_bare ? callee : overload), overload);
  }
  std::ranges::move(spell_builtin(analysis.unit(), analysis.builtins(), callee), std::back_inserter(help.signatures));
  return help;
}

}  // namespace

std::vector<Meaning> meanings_at(const View& view, uint32_t offset) {
  std::vector<Meaning> meanings;
  if (!view) return meanings;
  for (const Occurrence& each : view.analysis->occurrences_at(view.file, offset)) meanings.push_back(each.meaning);
  const Range name = view.text->name_around(offset);
  if (!meanings.empty() || name.begin == name.end || view.text->word_range(name.begin) != name) return meanings;

  const size_t index = view.text->word_index(name.begin);
  const lex::TokenKind before = index == 0 ? lex::TokenKind::End : view.text->words()[index - 1].kind;
  if (before == lex::TokenKind::Dot || before == lex::TokenKind::ColonColon || before == lex::TokenKind::Hash)
    return {};
  if (const std::optional<Meaning> global = view.analysis->find_global((*view.text)[name])) meanings.push_back(*global);
  return meanings;
}

std::string comment_on(const Analysis& analysis, const Meaning& meaning) {
  const Place place = analysis.place_of(meaning);
  return place && meaning.kind != Kind::MacroParameter ? comment_on(*place.text, place.range, meaning.kind) : "";
}

std::vector<Place> definitions(Session& session, const Cursor& cursor) {
  const View view = session.view(cursor.file);
  std::vector<Place> places;
  for (const Meaning& meaning : meanings_at(view, cursor.offset)) {
    for (const Meaning& each :
         meaning.is_provisional ? overloads_of(view.analysis->unit(), meaning) : std::vector{meaning}) {
      const Place place = view.analysis->place_of(each);
      if (place && std::ranges::count(places, place) == 0) places.push_back(place);
    }
  }
  if (const TextPtr header = view && places.empty() ? view.analysis->included_at(view.file, cursor.offset) : nullptr)
    places.push_back({header, {}});
  return places;
}

std::vector<Highlight> highlights(Session& session, const std::string& file) {
  const View view = session.view(file);
  std::vector<Highlight> all;
  if (!view) return all;
  for (const Occurrence& each : view.analysis->occurrences_in(view.file)) {
    if (all.empty() || all.back().range.end <= each.range.begin)
      all.push_back(highlight_of(view.analysis->unit().ast, each));
  }
  return all;
}

std::optional<CallHelp> help_with_call(Session& session, const Cursor& cursor) {
  const View view = session.view(cursor.file);
  if (!view) return std::nullopt;
  for (const OpenCall& call : open_calls(*view.text, cursor.offset)) {
    const std::span<const Occurrence> written = view.analysis->occurrences_at(view.file, call.callee.begin);
    const std::vector<Meaning> meanings = meanings_at(view, call.callee.begin);
    if (meanings.empty() || (!written.empty() && written[0].declares)) continue;
    CallHelp help = signatures_of(*view.analysis, meanings[0]);
    if (help.signatures.empty()) continue;
    help.argument = call.argument;
    const auto has_room = [&](const Signature& signature) { return call.argument < signature.parameters.size(); };
    if (const auto roomy = std::ranges::find_if(help.signatures, has_room);
        !has_room(help.signatures[help.chosen]) && roomy != help.signatures.end()) {
      help.chosen = static_cast<uint32_t>(roomy - help.signatures.begin());
    }
    return help;
  }
  return std::nullopt;
}

}  // namespace sheen::editor
