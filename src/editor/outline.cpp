#include "editor/outline.h"

#include <algorithm>
#include <tuple>

#include "editor/fuzzy.h"
#include "editor/session.h"
#include "editor/shapes.h"
#include "editor/spelling.h"

namespace sheen::editor {
namespace {

bool holds_declarations(Kind kind) {
  return kind == Kind::Namespace || kind == Kind::Struct || kind == Kind::Enum || kind == Kind::Buffer;
}

// `declarations` are those of one file, in order.
FileOutline outline_of(Analysis& analysis, FileId file, std::span<const Occurrence> declarations) {
  FileOutline outline{analysis.locator().text_of(file)};
  const std::vector<Range> inactive = analysis.inactive_ranges(file);
  std::vector<OutlineItem*> open;
  for (const Occurrence& each : declarations) {
    const Meaning& meaning = each.meaning;
    OutlineItem item{std::string(analysis.text(meaning.name)), meaning.kind, "", each.range,
                     extent_of(*outline.text, each.range, meaning.kind, inactive)};
    if (meaning.is_callable()) item.detail = spell_function(analysis.unit(), meaning).label;
    if (meaning.type && !holds_declarations(meaning.kind)) item.detail = spell_type(analysis.unit(), meaning.type);
    while (!open.empty() && (!open.back()->extent.holds(item.extent) || open.size() > limits::kNesting))
      open.pop_back();
    OutlineItem& added = (open.empty() ? outline.items : open.back()->children).emplace_back(std::move(item));
    if (holds_declarations(added.kind)) open.push_back(&added);
  }
  return outline;
}

std::span<const Occurrence> those_in(FileId file, std::span<const Occurrence> all) {
  const auto file_of = [](const Occurrence& each) { return each.file.index; };
  return {std::ranges::lower_bound(all, file.index, {}, file_of),
          std::ranges::upper_bound(all, file.index, {}, file_of)};
}

bool is_outlined(Session& session, const TextPtr& text) {
  const auto known = session.outlines.find(text->path());
  return known != session.outlines.end() && known->second.text == text;
}

// One analysis outlines a shader and all its headers.
void outline_project(Session& session, const CancelFlag& cancel) {
  std::vector<std::string> sources = session.project.shaders();
  std::ranges::copy(session.project.found_files(), std::back_inserter(sources));
  std::erase_if(session.outlines,
                [&](const auto& entry) { return session.files.find(entry.first) != entry.second.text; });
  Snapshot now(session.files);
  for (const std::string& source : sources) {
    poll(cancel);
    const Permutations& permutations = session.project.permutations_of(source);
    if (permutations.empty() || !now.find(source)) continue;
    // A header that has changed is outlined again in the first shader that includes it.
    const auto is_done = [&](const Project::Use& use) { return is_outlined(session, use.text); };
    if (is_outlined(session, now.find(source)) &&
        (!Project::is_shader_name(source) ||
         std::ranges::all_of(session.project.uses_of(permutations[0], now), is_done))) {
      continue;
    }
    Analysis analysis(permutations[0], Snapshot(session.files), Analysis::Depth::Declarations);
    const std::vector<Occurrence> declarations = analysis.declarations();
    for (const FileId file : analysis.locator().sources().files()) {
      const TextPtr text = analysis.locator().text_of(file);
      if (text && !is_outlined(session, text))
        session.outlines[text->path()] = outline_of(analysis, file, those_in(file, declarations));
    }
  }
}

struct Match {
  Fit fit;
  const OutlineItem* item;
  const OutlineItem* container;
  const FileOutline* outline;
};

void add_matches(const FileOutline& outline, const OutlineItem* container, std::string_view query,
                 std::vector<Match>& matches) {
  for (const OutlineItem& item : container != nullptr ? container->children : outline.items) {
    if (const std::optional<Fit> fit = fit_of(query, item.name)) matches.push_back({*fit, &item, container, &outline});
    add_matches(outline, &item, query, matches);
  }
}

}  // namespace

FileOutline outline(Session& session, const std::string& file) {
  const View view = session.view(file);
  if (!view) return {};
  return outline_of(*view.analysis, view.file, those_in(view.file, view.analysis->declarations()));
}

std::vector<FoundDeclaration> find_declarations(Session& session, std::string_view query, const CancelFlag& cancel) {
  constexpr size_t kMostFound = 256;
  session.refresh();
  outline_project(session, cancel);
  std::vector<Match> matches;
  for (const auto& [path, known] : session.outlines) add_matches(known, nullptr, query, matches);
  std::ranges::sort(matches, {}, [](const Match& match) {
    return std::tuple(match.fit, match.item->name.size(), std::string_view(match.item->name),
                      std::string_view(match.outline->text->path()), match.item->name_range);
  });
  std::vector<FoundDeclaration> found;
  for (const auto& [fit, item, container, known] : std::span(matches).first(std::min(matches.size(), kMostFound)))
    found.push_back(
        {item->name, item->kind, container != nullptr ? container->name : "", {known->text, item->name_range}});
  return found;
}

}  // namespace sheen::editor
