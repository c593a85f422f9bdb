#pragma once

#include <span>

#include "ast/ast.h"
#include "base/context.h"
#include "lex/token.h"

namespace sheen::parse {

// Parses and checks a translation unit, whose last token is End. The tree is fit for lowering unless an error
// was reported.
void parse(Context& context, std::span<const lex::Token> tokens, ast::Ast& ast);

}  // namespace sheen::parse
