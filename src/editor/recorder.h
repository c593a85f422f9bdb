#pragma once

#include <vector>

#include "editor/meaning.h"
#include "editor/members.h"
#include "lex/observer.h"
#include "sema/observer.h"

namespace sheen::editor {

// Writes down all that the front end tells of a compile, and judges nothing.
class Recorder final : public lex::Observer, public sema::Observer {
 public:
  struct Inclusion {
    SourceLoc header;
    FileId file;
    bool is_read;
  };
  struct Skip {
    SourceLoc from;
    SourceLoc to;
  };

  explicit Recorder(const Symbols& symbols) : symbols_(symbols) {}

  void defined(const lex::Token& name, const lex::Macro& macro) override;
  void named(const lex::Token& name, const lex::Macro* macro) override;
  void included(SourceLoc header, FileId file, bool is_read) override { inclusions.push_back({header, file, is_read}); }
  void skipped(SourceLoc from, SourceLoc to) override { skips.push_back({from, to}); }
  void finished(const lex::MacroTable& macros) override;

  void declared(const sema::Binding& binding, SourceLoc loc) override { add(loc, binding.name, true, &binding); }
  void declared_function(const sema::Declaration& declaration, sema::DeclaredFunction function) override;
  void used(sema::Checker& c, const sema::Name& name) override;
  void used_member(sema::Checker& c, ast::ExprId object, const sema::Name& name) override;
  void used_semantic(Symbol name, SourceLoc loc) override { add(loc, name, false, Kind::Semantic); }
  void used_attribute(std::string_view /*space*/, Symbol name, SourceLoc loc) override {
    add(loc, name, false, Kind::Attribute);
  }

  // Adds what no observer is told: the choices that the tree holds, and the names in macros' bodies.
  void add_unobserved(const sema::Unit& unit, const Sources& sources);
  // What the name means outside all scopes at the end of the text. Its location is none if nothing is declared so.
  Mention global(const sema::Unit& unit, Symbol name, SourceLoc loc) const;

  std::vector<Mention> mentions;
  std::vector<Inclusion> inclusions;
  std::vector<Skip> skips;
  Holders holders;

 private:
  void add(SourceLoc loc, Symbol name, bool declares, Mention::Referent referent) {
    if (loc) mentions.push_back({loc, name, declares, referent});
  }
  void add_tree(const ast::Ast& ast);
  void add_macro_body(const sema::Unit& unit, const Sources& sources, const lex::Macro& macro, bool is_used);

  const Symbols& symbols_;
  std::vector<const lex::Macro*> last_macros_;  // By symbol.
};

}  // namespace sheen::editor
