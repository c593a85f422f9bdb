#pragma once

#include <unordered_map>

#include "sema/checker.h"

namespace sheen::editor {

// What a name behind `object.` is sought in.
struct Holder {
  ast::TypeId type;                // None if it is unknown.
  sema::Scope* members = nullptr;  // Of a struct.
};

// Inside a template the checker gives no type to anything that involves a local, even a `float3`. This follows the
// declarations instead, as far as they say.
class Holders {
 public:
  // To be told of each function that is a pattern.
  void add_parameters(const sema::Declaration& function);
  Holder of(sema::Checker& c, ast::ExprId object);
  // The declaration in a template whose name stands there. A parameter has only a type.
  const sema::Declaration* pattern_at(const sema::Unit& unit, SourceLoc name);
  ast::TypeId parameter_at(SourceLoc name) const;

 private:
  ast::TypeId type_of(sema::Checker& c, ast::ExprId value);
  ast::TypeId type_of(const sema::Unit& unit, const sema::Binding* binding);

  std::unordered_map<uint32_t, ast::TypeId> parameters_;  // These two are by location.
  std::unordered_map<uint32_t, const sema::Declaration*> patterns_;
  size_t known_patterns_ = 0;
};

}  // namespace sheen::editor
