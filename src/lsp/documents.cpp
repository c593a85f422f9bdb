#include "lsp/documents.h"

#include <algorithm>

namespace sheen::lsp {

// The lexer's text has no byte-order mark. Spaces keep the positions that an editor which sent one counts.
void Documents::set_buffer(Document& document, std::string text) const {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (text.starts_with(kMark)) text.replace(0, kMark.size(), positions.width(kMark), ' ');
  document.buffer = std::move(text);
}

Document& Documents::open(const Json& params) {
  const Json& item = params.at("textDocument");
  Document opened{.uri = item.at("uri").get<std::string>(), .version = item.value("version", Json())};
  set_buffer(opened, item.at("text").get<std::string>());
  const std::string name = name_in(params);
  session.files.set_buffer(name, opened.buffer);
  session.project.add_file(name);
  return by_name[name] = std::move(opened);
}

Document& Documents::change(const Json& params) {
  const auto known = by_name.find(name_in(params));
  if (known == by_name.end()) throw Failure{ErrorCode::InvalidParams, "the document is not open"};
  Document& document = known->second;
  // A faulty change among several must leave the buffer and the session's text alike.
  Document changed{.buffer = document.buffer};
  for (const Json& edit : params.at("contentChanges")) {
    std::string text = edit.at("text").get<std::string>();
    if (!edit.contains("range")) {
      set_buffer(changed, std::move(text));
      continue;
    }
    const size_t start = positions.offset_in_buffer(changed.buffer, edit.at("range").at("start"));
    const size_t end = positions.offset_in_buffer(changed.buffer, edit.at("range").at("end"));
    changed.buffer.replace(start, std::max(start, end) - start, text);
  }
  document.buffer = std::move(changed.buffer);
  document.version = params.at("textDocument").value("version", Json());
  session.files.set_buffer(known->first, document.buffer);
  return document;
}

void Documents::close(const Json& params) {
  const std::string name = name_in(params);
  by_name.erase(name);
  session.files.drop_buffer(name);
  session.forget(name);
}

std::string Documents::name_in(const Json& params) {
  return session.files.name_of(path_of_uri(params.at("textDocument").at("uri").get<std::string>()));
}

editor::TextPtr Documents::text_in(const Json& params) {
  editor::TextPtr text = session.files.find(name_in(params));
  if (!text) throw Failure{ErrorCode::InvalidParams, "the document is neither open nor on the disk"};
  return text;
}

editor::Cursor Documents::cursor_in(const Json& params) {
  const editor::TextPtr text = text_in(params);
  return {text->path(), positions.offset_in(*text, params.at("position"))};
}

std::string Documents::uri_of(const std::string& name) const {
  const auto known = by_name.find(name);
  return known != by_name.end() ? known->second.uri : uri_of_path(name);
}

Json Documents::location(const editor::Place& place) const {
  return {{"uri", uri_of(place.text->path())}, {"range", positions.range(*place.text, place.range)}};
}

Json Documents::diagnostic(const editor::Text& text, const editor::Problem& problem) const {
  constexpr int kError = 1, kWarning = 2;
  Json result{{"range", positions.range(text, problem.range)},
              {"severity", problem.severity == Severity::Error ? kError : kWarning},
              {"source", "sheen"},
              {"message", problem.text}};
  if (!problem.warning_name.empty()) result["code"] = "-W" + problem.warning_name;
  for (const editor::Problem::Note& note : problem.notes)
    result["relatedInformation"].push_back({{"location", location(note.place)}, {"message", note.text}});
  return result;
}

}  // namespace sheen::lsp
