#pragma once

// Fits the arguments of a call to one overload.

#include <optional>

#include "base/small_vector.h"
#include "sema/builtins.h"
#include "sema/builtins/overload.h"

namespace sheen::sema {

struct Match {
  ast::TypeId result;
  SmallVector<ast::Parameter, 10> parameters;  // The object first.
  // Of a failure: the argument that does not fit, if one alone is at fault.
  std::optional<uint32_t> bad_argument;
  bool rests_on_types = true;  // No argument's value or place had a say, so other calls of these types match alike.
};

// The call has a number of arguments that the overload takes. The result is none if they do not fit.
Match match_overload(ast::Ast& ast, const LanguageOptions& language, Builtins& builtins, const Overload& overload,
                     const BuiltinCall& call);

// Applies the rules that a signature cannot state, and reports what breaks them.
bool check_call(Context& context, const ast::Ast& ast, const Overload& overload, const BuiltinCall& call,
                const Match& match);

}  // namespace sheen::sema
