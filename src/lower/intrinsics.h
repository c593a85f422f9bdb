#pragma once

#include <span>

#include "ast/ast.h"
#include "ir/builder.h"

namespace sheen::lower {

// A call of a built-in function or method, with its arguments evaluated. Subscripts, `.mips`, `.sample`,
// `.Length`, the descriptor heaps and the methods of streams involve places, and never come here.
struct IntrinsicCall {
  ast::Intrinsic intrinsic{};
  SourceLoc loc;
  // One for each parameter, the object first. An `in` argument is a value, or a pointer if it is an aggregate.
  // `out` and `inout` arguments point to temporaries of the parameter's type. A reference points to the place
  // itself, which for a texel is a TexelPointer. A string is the index of its Symbol, as a uint constant.
  std::span<const ir::Value> arguments;
  ir::TypeId result_type;
  ir::Value result_pointer;  // Where an aggregate result goes.
  // The orientation of a matrix that is the buffer's element, or is loaded from or stored to a raw buffer.
  bool row_major = false;
};

// Gives the result; none if it is void or an aggregate.
ir::Value lower_intrinsic(ir::Builder& builder, const IntrinsicCall& call);

}  // namespace sheen::lower
