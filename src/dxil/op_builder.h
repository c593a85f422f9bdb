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
  bc::Value declare(DxOp op, bc::TypeRef overload) {
    if (!bc::Module::is_basic(overload)) return find_or_add(record_of(op), overload);
    bc::Value& function = by_scalar_overload_[static_cast<size_t>(op)][overload.index];
    return function ? function : function = find_or_add(record_of(op), overload);
  }
  std::string function_name(const OpRecord& record, bc::TypeRef overload) const;
  bc::TypeRef function_type(const OpRecord& record, bc::TypeRef overload);
  // The type that a letter of a signature stands for.
  bc::TypeRef type_of(char letter, bc::TypeRef overload = {});
  bc::TypeRef properties_type() { return properties_type_ ? properties_type_ : properties_type_ = type_of('P'); }

 private:
  bool allows_overload(DxOp op, uint8_t minor, bc::TypeRef overload) const;
  std::string suffix_of(bc::TypeRef overload) const;
  bc::Value find_or_add(const OpRecord& record, bc::TypeRef overload);

  bc::Module& bitcode_;
  Version model_;
  std::array<std::array<bc::Value, bc::Module::kBasicTypes>, kDxOpLimit> by_scalar_overload_{};
  struct Declared {
    std::string_view class_name;
    bc::TypeRef overload;
    bc::Value function;
  };
  std::vector<Declared> declared_;
  bc::TypeRef properties_type_;
};

// "pixel, compute and mesh"
std::string list_stages(StageMask stages);

}  // namespace sheen::dxil
