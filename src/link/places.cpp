#include "link/places.h"

#include <fmt/core.h>

namespace sheen::link {

SourceLoc Places::stand_in(std::string_view library, std::string_view name) {
  SourceLoc& loc = stand_ins_[{library, name}];
  if (!loc) {
    const std::string_view text = context_.arena.copy_text(fmt::format("{}\n", name));
    loc = view_of(context_.sources.add_file({library, text, false}), {}, 0);
  }
  return loc;
}

FileId Places::add_file(std::string_view library, SourceFile file) {
  const std::string_view name = file.name = context_.arena.copy_text(file.name);
  const auto [first, end] = files_.equal_range(name);
  for (auto known = first; known != end; ++known) {
    if (context_.sources[known->second].text == file.text) return known->second;
  }
  file.text = context_.arena.copy_text(file.text);
  if (first != end) file.name = context_.arena.copy_text(fmt::format("{}/{}", library, name));
  return files_.emplace(name, context_.sources.add_file(file))->second;
}

SourceLoc Places::view_of(FileId file, std::string_view name, uint32_t line_shift) {
  SourceLoc& start = views_[{file.index, name, line_shift}];
  if (start) return start;
  start = context_.sources.add_inclusion(file, {});
  // No directive can act on the first line.
  if (start && (!name.empty() || line_shift != 0)) context_.sources.add_line_marker(start, 2 + line_shift, name);
  return start;
}

SourceLoc Places::locate(FileId file, uint32_t offset, std::string_view name, uint32_t line) {
  const auto within = [&](SourceLoc start) { return start ? SourceLoc(start.index + offset) : start; };
  const uint32_t real_line = context_.sources.position(within(view_of(file, {}, 0))).line;
  return within(view_of(file, name, line - real_line));
}

}  // namespace sheen::link
