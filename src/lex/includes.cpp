// `#include`, and the stack of open files.

#include <algorithm>

#include "base/limits.h"
#include "base/paths.h"
#include "lex/builtin_headers.h"
#include "lex/preprocessor.h"

namespace sheen::lex {
namespace {

bool is_absolute(std::string_view path) { return path.starts_with('/') || (path.size() > 1 && path[1] == ':'); }

std::string join(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + name.size() + 2);
  path = folder.empty() ? "./" : folder;
  if (!path.ends_with('/') && !path.ends_with('\\')) path += '/';
  path += name;
  return path;
}

}  // namespace

void Preprocessor::include(SourceLoc hash) {
  open_.is_repeatable = false;
  const SourceLoc loc = lexer_.next_token_loc();
  const std::string header = read_header_name();
  if (header.size() <= 2) {
    diags_.error(loc, "expected \"FILE\" or <FILE>");
    return;
  }
  if (is_reading_arguments_) diags_.fatal(hash, "#include cannot appear among a macro's arguments");
  finish_directive();
  if (++inclusions_ > limits::kInclusions) {
    diags_.fatal(loc, "there are more #include directives than the limit of {}", limits::kInclusions);
  }
  const std::optional<FoundFile> found = find_include(header);
  if (!found) return diags_.stop(loc, "{}", describe_missing_include(header));
  if (!found->text->problem().empty()) diags_.fatal(loc, "cannot read '{}': {}", found->path, found->text->problem());

  const std::string_view path = context_.symbols[context_.symbols.intern(found->path)];
  KnownFile& file = know_file(path, *found->text, found->is_real);
  const bool is_read = !file.is_once && macros_.find(file.guard) == nullptr;
  if (observer_ != nullptr) observer_->included(loc, file.id, is_read);
  if (!is_read) return;
  if (open_files_.size() > limits::kIncludeDepth) {
    diags_.fatal(loc, "#include is nested deeper than the limit of {}", limits::kIncludeDepth);
  }
  enter_file(file, path, loc);
}

bool Preprocessor::has_include(const Token& name) {
  open_.is_repeatable = false;
  const bool is_nested = std::exchange(is_probing_include_, true);
  const std::string header = !is_nested && accept_parenthesis() ? read_header_name() : std::string();
  if (header.size() <= 2 || next_expanded().kind != TokenKind::RightParen) {
    diags_.fatal(name.loc, "expected (\"FILE\") or (<FILE>) after '__has_include'");
  }
  is_probing_include_ = false;
  return find_include(header).has_value();
}

// With its delimiters; empty if there is none.
std::string Preprocessor::read_header_name() {
  const std::string_view written = pending_.empty() && lexer_.in_directive() ? lexer_.header_name() : "";
  if (!written.empty()) return std::string(written);
  Token token = next_expanded();
  if (token.kind == TokenKind::String) return std::string(text(token));
  if (token.kind != TokenKind::Less) return {};
  std::string header = "<";
  while (token.kind != TokenKind::Greater) {
    token = next_expanded();
    if (token.kind == TokenKind::End) return {};
    if (token.follows_space) header += ' ';
    header += text(token);
  }
  return header;
}

// A quoted name is sought beside each open file, innermost first, and then like an angled one: in the -I folders.
// The search ends when `visit(path)` gives true.
template <typename Visit>
void Preprocessor::visit_candidate_paths(std::string_view header, Visit visit) const {
  std::string name(header.substr(1, header.size() - 2));
  std::replace(name.begin(), name.end(), '\\', '/');
  if (is_absolute(name)) return static_cast<void>(visit(name));
  std::optional<std::string_view> last_folder;
  const auto try_folder = [&](std::string_view folder) {
    return std::exchange(last_folder, folder) != folder && visit(join(folder, name));
  };
  for (auto open = open_files_.rbegin(); open != open_files_.rend() && header.front() == '"'; ++open) {
    if (try_folder(folder_of(open->path))) return;
  }
  for (const std::string& folder : options_.include_folders) {
    if (try_folder(folder)) return;
  }
}

std::optional<Preprocessor::FoundFile> Preprocessor::find_include(std::string_view header) {
  std::optional<FoundFile> found;
  visit_candidate_paths(header, [&](std::string path) {
    if (const SourceText* source = reader_.read(path)) found = {std::move(path), source};
    return found.has_value();
  });
  if (found || header.front() != '<') return found;
  std::string name(header.substr(1, header.size() - 2));
  std::replace(name.begin(), name.end(), '\\', '/');
  if (const SourceText* source = builtin_header(name)) found = {"<built-in>/" + name, source, false};
  return found;
}

std::string Preprocessor::describe_missing_include(std::string_view header) {
  const std::string_view name = header.substr(1, header.size() - 2);
  if (header.front() == '<' && find_include(fmt::format("\"{}\"", name))) {
    return fmt::format("'{0}' is in no -I folder; write #include \"{0}\" to look beside the including file too", name);
  }
  std::string similar;
  visit_candidate_paths(header, [&](const std::string& path) {
    similar = reader_.find_ignoring_case(path);
    return !similar.empty();
  });
  if (!similar.empty())
    return fmt::format("cannot find '{}' to include; '{}' differs only in letter case", name, similar);
  return fmt::format("cannot find '{}' to include; check its name and the -I folders", name);
}

Preprocessor::KnownFile& Preprocessor::know_file(std::string_view path, const SourceText& source, bool is_real) {
  KnownFile& file = known_files_[&source];
  if (file.id) return file;
  std::string_view contents = source.text();
  if (!is_real) {
    // No reader keeps this text alive for the messages that quote it.
    const std::string_view padded(contents.data(), contents.size() + SourceText::kPadding);
    contents = context_.arena.copy_text(padded).substr(0, contents.size());
  }
  file.id = context_.sources.add_file({path, contents, is_real});
  file.serial = source.serial();
  return file;
}

void Preprocessor::enter_file(KnownFile& file, std::string_view path, SourceLoc included_at) {
  abandon_piece();
  const SourceLoc start = context_.sources.add_inclusion(file.id, included_at);
  if (!start) diags_.fatal(included_at, "the included text exceeds the limit of 2 GB");
  const Lexer includer = std::exchange(lexer_, Lexer(context_, context_.sources[file.id].text, start));
  open_files_.push_back({&file, path, includer, start, lexer_.text_at(lexer_.next_token_loc()), conditionals_.size()});
}

// Returns false at the end of the main file, which stays open.
bool Preprocessor::leave_file() {
  abandon_piece();
  const OpenFile& open = open_files_.back();
  for (; conditionals_.size() > open.outer_conditionals; conditionals_.pop_back()) {
    diags_.error(conditionals_.back().loc, "the file ends before the #endif that this needs");
  }
  if (open_files_.size() == 1) return false;
  lexer_ = open.includer;
  open_files_.pop_back();
  return true;
}

}  // namespace sheen::lex
