#pragma once

// The requests that ask about the text and change nothing.

#include "lsp/documents.h"

namespace sheen::lsp {

inline constexpr std::string_view kPickCommand = "sheen.showPermutation";

struct Request {
  Documents& documents;
  const Json& params;
  const editor::CancelFlag& cancel;

  editor::TextPtr text() const { return documents.text_in(params); }
  editor::Cursor cursor() const { return documents.cursor_in(params); }
};

// Null for an unknown method.
using Handler = Json (*)(const Request& request);
Handler find_handler(std::string_view method);

// What `initialize` says of them.
Json request_capabilities();

// A permutation as the user is shown it.
std::string title_of(const editor::Permutation& permutation);

}  // namespace sheen::lsp
