#pragma once

// Declarations as a user is shown them.

#include <string>
#include <vector>

#include "editor/meaning.h"
#include "editor/text.h"

namespace sheen::editor {

struct Signature {
  std::string label;
  std::vector<Range> parameters;  // Within the label.
  std::string comment;
};

// As `ast::type_name`, but a type in a template is spelt as it was written.
std::string spell_type(const sema::Unit& unit, ast::TypeId type);
// One line of HLSL, without a body. Not for macros, nor for built-in functions that no call has resolved.
std::string spell_declaration(const sema::Unit& unit, const Meaning& meaning);
// Of a function of the program, or of a built-in call.
Signature spell_function(const sema::Unit& unit, const Meaning& function);
// Each overload of a built-in function or method. Empty for any other.
std::vector<Signature> spell_builtin(const sema::Unit& unit, const sema::Builtins& builtins, const Meaning& function);
// From its name to its end, or to the `)` of its parameters if `with_body` is false.
Signature spell_macro(const Sources& sources, const lex::Macro& macro, bool with_body);

}  // namespace sheen::editor
