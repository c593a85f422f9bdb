#pragma once

#include <map>
#include <optional>
#include <string>

#include "editor/features.h"
#include "lsp/positions.h"

namespace sheen::lsp {

// A file that the editor has open.
struct Document {
  enum class State : uint8_t {
    Edited,   // Its messages are wanted at once.
    Suspect,  // When the user pauses, see whether they still hold and whether its builds have been checked.
    Settled,
  };

  std::string uri;
  std::string buffer;
  Json version;
  State state = State::Edited;
  std::optional<editor::Diagnosis> diagnosis;  // As it was last published.
  bool has_checked_builds = false;
};

// The open files, and the translation between the protocol's terms and the session's.
class Documents {
 public:
  explicit Documents(editor::Settings settings) : session(std::move(settings)) {}

  // These three take the parameters of their notifications.
  Document& open(const Json& params);
  Document& change(const Json& params);
  void close(const Json& params);

  // Of the parameters' `textDocument`, which need not be open.
  std::string name_in(const Json& params);
  editor::TextPtr text_in(const Json& params);
  editor::Cursor cursor_in(const Json& params);
  std::string uri_of(const std::string& name) const;
  Json location(const editor::Place& place) const;
  Json diagnostic(const editor::Text& text, const editor::Problem& problem) const;

  editor::Session session;
  Positions positions;
  std::map<std::string, Document> by_name;

 private:
  void set_buffer(Document& document, std::string text) const;
};

}  // namespace sheen::lsp
