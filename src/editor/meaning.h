#pragma once

// What a name stands for.

#include <variant>

#include "lex/macro.h"
#include "sema/unit.h"

namespace sheen::editor {

enum class Kind : uint8_t {
  Namespace,
  Struct,
  Enum,
  Type,  // An alias, or a built-in one.
  TypeParameter,
  Enumerator,
  Constant,  // A built-in one, or a template's value parameter.
  Variable,
  Parameter,
  Field,
  Function,
  Method,
  Buffer,
  Macro,
  MacroParameter,
  Swizzle,
  Semantic,
  Attribute,
  // Only completion has these.
  Keyword,
  File,
  Folder,
};

// A name as the front end told of it. It is cheap to keep, and few are ever looked at.
struct Mention {
  struct Field {
    ast::TypeId owner;
    uint32_t position;
  };
  struct BuiltinMember {
    ast::TypeId object;
  };
  struct BuiltinCall {
    ast::SignatureId signature;
  };
  struct MacroParameter {
    SourceLoc declared;
  };
  // A Kind stands for a word that nothing declares. A null macro is one that is not defined.
  using Referent =
      std::variant<Kind, const sema::Binding*, const lex::Macro*, const sema::Declaration*, ast::FunctionId, ast::VarId,
                   ast::BufferId, Field, BuiltinMember, BuiltinCall, MacroParameter>;

  SourceLoc loc;
  Symbol name;
  bool declares = false;
  Referent referent;
};

// Only the fields that suit its kind are set.
struct Meaning {
  Kind kind = Kind::Variable;
  Symbol name;
  SourceLoc declared;  // Of its definition, if it has one. None for what is built in.
  bool is_local = false;
  // A function's name, before a call has chosen among the overloads. It stands for the newest.
  bool is_provisional = false;
  ast::TypeId type;   // Of a value; or the type that it names.
  ast::TypeId owner;  // Of a member.
  ast::VarId variable;
  ast::FunctionId function;
  ast::SignatureId signature;
  ast::ExprId value;  // Of a constant.
  const ast::Field* field = nullptr;
  const sema::Declaration* pattern = nullptr;  // Of a template, or of a function inside one.
  const sema::Binding* binding = nullptr;      // For a function, it leads to all the overloads.
  const lex::Macro* macro = nullptr;

  bool is_callable() const { return kind == Kind::Function || kind == Kind::Method; }
};

Meaning meaning_of(const sema::Unit& unit, const sema::Binding& binding);
Meaning meaning_of(const sema::Unit& unit, const Mention& mention);
// Each function of the name that `function` was looked up by, oldest first; itself if it was not looked up.
std::vector<Meaning> overloads_of(const sema::Unit& unit, const Meaning& function);

}  // namespace sheen::editor
