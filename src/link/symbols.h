#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "link/read.h"

namespace sheen::link {

// The functions of all libraries, as they were read.
using FunctionPool = std::deque<ir::Function>;

// Which function each symbol stands for.
class SymbolTable {
 public:
  // Reports the symbols that two libraries define.
  SymbolTable(const ir::Module& module, const Libraries& libraries, const FunctionPool& pool);

  // The function that a call of this one leads to: itself, unless it is imported. An import that no library defines
  // gives the first such declaration, and is an error if `must_be_defined`.
  ir::FunctionId resolve(ir::FunctionId callee, bool must_be_defined);

 private:
  std::string describe(ir::FunctionId id) const;
  void check_match(ir::FunctionId import, ir::FunctionId found) const;
  void report_undefined(ir::FunctionId import) const;

  const ir::Types& types_;
  Diagnostics& diags_;
  const Libraries& libraries_;
  const FunctionPool& pool_;
  std::unordered_map<std::string_view, ir::FunctionId> by_symbol_;
  std::unordered_map<uint32_t, ir::FunctionId> resolved_;  // By import.
};

// Whether `parameter` points to an unsized array, and `argument` to an array of the same elements.
bool gives_size(const ir::Types& types, ir::TypeId argument, ir::TypeId parameter);

// The symbol of a function that is exported under another name.
std::string renamed_symbol(const ir::Function& function, std::string_view name);

}  // namespace sheen::link
