#pragma once

// Walks the scalars and objects that a type flattens to.

#include <cstdint>

#include "ast/ast.h"
#include "base/small_vector.h"

namespace sheen::sema {

// Gives the leaves in runs, so that a vector or an array of numbers costs one step.
class FlatCursor {
 public:
  FlatCursor(const ast::Ast& ast, ast::TypeId type) : ast_(ast) { descend(type); }

  bool done() const { return run_ == 0; }
  ast::TypeId leaf() const { return leaf_; }  // A number of any shape, an enum, an object or a string.
  uint64_t run() const { return run_; }       // How many components of it remain.
  void advance(uint64_t count);               // By at most `run()`.

 private:
  struct Frame {
    ast::TypeId record;
    uint64_t repeats;
    uint32_t next_field;
  };

  void descend(ast::TypeId type);
  void enter(ast::TypeId type);

  const ast::Ast& ast_;
  SmallVector<Frame> frames_;
  ast::TypeId leaf_;
  uint64_t run_ = 0;
};

}  // namespace sheen::sema
