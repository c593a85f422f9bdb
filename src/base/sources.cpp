#include "base/sources.h"

#include <algorithm>
#include <iterator>

namespace sheen {
namespace {

// The last of `ranges` that starts at or before `loc`.
template <typename Range>
auto range_of(const std::vector<Range>& ranges, SourceLoc loc) {
  return std::prev(std::upper_bound(ranges.begin(), ranges.end(), loc.index,
                                    [](uint32_t index, const Range& range) { return index < range.start; }));
}

}  // namespace

void Sources::begin_compile() {
  files_.clear();
  inclusions_.clear();
  next_file_loc_ = 0;
  file_loc_limit_ = kFirstPieceLoc;
}

bool Sources::is_worn() const {
  return pieces_.is_half_full() || definitions_.is_half_full() || next_macro_loc_ - kFirstMacroLoc > kFirstMacroLoc / 2;
}

FileId Sources::add_file(SourceFile file) {
  files_.push_back({file, {}});
  return FileId(static_cast<uint32_t>(files_.size() - 1));
}

SourceLoc Sources::add_inclusion(FileId file, SourceLoc included_at) {
  const size_t size = (*this)[file].text.size() + 1;
  if (size > file_loc_limit_ - next_file_loc_) return {};
  inclusions_.push_back({next_file_loc_, file, file_loc(included_at), {}});
  next_file_loc_ += static_cast<uint32_t>(size);
  return SourceLoc(inclusions_.back().start);
}

SourceLoc Sources::add_expansion(Symbol macro, SourceLoc body, uint32_t body_bytes, SourceLoc use) {
  if (body_bytes >= SourceLoc::kNone - next_macro_loc_) return {};
  expansions_.push_back({next_macro_loc_, macro, body, use});
  next_macro_loc_ += body_bytes;
  return SourceLoc(expansions_.back().start);
}

void Sources::add_line_marker(SourceLoc directive, uint32_t line, std::string_view name) {
  directive = file_loc(directive);
  if (name.empty()) name = position(directive).name;
  Inclusion& inclusion = inclusions_[inclusion_index(directive)];
  inclusion.markers.push_back({real_line(inclusion.file, directive.index - inclusion.start) + 1, line, name});
}

MacroOrigin Sources::origin(SourceLoc in_macro) const {
  const Expansion& expansion = *range_of(expansions_, in_macro);
  return {expansion.macro, SourceLoc(expansion.body.index + (in_macro.index - expansion.start)), expansion.use};
}

SourceLoc Sources::file_loc(SourceLoc loc) const {
  while (is_in_macro(loc)) loc = origin(loc).use;
  if (definitions_.holds(loc)) loc = definitions_.place_of(loc);
  return pieces_.holds(loc) ? pieces_.place_of(loc) : loc;
}

Position Sources::position(SourceLoc loc) const {
  if (!loc || inclusions_.empty()) return {};
  loc = file_loc(loc);
  const Inclusion& inclusion = inclusions_[inclusion_index(loc)];
  const uint32_t offset = loc.index - inclusion.start;
  const uint32_t line = real_line(inclusion.file, offset);
  Position result{inclusion.file, (*this)[inclusion.file].name, line,
                  offset - line_starts(inclusion.file)[line - 1] + 1};
  const auto after = std::upper_bound(inclusion.markers.begin(), inclusion.markers.end(), line,
                                      [](uint32_t real, const LineMarker& marker) { return real < marker.real_line; });
  if (after != inclusion.markers.begin()) {
    const LineMarker& marker = *std::prev(after);
    result.name = marker.name;
    result.line = marker.line + (line - marker.real_line);
  }
  return result;
}

Position Sources::real_position(SourceLoc loc) const {
  const auto [file, offset] = offset_of(loc);
  if (!file) return {};
  const uint32_t line = real_line(file, offset);
  return {file, (*this)[file].name, line, offset - line_starts(file)[line - 1] + 1};
}

FileOffset Sources::offset_of(SourceLoc loc) const {
  if (!loc || inclusions_.empty()) return {};
  loc = file_loc(loc);
  const Inclusion& inclusion = inclusions_[inclusion_index(loc)];
  return {inclusion.file, loc.index - inclusion.start};
}

std::string_view Sources::line_text(SourceLoc loc) const {
  loc = file_loc(loc);
  const Inclusion& inclusion = inclusions_[inclusion_index(loc)];
  const uint32_t line = real_line(inclusion.file, loc.index - inclusion.start);
  const std::string_view rest = (*this)[inclusion.file].text.substr(line_starts(inclusion.file)[line - 1]);
  return rest.substr(0, rest.find('\n'));
}

SourceLoc Sources::included_at(SourceLoc loc) const { return inclusions_[inclusion_index(file_loc(loc))].included_at; }

bool Sources::comes_before(SourceLoc a, SourceLoc b) const {
  a = file_loc(a);
  b = file_loc(b);
  // An inclusion has a higher index than its includer, so stepping out of the later one finds the common file.
  for (;;) {
    const uint32_t of_a = inclusion_index(a);
    const uint32_t of_b = inclusion_index(b);
    if (of_a == of_b) return a.index < b.index;
    const SourceLoc outer = inclusions_[std::max(of_a, of_b)].included_at;
    if (!outer) return of_a > of_b;  // The command line's macros precede the main file.
    (of_a > of_b ? a : b) = outer;
  }
}

uint32_t Sources::inclusion_index(SourceLoc in_file) const {
  return static_cast<uint32_t>(range_of(inclusions_, in_file) - inclusions_.begin());
}

std::span<const uint32_t> Sources::line_starts(FileId file) const {
  const File& entry = files_[file.index];
  if (entry.line_starts.empty()) {
    const std::string_view text = entry.file.text;
    entry.line_starts.push_back(0);
    for (size_t at = text.find('\n'); at < text.size() - 1; at = text.find('\n', at + 1)) {
      entry.line_starts.push_back(static_cast<uint32_t>(at + 1));
    }
  }
  return entry.line_starts;
}

uint32_t Sources::real_line(FileId file, uint32_t offset) const {
  const std::span<const uint32_t> starts = line_starts(file);
  return static_cast<uint32_t>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

}  // namespace sheen
