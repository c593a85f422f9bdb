#include "driver/same_output.h"

#include <fmt/core.h>

namespace sheen::driver {

// Debug info records the macros and all the source, and a flag's explanation quotes a line.
bool follows_from_tokens(const Invocation& invocation) {
  return invocation.action == Action::Compile && !invocation.options.debug_info && !invocation.explain_flags;
}

std::string settings_of(const Invocation& invocation, const Compilation& compilation) {
  const lex::Preprocessed& source = compilation.preprocessed();
  std::string settings = invocation.settings;
  for (const lex::NamedText* named : {&source.root_signature, &source.binding_table})
    settings.append(named->loc ? "+" + named->text : "").push_back('\0');
  // A library names its initialiser after the file.
  if (invocation.options.stage == Stage::Library) settings.append(invocation.input).push_back('\0');
  return settings + fmt::format("{:016x}", compilation.context().diags.policy().regions.names_hash());
}

// A kept piece stands for its tokens.
std::string output_key(const Invocation& invocation, const Compilation& compilation) {
  const std::string settings = settings_of(invocation, compilation);
  PlainVector<uint32_t> words{static_cast<uint32_t>(settings.size())};
  for (const lex::Piece* piece : compilation.preprocessed().pieces) {
    words.push_back(piece->id.index);
    if (piece->id) continue;
    words.push_back(static_cast<uint32_t>(piece->tokens.size()));
    for (const lex::Token& token : piece->tokens) words.append({{static_cast<uint32_t>(token.kind), token.text.index}});
  }
  return std::string(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)) + settings;
}

}  // namespace sheen::driver
