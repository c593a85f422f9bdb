#pragma once

// Reads debug metadata through LLVM 14, which brings DXIL's form up to its own.

#include <llvm-c/Core.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "execution/debugger/probes.h"

namespace sheen::execution {

class DebugNodes {
 public:
  using Node = LLVMMetadataRef;
  struct Piece {
    uint64_t offset = 0;
    uint64_t size = UINT64_MAX;
  };

  explicit DebugNodes(LLVMContextRef context) : context_(context) {}

  std::vector<LLVMValueRef> operands(Node node) const;
  std::string name_of_variable(Node variable) const { return text(variable, 1); }
  std::string name_of_function(Node subprogram) const { return text(subprogram, 2); }
  // From a scope out to its subprogram.
  std::vector<Node> scopes_around(Node scope) const;
  std::vector<Node> variables_of(Node subprogram) const { return list(subprogram, 7); }
  const std::vector<TypedScalar>& scalars_of(Node variable);
  Piece piece_of(LLVMValueRef expression);

 private:
  Node child(Node node, size_t position) const;
  std::vector<Node> list(Node node, size_t position) const;
  std::string text(Node node, size_t position) const;
  const std::string& printed(Node node);
  void flatten(Node type, TypedScalar at, std::vector<TypedScalar>& scalars);

  LLVMContextRef context_;
  std::map<Node, std::vector<TypedScalar>> scalars_;  // By type.
  std::map<Node, std::string> printed_;
};

}  // namespace sheen::execution
