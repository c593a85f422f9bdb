#include "editor/analysis.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/scoped_value.h"
#include "lex/scan.h"

namespace sheen::editor {
namespace {

bool has_same_range(const Occurrence& a, const Occurrence& b) { return a.file == b.file && a.range == b.range; }

// Takes the sorted occurrences of one range. A call's choice replaces the name that it was looked up by, and many
// expansions or instances that mean one thing become one.
void add_distinct(std::span<const Occurrence> group, const Locator& locator, std::vector<Occurrence>& kept) {
  const size_t first = kept.size();
  for (const Occurrence& next : group) {
    const std::span<Occurrence> earlier = std::span(kept).subspan(first);
    const Meaning& meaning = next.meaning;
    if (meaning.is_provisional && !earlier.empty() && !earlier[0].meaning.is_provisional) {
      Meaning& chosen = earlier[0].meaning;
      if (!chosen.is_callable()) continue;
      if (chosen.binding == nullptr) chosen.binding = meaning.binding;
      if (chosen.signature) std::tie(chosen.kind, chosen.owner) = std::tie(meaning.kind, meaning.owner);
      continue;
    }
    const auto same = std::ranges::find_if(earlier, [&](const Occurrence& other) {
      return locator.spelling(other.meaning.declared) == locator.spelling(meaning.declared);
    });
    if (same == earlier.end()) {
      kept.push_back(next);
    } else {
      same->declares |= next.declares;
    }
  }
}

}  // namespace

void read_through_errors(driver::Compilation& compilation, sema::Observer& observer) {
  Diagnostics& diags = compilation.context().diags;
  diags.persist();
  compilation.preprocess();
  if (compilation.preprocessed().tokens.empty()) return;
  // A compile would have stopped here.
  if (diags.has_errors()) diags.mute();
  const ScopedValue<sema::Observer*> observing(compilation.unit().observer, &observer);
  compilation.parse();
}

Analysis::Analysis(PermutationPtr permutation, Snapshot files, Depth depth)
    : permutation_(std::move(permutation)), files_(std::move(files)), invocation_(permutation_->invocation()) {
  constexpr size_t kMentionsInEngineShader = 40'000;
  recorder_.mentions.reserve(kMentionsInEngineShader);
  recorder_.skips_bodies = depth == Depth::Declarations;
  invocation_.preprocess.observer = &recorder_;
  read_through_errors(compilation_, recorder_);
  invocation_.preprocess.observer = nullptr;
}

// The bindings inside a template say little, so its declarations are asked.
Meaning Analysis::meaning(const Mention& mention) {
  Meaning result = meaning_of(unit(), mention);
  if (result.binding == nullptr || !result.binding->is_pattern || result.pattern != nullptr) return result;
  if (const ast::TypeId type = recorder_.holders.parameter_at(result.declared)) {
    result.kind = Kind::Parameter;
    result.type = type;
  } else if (const sema::Declaration* pattern = recorder_.holders.pattern_at(unit(), result.declared)) {
    if (result.is_callable()) result.pattern = pattern;
    if (result.kind == Kind::Variable || result.kind == Kind::Field) result.type = pattern->type;
  }
  return result;
}

template <typename WantsMention, typename WantsFile>
std::vector<Occurrence> Analysis::collect(WantsMention wants_mention, WantsFile wants_file) {
  if (!std::exchange(has_all_mentions_, true)) recorder_.add_unobserved(unit(), context_.sources);
  std::vector<Occurrence> found;
  for (Mention mention : recorder_.mentions) {
    if (!wants_mention(mention)) continue;
    const FileOffset at = locator_.spelling(mention.loc);
    if (!wants_file(at.file) || !context_.sources[at.file].is_real) continue;
    if (std::holds_alternative<Mention::BuiltinCall>(mention.referent)) {
      const char* const start = context_.sources[at.file].text.data() + at.offset;
      mention.name = context_.symbols.find({start, lex::skip_word_bytes(start)});
    }
    const std::string_view name = text(mention.name);
    if (!locator_.spells(at, name)) continue;
    found.push_back(
        {at.file, {at.offset, at.offset + static_cast<uint32_t>(name.size())}, mention.declares, meaning(mention)});
  }
  std::ranges::stable_sort(found, {}, [](const Occurrence& each) {
    return std::tuple(each.file.index, each.range.begin, each.meaning.is_provisional);
  });
  std::vector<Occurrence> kept;
  for (auto first = found.begin(); first != found.end();) {
    const auto end =
        std::find_if(first, found.end(), [&](const Occurrence& each) { return !has_same_range(each, *first); });
    add_distinct({first, end}, locator_, kept);
    first = end;
  }
  return kept;
}

std::span<const Occurrence> Analysis::occurrences_in(FileId file) {
  const auto [entry, is_new] = by_file_.try_emplace(file.index);
  if (is_new) entry->second = collect([](const Mention&) { return true; }, [&](FileId each) { return each == file; });
  return entry->second;
}

std::vector<Occurrence> Analysis::occurrences_of(std::string_view name) {
  const Symbol symbol = context_.symbols.find(name);
  if (!symbol) return {};
  // A built-in call has no name yet, and may replace an overload of the program.
  std::vector<Occurrence> found =
      collect([&](const Mention& each) { return each.name == symbol || !each.name; }, [](FileId) { return true; });
  std::erase_if(found, [&](const Occurrence& each) { return each.meaning.name != symbol; });
  return found;
}

std::vector<Occurrence> Analysis::declarations() {
  std::vector<Occurrence> found =
      collect([](const Mention& each) { return each.declares; }, [](FileId) { return true; });
  std::erase_if(found, [](const Occurrence& each) {
    const Kind kind = each.meaning.kind;
    return each.meaning.is_local || kind == Kind::TypeParameter || kind == Kind::Constant;
  });
  found.erase(std::unique(found.begin(), found.end(), has_same_range), found.end());
  return found;
}

std::span<const Occurrence> Analysis::occurrences_at(FileId file, uint32_t offset) {
  const std::span<const Occurrence> all = occurrences_in(file);
  const auto first =
      std::partition_point(all.begin(), all.end(), [&](const Occurrence& each) { return each.range.end < offset; });
  return {first, std::find_if(first, all.end(), [&](const Occurrence& each) { return !each.range.touches(offset); })};
}

std::optional<Meaning> Analysis::find_global(std::string_view name) {
  const Mention mention = recorder_.global(unit(), context_.symbols.find(name), context_.sources.main_file_start());
  return mention.loc ? std::optional(meaning(mention)) : std::nullopt;
}

std::vector<Range> Analysis::inactive_ranges(FileId file) const {
  const TextPtr text = locator_.text_of(file);
  if (!text) return {};
  std::map<uint32_t, int> steps;  // By offset: how the number of inclusions that skip the text changes there.
  for (const Recorder::Skip& skip : recorder_.skips) {
    const FileOffset from = context_.sources.offset_of(skip.from);
    if (from.file != file) continue;
    const Range lines{from.offset + 1, text->line(text->line_of(context_.sources.offset_of(skip.to).offset)).begin};
    if (lines.begin >= lines.end) continue;
    ++steps[lines.begin];
    --steps[lines.end];
  }
  const auto inclusions =
      (file.index == 0 ? 1 : 0) +
      std::ranges::count_if(recorder_.inclusions, [&](const auto& each) { return each.file == file && each.is_read; });
  std::vector<Range> ranges;
  int skipping = 0;
  for (const auto& [offset, step] : steps) {
    if (skipping == inclusions) ranges.back().end = offset - 1;
    skipping += step;
    if (skipping == inclusions) ranges.push_back({offset, offset});
  }
  return ranges;
}

TextPtr Analysis::included_at(FileId file, uint32_t offset) const {
  const TextPtr text = locator_.text_of(file);
  for (const Recorder::Inclusion& inclusion : recorder_.inclusions) {
    const FileOffset header = context_.sources.offset_of(inclusion.header);
    if (header.file == file && text->line_of(header.offset) == text->line_of(offset))
      return locator_.text_of(inclusion.file);
  }
  return nullptr;
}

}  // namespace sheen::editor
