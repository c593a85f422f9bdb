#include "editor/project.h"

#include <algorithm>
#include <filesystem>

#include "driver/files.h"
#include "driver/native_path.h"
#include "driver/stored_compilation.h"
#include "lex/piece.h"

namespace sheen::editor {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostFolderEntries = 200'000;
constexpr size_t kTriedOfEachShader = 8;
constexpr size_t kMostTriedIncluders = 4096;

constexpr std::string_view kShaderExtensions[] = {".hlsl", ".fx", ".vsh", ".psh", ".usf", ".compute"};
constexpr std::string_view kHeaderExtensions[] = {".hlsli", ".fxh", ".ush", ".cginc"};

bool has_extension(std::string_view name, std::span<const std::string_view> extensions) {
  return std::ranges::any_of(extensions, [&](std::string_view extension) { return name.ends_with(extension); });
}

size_t common_length(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

std::string with_slash(const std::string& folder) { return driver::normal_path(folder + '/'); }

}  // namespace

bool Project::is_shader_name(std::string_view name) { return has_extension(name, kShaderExtensions); }

void Project::add_folder(const std::string& folder) {
  folders_[with_slash(folder)] = true;
  invalidate();
}

void Project::remove_folder(const std::string& folder) {
  folders_.erase(with_slash(folder));
  invalidate();
}

void Project::add_file(const std::string& name) {
  const std::string folder(folder_of(name));
  const auto holds_it = [&](const auto& known) { return known.second && folder.starts_with(known.first); };
  if (!folder.empty() && std::ranges::none_of(folders_, holds_it) && folders_.emplace(folder, false).second)
    invalidate();
  if (is_shader_name(name)) found_files_.insert(name);
}

void Project::scan() {
  found_listings_.clear();
  std::erase_if(found_files_, [&](const std::string& name) { return !files_.find(name); });
  for (const auto& [folder, is_deep] : folders_) {
    std::error_code error;
    size_t count = 0;
    for (fs::recursive_directory_iterator
             entry(driver::native_path(folder), fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end && ++count <= kMostFolderEntries; entry.increment(error)) {
      const std::string path = driver::utf8_path(entry->path());
      const std::string_view name = std::string_view(path).substr(folder_of(path).size());
      if (!is_deep || name.starts_with('.') || name == "node_modules") entry.disable_recursion_pending();
      if (is_shader_name(name) || has_extension(name, kHeaderExtensions)) found_files_.insert(files_.name_of(path));
      if (is_listing_name(name)) found_listings_.insert(path);
    }
  }
  if (!settings_.project_file.empty()) found_listings_ = {settings_.project_file};
}

void Project::read_listings() {
  listings_ = Snapshot(files_);
  Listings read = editor::read_listings(found_listings_, settings_, files_, listings_);
  listed_ = std::move(read.by_source);
  complaints_ = std::move(read.complaints);
  guessed_.clear();
}

bool Project::refresh() {
  const bool was_scanned = std::exchange(is_scanned_, true);
  if (was_scanned && listings_.is_current()) return false;
  const std::set<std::string> earlier = found_listings_;
  if (!was_scanned) scan();
  if (found_listings_ != earlier || !listings_.is_current()) read_listings();
  // A new file may hide a header, or be one that was missing.
  uses_.clear();
  return true;
}

std::vector<std::string> Project::shaders() const {
  std::vector<std::string> names;
  names.reserve(listed_.size());
  for (const auto& [source, permutations] : listed_) names.push_back(source);
  if (names.empty()) std::ranges::copy_if(found_files_, std::back_inserter(names), is_shader_name);
  return names;
}

GuessBasis Project::basis_for(const std::string& source) const {
  GuessBasis basis{settings_.arguments};
  // In sorted order, the path that begins most like it is one of its two neighbours.
  auto nearest = listed_.lower_bound(source);
  if (nearest != listed_.begin() && (nearest == listed_.end() || common_length(std::prev(nearest)->first, source) >
                                                                     common_length(nearest->first, source))) {
    --nearest;
  }
  if (nearest != listed_.end()) basis.neighbour = nearest->second.front();
  return basis;
}

const Permutations& Project::permutations_of(const std::string& source) {
  if (const auto found = listed_.find(source); found != listed_.end()) return found->second;
  Permutations& guesses = guessed_[source];
  if (const TextPtr text = guesses.empty() ? files_.find(source) : nullptr)
    guesses = {first_guess(*text, basis_for(source))};
  return guesses;
}

bool Project::revise_guesses(const std::string& source, const ast::Ast& ast, const Sources& sources) {
  const TextPtr text = files_.find(source);
  if (!text) return false;
  const Permutations revised = better_guesses(*text, basis_for(source), ast, sources);
  const auto is_same = [](const PermutationPtr& a, const PermutationPtr& b) {
    const driver::Invocation first = a->invocation();
    const driver::Invocation second = b->invocation();
    return a->label == b->label && first.action == second.action && first.settings == second.settings;
  };
  Permutations& guesses = guessed_[source];
  if (std::ranges::equal(guesses, revised, is_same)) return false;
  guesses = revised;
  return true;
}

const std::vector<Project::Use>& Project::uses_of(const PermutationPtr& permutation, Snapshot& now) {
  std::vector<Use>& uses = uses_[{permutation->source, permutation->label}];
  const auto is_current = [&](const Use& use) { return now.find(use.text->path()) == use.text; };
  if (!uses.empty() && std::ranges::all_of(uses, is_current)) return uses;

  const driver::Invocation invocation = permutation->invocation();
  driver::StoredCompilation compilation(invocation, now, store_);
  const Context& context = compilation->context();
  context.diags.persist();
  context.diags.mute();
  compilation->preprocess();

  const Locator locator(context.sources, now);
  std::vector<size_t> counts(context.sources.files().size());
  const auto count = [&](const lex::Token& token, size_t tokens) {
    if (const FileId file = context.sources.offset_of(token.loc).file) counts[file.index] += tokens;
  };
  for (const lex::Piece* piece : compilation->preprocessed().pieces) count(piece->tokens.front(), piece->tokens.size());
  for (const lex::Token& token : compilation->preprocessed().tokens) count(token, 1);
  uses.clear();
  for (const FileId file : context.sources.files()) {
    if (TextPtr text = locator.text_of(file)) uses.push_back({std::move(text), counts[file.index]});
  }
  return uses;
}

std::vector<Project::Includer> Project::includers_of(const std::string& name, size_t enough, const CancelFlag& cancel) {
  std::vector<std::string> sources = shaders();
  std::erase(sources, name);
  std::ranges::stable_sort(sources, std::greater(),
                           [&](const std::string& source) { return common_length(source, name); });
  Snapshot now(files_);
  std::vector<Includer> found;
  size_t tried = 0;
  for (const std::string& source : sources) {
    if (found.size() >= enough || tried >= kMostTriedIncluders) break;
    for (const PermutationPtr& permutation : spread(permutations_of(source), kTriedOfEachShader)) {
      poll(cancel);
      ++tried;
      for (const Use& use : uses_of(permutation, now)) {
        if (use.text->path() == name) found.push_back({permutation, use.tokens});
      }
    }
  }
  return found;
}

}  // namespace sheen::editor
