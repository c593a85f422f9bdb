#pragma once

#include <span>

#include "base/context.h"
#include "lex/token.h"
#include "sema/unit.h"

namespace sheen::parse {

// Parses and checks a preprocessed file, whose last token is End, into an empty unit. Its tree is fit for lowering
// unless an error was reported.
void parse(Context& context, std::span<const lex::Token> tokens, sema::Unit& unit);

}  // namespace sheen::parse
