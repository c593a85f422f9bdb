#pragma once

// Finds what may be written at the cursor by writing a name there that nothing declares, and listening for it while
// the text is checked. The store repeats all the code before, and checking ends with the declaration that holds it.

#include <string>
#include <vector>

#include "editor/members.h"
#include "lex/observer.h"
#include "sema/observer.h"

namespace sheen::editor {

class Probe final : public lex::Observer, public sema::Observer {
 public:
  static constexpr std::string_view kName = "__sheen_cursor";

  // Where the parser met the name.
  enum class Site : uint8_t { Nowhere, NewName, Name, Qualified, Member, Semantic, Attribute };

  explicit Probe(Symbols& symbols) : symbols_(symbols), name_(symbols.intern(kName)) {}

  void finished(const lex::MacroTable& table) override;
  void declared(const sema::Binding& binding, SourceLoc /*loc*/) override { is_first(binding.name, Site::NewName); }
  void declared_function(const sema::Declaration& declaration, sema::DeclaredFunction function) override;
  void used(sema::Checker& c, const sema::Name& name) override;
  void used_member(sema::Checker& c, ast::ExprId object, const sema::Name& name) override;
  void used_semantic(Symbol name, SourceLoc /*loc*/) override { is_first(name, Site::Semantic); }
  void used_attribute(std::string_view space, Symbol name, SourceLoc /*loc*/) override {
    if (is_first(name, Site::Attribute)) builtin_space = space;
  }

  Site site = Site::Nowhere;
  std::vector<const sema::Binding*> bindings;  // The innermost come first.
  ast::TypeId object;                          // Of a member, unless that is a struct's.
  std::string builtin_space;                   // What qualifies the name, if that is `vk` or the like.
  std::vector<std::pair<Symbol, const lex::Macro*>> macros;

 private:
  bool is_first(Symbol name, Site where);

  const Symbols& symbols_;
  const Symbol name_;
  Holders holders_;
};

}  // namespace sheen::editor
