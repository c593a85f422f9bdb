#pragma once

#include <span>

#include "base/context.h"
#include "lex/token.h"

namespace sheen::lex {

// Evaluates the expanded tokens of an `#if`, the last of which is End. False after an error.
bool evaluate_condition(Context& context, std::span<const Token> tokens);

}  // namespace sheen::lex
