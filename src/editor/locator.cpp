#include "editor/locator.h"

#include "lex/scan.h"

namespace sheen::editor {

TextPtr Locator::text_of(FileId file) const {
  return file && sources_[file].is_real ? files_.find(std::string(sources_[file].name)) : nullptr;
}

FileId Locator::file_of(const std::string& name) const {
  for (const FileId file : sources_.files()) {
    if (const TextPtr text = text_of(file); text && text->path() == name) return file;
  }
  return {};
}

bool Locator::spells(FileOffset at, std::string_view name) const {
  if (!at.file || name.empty()) return false;
  const std::string_view rest = sources_[at.file].text.substr(at.offset);
  return rest.starts_with(name) && !lex::is_word_byte(rest[name.size()]);
}

Place Locator::token_at(FileOffset at) const {
  const TextPtr text = text_of(at.file);
  return text ? Place{text, text->word_range(at.offset)} : Place();
}

Place Locator::place_of(SourceLoc loc, std::string_view name) const {
  const FileOffset at = spelling(loc);
  if (!spells(at, name)) return token_at(sources_.offset_of(loc));
  return {text_of(at.file), {at.offset, at.offset + static_cast<uint32_t>(name.size())}};
}

}  // namespace sheen::editor
