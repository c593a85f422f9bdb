#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <tuple>
#include <unordered_set>

#include "driver/files.h"
#include "driver/native_path.h"
#include "driver/stored_compilation.h"
#include "editor/features.h"
#include "editor/fuzzy.h"
#include "editor/probe.h"
#include "editor/shapes.h"
#include "interface/system_values.h"
#include "lex/scan.h"
#include "parse/keywords.h"
#include "sema/attributes.h"

namespace sheen::editor {
namespace {

using Site = Probe::Site;

// The editor asks again when more has been typed. Longer lists would take longer to send than to make.
constexpr size_t kMostCompletions = 128;

constexpr std::string_view kDirectives[] = {"define", "elif",    "else", "endif",  "error", "if",     "ifdef",
                                            "ifndef", "include", "line", "pragma", "undef", "warning"};
constexpr std::string_view kCustomarySemantics[] = {"POSITION", "NORMAL", "TANGENT",      "BINORMAL",
                                                    "TEXCOORD", "COLOR",  "BLENDINDICES", "BLENDWEIGHT"};

// The names that suit what has been typed. Of those that suit it equally, the first to be offered is the best.
class Candidates {
 public:
  struct Candidate {
    Fit fit;
    Completion item;
    const sema::Binding* binding;
  };

  explicit Candidates(std::string_view typed) : typed_(typed) {}

  std::string_view typed() const { return typed_; }
  bool suits(std::string_view name) const { return fit_of(typed_, name).has_value(); }
  void offer(std::string_view name, Kind kind, const sema::Binding* binding = nullptr) {
    const std::optional<Fit> fit = fit_of(typed_, name);
    if (!fit || name == Probe::kName) return;
    if (prefixed_ > kMostCompletions || !names_.emplace(name).second) return;
    prefixed_ += *fit == Fit::Prefix ? 1 : 0;
    list_.push_back({*fit, {std::string(name), kind}, binding});
  }

  // `describe` fills in an item, and is called only for those that are kept.
  template <typename Describe>
  Completions finish(Range replaced, Describe describe) {
    std::ranges::stable_sort(list_, {}, &Candidate::fit);
    Completions completions{.replaced = replaced, .has_more = !typed_.empty() || list_.size() > kMostCompletions};
    for (Candidate& each : std::span(list_).first(std::min(list_.size(), kMostCompletions))) {
      describe(each);
      completions.items.push_back(std::move(each.item));
    }
    return completions;
  }
  Completions finish(Range replaced) {
    return finish(replaced, [](const Candidate&) {});
  }

 private:
  std::string_view typed_;
  std::vector<Candidate> list_;
  std::unordered_set<std::string> names_;
  size_t prefixed_ = 0;
};

// Of a line that begins with `#`: the directive's name, and where what follows begins.
struct DirectiveLine {
  Range name;
  uint32_t rest;
};

std::optional<DirectiveLine> directive_at(const Text& text, uint32_t offset) {
  const std::string_view chars = text.chars();
  const size_t hash = chars.find_first_not_of(" \t", text.line(text.line_of(offset)).begin);
  if (hash >= offset || chars[hash] != '#') return std::nullopt;
  const Range name =
      text.name_around(static_cast<uint32_t>(std::min<size_t>(chars.find_first_not_of(" \t", hash + 1), offset)));
  return DirectiveLine{name, static_cast<uint32_t>(chars.find_first_not_of(" \t", name.end))};
}

// `header` runs from the opening `"` or `<` to the cursor.
Completions complete_path(const Text& text, Range header, const Permutation& permutation) {
  const std::string_view written = text[header].substr(1);
  const std::string_view inner = folder_of(written);
  std::vector<std::string> folders = permutation.invocation().preprocess.include_folders;
  if (text[header].front() == '"') {
    folders.insert(folders.begin(), {std::string(folder_of(text.path())), std::string(folder_of(permutation.source))});
  }
  Candidates candidates(written.substr(inner.size()));
  for (const std::string& folder : folders) {
    std::vector<std::pair<Kind, std::string>> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(driver::native_path(folder) / driver::native_path(inner), error),
         end;
         !error && entry != end; entry.increment(error)) {
      std::error_code ignored;
      std::string name = driver::utf8_path(entry->path().filename());
      if (!name.starts_with('.')) entries.emplace_back(entry->is_directory(ignored) ? Kind::Folder : Kind::File, name);
    }
    // Headers are wanted more often than shaders, which may be many more.
    std::ranges::sort(entries, {}, [](const auto& entry) {
      return std::tuple(Project::is_shader_name(entry.second), std::string_view(entry.second));
    });
    for (const auto& [kind, name] : entries) candidates.offer(kind == Kind::Folder ? name + '/' : name, kind);
  }
  return candidates.finish({header.end - static_cast<uint32_t>(candidates.typed().size()), header.end});
}

void offer_swizzles(const ast::Type& type, Candidates& candidates) {
  if (type.kind == ast::TypeKind::Matrix) {
    for (const uint32_t first : {0U, 1U}) {
      for (uint32_t i = 0; i < type.components(); ++i) {
        candidates.offer(
            fmt::format("_{}{}{}", first == 0 ? "m" : "", i / type.columns + first, i % type.columns + first),
            Kind::Swizzle);
      }
    }
    return;
  }
  if (type.columns > 4) return;
  const std::string typed(candidates.typed());
  for (const std::string_view all : {"xyzw", "rgba"}) {
    const std::string_view letters = all.substr(0, type.columns);
    if (typed.size() > 4 || typed.find_first_not_of(letters) != std::string::npos) continue;
    if (!typed.empty()) candidates.offer(typed, Kind::Swizzle);
    for (const char next : typed.size() < 4 ? letters : "") candidates.offer(typed + next, Kind::Swizzle);
    for (size_t length = 2; length <= letters.size(); ++length)
      candidates.offer(letters.substr(0, length), Kind::Swizzle);
  }
}

void offer_semantics(Candidates& candidates) {
  for (const iface::SystemValueInfo& value : iface::all_system_values()) {
    if (value.name.starts_with("SV_")) candidates.offer(value.name, Kind::Semantic);
  }
  for (const std::string_view name : kCustomarySemantics) candidates.offer(name, Kind::Semantic);
  for (const std::string_view name : {"register", "packoffset"}) candidates.offer(name, Kind::Keyword);
}

// One check of the text with the probe's name in it.
class Trial {
 public:
  Trial(Session& session, const Permutation& permutation, const std::string& file, std::string text)
      : files_(session.files),
        invocation_(permutation.invocation()),
        compilation_(invocation_, files_, session.store),
        context_(compilation_->context()),
        unit_(compilation_->unit()),
        builtins_(context_, unit_.ast, unit_.builtins),
        probe_(context_.symbols) {
    files_.substitute(file, std::move(text));
    invocation_.preprocess.observer = &probe_;
    context_.diags.mute();
    read_through_errors(*compilation_, probe_);
  }

  Site site() const { return probe_.site; }

  Completions complete(std::string_view typed, Range replaced, bool only_macros) {
    Candidates candidates(typed);
    if (!only_macros) offer_for_site(candidates);
    if (only_macros || site() == Site::Name || site() == Site::Nowhere) {
      for (const auto& [name, macro] : probe_.macros) {
        // The compiler's own are many, and seldom wanted.
        const std::string_view spelling = context_.symbols[name];
        if (!spelling.starts_with("__") || typed.starts_with('_')) candidates.offer(spelling, Kind::Macro);
      }
    }
    return candidates.finish(replaced, [&](Candidates::Candidate& each) { describe(each); });
  }

 private:
  void offer_for_site(Candidates& candidates) {
    if (site() == Site::Nowhere) {
      for (const sema::Binding* global = unit_.names.global.newest; global != nullptr; global = global->next)
        probe_.bindings.push_back(global);
    }
    for (const sema::Binding* binding : probe_.bindings) {
      const std::string_view name = context_.symbols[binding->name];
      // Which built-in names are bound depends on earlier compiles. Operators and unnamed things cannot be typed.
      if ((binding->loc || site() == Site::Member) && !name.empty() && lex::is_word_byte(name.back()))
        candidates.offer(name, Kind::Variable, binding);
    }
    switch (site()) {
      case Site::Nowhere:
      case Site::Name:
        offer_builtins("", candidates);
        for (const std::string_view word : parse::usable_keywords(invocation_.options.language.version))
          candidates.offer(word, Kind::Keyword);
        return offer_number_types(candidates);
      case Site::Qualified:
        if (!probe_.builtin_space.empty()) offer_builtins(probe_.builtin_space + "::", candidates);
        return;
      case Site::Member: return offer_builtin_members(candidates);
      case Site::Semantic: return offer_semantics(candidates);
      case Site::Attribute:
        for (const sema::AttributeRule& rule : sema::attributes_in(probe_.builtin_space))
          candidates.offer(rule.name, Kind::Attribute);
        if (probe_.builtin_space.empty()) candidates.offer("vk", Kind::Namespace);
        return;
      case Site::NewName: return;
    }
  }

  // `space` is empty, or ends in `::`.
  void offer_builtins(const std::string& space, Candidates& candidates) {
    const auto offer_each = [&](const std::vector<std::string_view>& names, Kind kind, auto exists) {
      for (const std::string_view full : names) {
        const std::string_view name = full.substr(std::min(space.size(), full.size()));
        if (full.starts_with(space) && name.find(':') == std::string_view::npos && candidates.suits(name) &&
            exists(full))
          candidates.offer(name, kind);
      }
    };
    using sema::Builtins;
    offer_each(Builtins::function_names(), Kind::Function,
               [&](std::string_view name) { return builtins_.find_function(name); });
    offer_each(Builtins::template_names(), Kind::Type,
               [&](std::string_view name) { return builtins_.find_template(name); });
    offer_each(Builtins::type_names(), Kind::Type,
               [&](std::string_view name) { return builtins_.find_type(name, {}); });
    offer_each(Builtins::value_names(), Kind::Constant,
               [&](std::string_view name) { return builtins_.find_value(name, {}); });
    offer_each({"vk", "dx"}, Kind::Namespace, [&](std::string_view name) { return builtins_.is_namespace(name); });
  }

  // Vectors come before matrices, and both only once their scalar has been begun.
  void offer_number_types(Candidates& candidates) {
    const std::string_view typed = candidates.typed();
    std::vector<std::string_view> begun;
    for (const std::string_view scalar : sema::Builtins::scalar_names()) {
      const bool is_begun = !typed.empty() && (scalar.starts_with(typed) || typed.starts_with(scalar));
      if ((!is_begun && !candidates.suits(scalar)) || !builtins_.find_type(scalar, {})) continue;
      candidates.offer(scalar, Kind::Type);
      if (is_begun && !scalar.ends_with("packed")) begun.push_back(scalar);
    }
    for (const std::string_view scalar : begun) {
      for (int length = 2; length <= 4; ++length) candidates.offer(fmt::format("{}{}", scalar, length), Kind::Type);
      for (int shape = 0; shape < 9 && typed.starts_with(scalar); ++shape)
        candidates.offer(fmt::format("{}{}x{}", scalar, 2 + shape / 3, 2 + shape % 3), Kind::Type);
    }
  }

  void offer_builtin_members(Candidates& candidates) {
    if (!probe_.object) return;
    const ast::Type& type = unit_.ast.types[probe_.object];
    if (type.is_numeric()) return offer_swizzles(type, candidates);
    if (type.kind != ast::TypeKind::Object) return;
    for (const std::string_view name : builtins_.method_names(probe_.object)) {
      if (lex::is_word_byte(name.back()))
        candidates.offer(name, builtins_.find_method(probe_.object, name) ? Kind::Method : Kind::Field);
    }
  }

  void describe(Candidates::Candidate& candidate) {
    Completion& item = candidate.item;
    if (candidate.binding != nullptr) {
      const Meaning meaning = meaning_of(unit_, *candidate.binding);
      item.kind = meaning.kind;
      if (meaning.is_callable()) item.detail = spell_function(unit_, meaning).label;
      if (meaning.type && meaning.kind != Kind::Struct) item.detail = spell_type(unit_, meaning.type);
    } else if (item.kind == Kind::Function || item.kind == Kind::Method) {
      const Meaning builtin{.kind = item.kind, .name = context_.symbols.intern(item.label), .owner = probe_.object};
      const std::vector<Signature> overloads = spell_builtin(unit_, builtins_, builtin);
      if (!overloads.empty()) item.detail = overloads[0].label;
    }
  }

  Snapshot files_;
  driver::Invocation invocation_;
  driver::StoredCompilation compilation_;
  Context context_;
  sema::Unit& unit_;
  sema::Builtins builtins_;
  Probe probe_;
};

Completions complete_name(Session& session, const Permutation& permutation, const Text& text, uint32_t offset,
                          bool is_asked_for, bool only_macros) {
  const Range name = text.name_around(offset);
  const size_t index = text.word_index(name.begin);
  const Word* const here = index < text.words().size() ? &text.words()[index] : nullptr;
  const Word* const before = index > 0 ? &text.words()[index - 1] : nullptr;
  const auto is_in_number = [&](const Word* word) {
    return word != nullptr && word->kind == lex::TokenKind::Number && word->range.touches(offset);
  };
  if (is_in_number(here) || is_in_number(before)) return {};

  std::string probed(text.chars());
  probed.replace(name.begin, name.end - name.begin, Probe::kName);
  std::optional<Trial> trial(std::in_place, session, permutation, text.path(), probed);
  // The arguments of a macro's call never reach the parser while some are missing. Without its name they do.
  if (const std::vector<OpenCall> calls = open_calls(text, name.begin);
      trial->site() == Site::Nowhere && !calls.empty()) {
    for (const OpenCall& call : calls) std::fill(&probed[call.callee.begin], &probed[call.callee.end], ' ');
    trial.emplace(session, permutation, text.path(), std::move(probed));
  }
  const bool wants_member =
      before != nullptr && (before->kind == lex::TokenKind::Dot || before->kind == lex::TokenKind::ColonColon);
  const bool is_plain = trial->site() == Site::Name || trial->site() == Site::Nowhere;
  if (is_plain && (!is_asked_for || wants_member)) return {};
  return trial->complete(text[{name.begin, offset}], {name.begin, offset}, only_macros);
}

}  // namespace

Completions complete(Session& session, const Cursor& cursor, bool is_asked_for) {
  const TextPtr text = session.files.find(cursor.file);
  const PermutationPtr permutation = text ? session.permutation_for(cursor.file) : nullptr;
  if (!permutation) return {};
  const std::optional<DirectiveLine> directive = directive_at(*text, cursor.offset);
  const std::string_view word = directive ? (*text)[directive->name] : "";
  if (word == "include" && directive->rest < cursor.offset) {
    const std::string_view header = (*text)[{directive->rest, cursor.offset}];
    const bool is_open =
        (header[0] == '"' || header[0] == '<') && header.find_first_of("\">", 1) == std::string_view::npos;
    return is_open ? complete_path(*text, {directive->rest, cursor.offset}, *permutation) : Completions();
  }
  if (is_in_comment_or_string(*text, cursor.offset)) return {};
  if (directive && directive->name.touches(cursor.offset)) {
    const Range typed{directive->name.begin, cursor.offset};
    Candidates candidates((*text)[typed]);
    for (const std::string_view name : kDirectives) candidates.offer(name, Kind::Keyword);
    return candidates.finish(typed);
  }
  const bool names_new_macro = word == "define" && text->name_around(cursor.offset).begin <= directive->rest;
  if (names_new_macro || word == "pragma" || word == "error" || word == "warning") return {};
  return complete_name(session, *permutation, *text, cursor.offset, is_asked_for, directive && word != "define");
}

}  // namespace sheen::editor
