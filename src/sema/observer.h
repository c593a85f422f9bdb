#pragma once

#include "sema/declaration_info.h"
#include "sema/scopes.h"
#include "sema/syntax.h"

namespace sheen::sema {

class Checker;

// Hears of each name as it is read, for an editor. The tree has no node for many names, and none for those in faulty
// code. A binding that an observer is shown lasts as long as the unit. Code that a store repeats tells it nothing.
class Observer {
 public:
  virtual ~Observer() = default;

  // Also for each instance of a template. A namespace is declared anew wherever it is opened.
  virtual void declared(const Binding& binding, SourceLoc loc) = 0;
  // Each declaration of a function, though only the first binds a name.
  virtual void declared_function(const Declaration& declaration, DeclaredFunction function) = 0;
  // The name has been looked up. What follows it, such as a call's arguments, has not been read.
  virtual void used(Checker& c, const Name& name) = 0;
  // `object.name`, before it is looked up.
  virtual void used_member(Checker& c, ExprId object, const Name& name) = 0;
  virtual void used_semantic(Symbol name, SourceLoc loc) = 0;
  // `space` is what stands before `::`, if anything does.
  virtual void used_attribute(std::string_view space, Symbol name, SourceLoc loc) = 0;

  // Every function is taken to have an empty body. Not for a compile that uses a store.
  bool skips_bodies = false;
  // A file in pieces is checked, whatever its errors, until this is set.
  bool has_seen_enough = false;
};

}  // namespace sheen::sema
