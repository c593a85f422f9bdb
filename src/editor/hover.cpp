#include <fmt/core.h>

#include "editor/features.h"
#include "editor/navigation.h"
#include "editor/needs.h"
#include "editor/placement.h"
#include "interface/system_values.h"

namespace sheen::editor {
namespace {

std::string code_of(Analysis& analysis, const Meaning& meaning) {
  std::string name(analysis.text(meaning.name));
  if (meaning.kind == Kind::Macro) {
    if (meaning.macro == nullptr || !meaning.declared) return name;
    return "#define " + spell_macro(analysis.locator().sources(), *meaning.macro, true).label;
  }
  if (!meaning.is_callable() || meaning.declared) return spell_declaration(analysis.unit(), meaning);
  // What this call takes and gives, and then the overloads with their parameters' names.
  std::string code = meaning.signature ? spell_function(analysis.unit(), meaning).label : "";
  for (const Signature& overload : spell_builtin(analysis.unit(), analysis.builtins(), meaning))
    code += (code.empty() ? "" : meaning.signature ? "\n// " : "\n") + overload.label;
  return code.empty() ? name : code;
}

std::vector<std::string> facts_of_semantic(std::string_view name) {
  const std::optional<iface::SystemValue> value =
      iface::find_system_value(name.substr(0, name.find_last_not_of("0123456789") + 1));
  if (!value || *value == iface::SystemValue::None) return {};
  const unsigned minor = info(*value).minor_model;
  return {minor == 0 ? "A system value" : fmt::format("A system value, which needs shader model 6.{}", minor)};
}

std::vector<std::string> facts_of(Session& session, Analysis& analysis, const Meaning& meaning) {
  if (meaning.kind == Kind::Semantic) return facts_of_semantic(analysis.text(meaning.name));
  if (meaning.kind == Kind::Macro) {
    if (meaning.macro == nullptr) return {"Not defined here"};
    if (!analysis.place_of(meaning)) return {"Defined by the options or by the compiler"};
  }
  std::vector<std::string> facts = describe_needs(analysis.unit().ast, meaning);
  std::ranges::move(
      describe_placement(analysis, session.project.permutations_of(analysis.permutation()->source), meaning),
      std::back_inserter(facts));
  return facts;
}

}  // namespace

std::optional<Description> describe(Session& session, const Cursor& cursor) {
  const View view = session.view(cursor.file);
  const std::vector<Meaning> meanings = meanings_at(view, cursor.offset);
  if (meanings.empty()) return std::nullopt;
  Analysis& analysis = *view.analysis;
  return Description{view.text->name_around(cursor.offset), code_of(analysis, meanings[0]),
                     comment_on(analysis, meanings[0]), facts_of(session, analysis, meanings[0])};
}

}  // namespace sheen::editor
