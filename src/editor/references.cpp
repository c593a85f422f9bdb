// Finding a name's uses across permutations, and changing it. Two analyses share no ids, so a declaration is known here
// by the place where it is written.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "editor/features.h"
#include "lex/scan.h"

namespace sheen::editor {
namespace {

constexpr size_t kSearchedOfEachShader = 64;
constexpr size_t kMostVerified = 16;

using Spot = std::pair<std::string, uint32_t>;  // A file and an offset.

// These stand for the declarations that have no spot. A macro is one thing however often it is defined.
Spot any_macro() { return {"", 0}; }
Spot built_in() { return {"", 1}; }
Spot pasted() { return {"", 2}; }

Spot declaration_of(const Analysis& analysis, const Meaning& meaning) {
  if (meaning.kind == Kind::Macro) return any_macro();
  const FileOffset at = analysis.locator().spelling(meaning.declared);
  const TextPtr text = analysis.locator().text_of(at.file);
  if (!text) return built_in();
  return analysis.locator().spells(at, analysis.text(meaning.name)) ? Spot{text->path(), at.offset} : pasted();
}

// All the uses of one spelling that have been seen, whatever each means.
class Search {
 public:
  struct Use {
    Reference reference;
    std::set<Spot> declarations;
  };

  Search(Session& session, const Cursor& cursor) : session_(session), view_(session.view(cursor.file)) {
    const std::span<const Occurrence> here =
        view_ ? view_.analysis->occurrences_at(view_.file, cursor.offset) : std::span<const Occurrence>();
    if (here.empty()) return;
    origin_ = here[0];
    name_ = (*view_.text)[origin_->range];
    absorb(*view_.analysis);
  }

  const std::optional<Occurrence>& origin() const { return origin_; }
  const std::string& name() const { return name_; }
  const Permutations& searched() const { return searched_; }
  // Whether some permutation's options or the compiler define a macro of this name.
  bool meets_predefined_macro() const { return meets_predefined_macro_; }
  const std::set<Spot>& declarations_of_origin() const {
    return uses_.at({view_.text->path(), origin_->range.begin}).declarations;
  }

  // With `is_thorough`, a use is looked at again in every permutation, in which it may mean something else.
  void search_project(bool is_thorough, const CancelFlag& cancel) {
    Project& project = session_.project;
    const PermutationPtr shown = view_.analysis->permutation();
    std::vector<std::string> sources = project.shaders();
    if (std::ranges::count(sources, shown->source) == 0) sources.push_back(shown->source);
    const TextPtr home = origin_->meaning.is_local ? view_.analysis->place_of(origin_->meaning).text : nullptr;
    Snapshot now(session_.files);
    const auto may_tell_more = [&](const Project::Use& use) {
      if (home && use.text->path() != home->path()) return false;
      return std::ranges::any_of(spellings_in(use.text), [&](uint32_t offset) {
        return is_thorough || !uses_.contains({use.text->path(), offset});
      });
    };
    for (const std::string& source : sources) {
      for (const PermutationPtr& permutation : spread(project.permutations_of(source), kSearchedOfEachShader)) {
        poll(cancel);
        if (permutation == shown || std::ranges::none_of(project.uses_of(permutation, now), may_tell_more)) continue;
        Analysis analysis(permutation, Snapshot(session_.files));
        absorb(analysis);
      }
    }
  }

  // One use may mean several declarations, in a macro or under different defines. Those can only change together.
  std::set<Spot> tied_declarations() const {
    std::set<Spot> tied = declarations_of_origin();
    for (size_t count = 0; std::exchange(count, tied.size()) != tied.size();) {
      for (const auto& [spot, use] : uses_) {
        if (means_any(use, tied)) tied.insert(use.declarations.begin(), use.declarations.end());
      }
    }
    return tied;
  }

  std::vector<Reference> references_to(const std::set<Spot>& declarations) const {
    std::vector<Reference> found;
    for (const auto& [spot, use] : uses_) {
      if (means_any(use, declarations)) found.push_back(use.reference);
    }
    return found;
  }

 private:
  static bool means_any(const Use& use, const std::set<Spot>& declarations) {
    return std::ranges::any_of(use.declarations, [&](const Spot& each) { return declarations.contains(each); });
  }

  void absorb(Analysis& analysis) {
    searched_.push_back(analysis.permutation());
    for (const Occurrence& each : analysis.occurrences_of(name_)) {
      const TextPtr text = analysis.locator().text_of(each.file);
      Use& use = uses_[{text->path(), each.range.begin}];
      use.reference = {{text, each.range}, use.reference.declares || each.declares};
      use.declarations.insert(declaration_of(analysis, each.meaning));
      meets_predefined_macro_ |= each.meaning.macro != nullptr && !analysis.place_of(each.meaning);
    }
  }

  const std::vector<uint32_t>& spellings_in(const TextPtr& text) {
    const auto [entry, is_new] = spellings_.try_emplace(text);
    if (!is_new || text->chars().find(name_) == std::string_view::npos) return entry->second;
    for (const Word& word : text->words()) {
      if ((*text)[word.range] == name_) entry->second.push_back(word.range.begin);
    }
    return entry->second;
  }

  Session& session_;
  View view_;
  std::optional<Occurrence> origin_;
  std::string name_;
  std::map<Spot, Use> uses_;
  std::map<TextPtr, std::vector<uint32_t>> spellings_;
  Permutations searched_;
  bool meets_predefined_macro_ = false;
};

void check_can_change(const Search& search, const std::set<Spot>& declarations) {
  if (declarations.contains(built_in()))
    throw Refusal{fmt::format("'{}' is not declared by the program", search.name())};
  if (declarations.contains(pasted()))
    throw Refusal{
        fmt::format("'{}' is put together by a macro, so it is not written where it is declared", search.name())};
  if (declarations.contains(any_macro()) && search.meets_predefined_macro())
    throw Refusal{fmt::format("'{}' is defined by the options or by the compiler", search.name())};
}

void check_has_origin(const Search& search) {
  if (!search.origin()) throw Refusal{"there is no name here that the compiler has read"};
  check_can_change(search, search.declarations_of_origin());
}

// The files as they would be after a change of name.
struct Renamed {
  Renamed(Files& all, std::span<const Place> places, const std::string& name) : files(all) {
    for (auto place = places.begin(); place != places.end();) {
      const Text& text = *place->text;
      std::string changed;
      uint32_t copied = 0;
      for (; place != places.end() && place->text->path() == text.path(); ++place) {
        changed += text[{std::exchange(copied, place->range.end), place->range.begin}];
        spots.insert({text.path(), static_cast<uint32_t>(changed.size())});
        changed += name;
      }
      files.substitute(text.path(), changed.append(text.chars().substr(copied)));
    }
  }

  Snapshot files;
  std::set<Spot> spots;
};

// The compiler is the judge: after the change, the changed names and no others must mean the changed declarations.
void verify(const PermutationPtr& permutation, const Renamed& renamed, const Search& search, const std::string& name,
            Files& files) {
  const Analysis before(permutation, Snapshot(files));
  Analysis after(permutation, renamed.files);
  if (after.diags().error_count() > before.diags().error_count()) {
    const auto is_new = [&](const Diagnostic& message) {
      return message.severity == Severity::Error &&
             std::ranges::count(before.diags().messages(), message.text, &Diagnostic::text) == 0;
    };
    const auto error = std::ranges::find_if(after.diags().messages(), is_new);
    throw Refusal{"the new name would bring an error" +
                  (error != after.diags().messages().end() ? ": " + error->text : "")};
  }
  const bool is_macro = search.origin()->meaning.kind == Kind::Macro;
  for (const Occurrence& each : after.occurrences_of(name)) {
    const Spot declaration = declaration_of(after, each.meaning);
    const bool means_renamed = declaration == any_macro() ? is_macro : renamed.spots.contains(declaration);
    const TextPtr text = after.locator().text_of(each.file);
    if (means_renamed == renamed.spots.contains({text->path(), each.range.begin})) continue;
    throw Refusal{fmt::format("'{}' would mean something else at {}:{}", name, text->path(),
                              text->line_of(each.range.begin) + 1)};
  }
}

}  // namespace

std::vector<Reference> references(Session& session, const Cursor& cursor, Reach reach, const CancelFlag& cancel) {
  Search search(session, cursor);
  if (!search.origin()) return {};
  if (reach == Reach::Project) search.search_project(false, cancel);
  std::vector<Reference> found = search.references_to(search.declarations_of_origin());
  if (reach == Reach::File)
    std::erase_if(found, [&](const Reference& each) { return each.place.text->path() != cursor.file; });
  return found;
}

Range check_renaming(Session& session, const Cursor& cursor) {
  const Search search(session, cursor);
  check_has_origin(search);
  return search.origin()->range;
}

std::vector<Place> rename(Session& session, const Cursor& cursor, const std::string& name, const CancelFlag& cancel) {
  if (name.empty() || lex::is_digit(name[0]) || !std::ranges::all_of(name, lex::is_word_byte))
    throw Refusal{"a name is made of letters, digits and underscores, and begins with no digit"};
  Search search(session, cursor);
  check_has_origin(search);
  search.search_project(true, cancel);
  const std::set<Spot> tied = search.tied_declarations();
  check_can_change(search, tied);

  std::vector<Place> places;
  for (const Reference& each : search.references_to(tied)) places.push_back(each.place);
  const Renamed renamed(session.files, places, name);
  for (const PermutationPtr& permutation : spread(search.searched(), kMostVerified)) {
    poll(cancel);
    verify(permutation, renamed, search, name, session.files);
  }
  return places;
}

}  // namespace sheen::editor
