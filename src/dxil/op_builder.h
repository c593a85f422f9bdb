#pragma once

// The only maker of `dx.op` functions. It declares them from the table, and says why one is not allowed.

#include <array>
#include <string>
#include <vector>

#include "dxil/bitcode/module.h"
#include "dxil/op_table.h"

namespace sheen::dxil {

class OpBuilder {
 public:
  OpBuilder(bc::Module& bitcode, Version model) : bitcode_(bitcode), model_(model) {}

  // Empty if the stage may use the operation with this overload (void for none), else a message for the user.
  std::string violation(DxOp op, bc::TypeRef overload, Stage stage) const;
  bool has_overload(DxOp op, bc::TypeRef overload) const;
  bc::Value declare(DxOp op, bc::TypeRef overload);
  std::string function_name(const OpRecord& record, bc::TypeRef overload) const;
  bc::TypeRef function_type(const OpRecord& record, bc::TypeRef overload);
  // The type that a letter of a signature stands for.
  bc::TypeRef type_of(char letter, bc::TypeRef overload = {});

 private:
  static constexpr uint32_t kScalarTypes = bc::Module::kI64.index + 1;

  std::string suffix_of(bc::TypeRef overload) const;
  bc::Value find_or_add(const OpRecord& record, bc::TypeRef overload);

  bc::Module& bitcode_;
  Version model_;
  std::array<std::array<bc::Value, kScalarTypes>, kDxOpLimit> by_scalar_overload_{};
  std::vector<bc::Value> declared_;
};

// "pixel, compute and mesh"
std::string list_stages(StageMask stages);

}  // namespace sheen::dxil
