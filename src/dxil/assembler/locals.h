#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "dxil/assembler/module_parser.h"

namespace sheen::dxil::assembly {

// The parameters, results and blocks of one function. They share one set of names, and may be used before they are
// defined, so an operand holds a stand-in until `resolve`.
class Locals {
 public:
  explicit Locals(ModuleParser& parser) : parser_(parser) {}

  bc::Value use(Token name, bc::TypeRef type);
  // A token that is no Local or Label only gives the place of one without a name, which takes the next number.
  void define(Token name, bc::TypeRef type, bc::Value value);
  void resolve(std::span<bc::Value> operands) const;

 private:
  struct Local {
    bc::TypeRef type;
    bc::Value value;  // None until it is defined.
    Token first_use;
  };

  uint32_t find(std::string name, Token token, bc::TypeRef type);

  ModuleParser& parser_;
  std::vector<Local> locals_;
  std::unordered_map<std::string, uint32_t> positions_;
  uint32_t next_number_ = 0;
};

}  // namespace sheen::dxil::assembly
