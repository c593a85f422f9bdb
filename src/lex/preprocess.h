#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/context.h"
#include "base/small_vector.h"
#include "lex/piece.h"
#include "lex/source_text.h"
#include "lex/token.h"

namespace sheen::lex {

class Observer;

struct PreprocessOptions {
  std::vector<std::string> defines;  // Each `NAME` or `NAME=text`.
  std::vector<std::string> include_folders;
  // The text of these is wanted after the last line.
  std::string root_signature_macro;
  std::string binding_table_macro;
  std::string binding_table_path;
  bool ignore_line_directives = false;
  bool expand_before_pasting = false;  // -flegacy-macro-expansion
  bool keep_pragmas = false;
  // For __has_cpp_attribute; the attributes are known to a later phase.
  bool (*is_vulkan_attribute)(std::string_view name) = [](std::string_view /*name*/) { return false; };
  Observer* observer = nullptr;
};

struct KeptPragma {
  size_t before_token;
  SourceLoc loc;
  std::string text;
};

// Text that an option names.
struct NamedText {
  std::string text;
  SourceLoc loc;  // None unless it was found.
};

struct Preprocessed {
  PlainVector<Token> tokens;         // The last is End. With a store there is no other,
  std::vector<const Piece*> pieces;  // and the tokens are in these, none of which is empty.
  std::vector<KeptPragma> pragmas;
  NamedText root_signature;
  NamedText binding_table;
};

// Adds `main` and what it includes to the context's sources. The store may be null.
Preprocessed preprocess(Context& context, const PreprocessOptions& options, FileReader& reader, PieceStore* store,
                        std::string_view main_name, const SourceText& main);

// The text that `-P` writes, with `#line` directives that keep every token on its line.
std::string print(const Context& context, const Preprocessed& preprocessed);

}  // namespace sheen::lex
