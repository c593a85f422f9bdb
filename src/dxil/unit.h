#pragma once

// What the translation of a module's functions shares, and what the analyses after it read.

#include <optional>
#include <string_view>
#include <vector>

#include "dxil/bitcode/module.h"
#include "dxil/data_types.h"
#include "dxil/function_needs.h"
#include "dxil/landmarks.h"
#include "dxil/op_builder.h"
#include "dxil/resources.h"
#include "dxil/summary.h"

namespace sheen::dxil {

inline constexpr uint32_t kGroupSharedSpace = 3;

// A function that is written: its LLVM symbol, and the stage whose rules it follows.
struct FunctionRole {
  bc::Value symbol;
  Stage stage = Stage::Library;
  std::optional<uint32_t> entry;  // If it is an entry point or a patch function.
  uint32_t position = 0;          // In the summary.
};

// A call of a DXIL operation.
struct OpCall {
  const OpRecord* record = nullptr;      // Null if the instruction is none.
  std::span<const bc::Value> arguments;  // After the opcode.

  explicit operator bool() const { return record != nullptr; }
};

// A function's settled notes, each of one LLVM value.
struct TranslatedNotes {
  PlainVector<ir::Note> notes;
  PlainVector<bc::Value> values;  // By note, where an instruction of the IR gives the value and something holds it.
  uint32_t prologue_end = 0;      // The instructions before it stand at the start, wherever they come from.
};

struct Unit {
  Unit(ir::Module& source, bc::Module& target, Summary& result);

  const Options& options() const { return module.context.options; }
  bool is_library() const { return options().stage == Stage::Library; }
  bool has_model(uint8_t minor) const { return options().model >= Version{6, minor}; }
  // Reports an error, and the calls that lead to it.
  void error(ir::Location location, std::string_view text) const;

  bc::Value constant(ir::Value value);  // A scalar, in a register.
  // The same, if that has given a number for it before; else none.
  bc::Value known_number(ir::Value value) const {
    return value.constant().index < constants_.size() ? constants_[value.constant().index] : bc::Value();
  }
  bc::Value global(ir::GlobalId id);
  bc::Value written_global(ir::GlobalId id) const { return globals_[id.index]; }  // None if no code has named it.
  // DXIL allows a variable only one dimension, so an array of arrays becomes one array.
  bc::TypeRef variable_type(ir::TypeId type);
  // The type of a function's parameter or result.
  bc::TypeRef value_type(ir::TypeId type);
  OpCall op_call(const bc::Body& body, const bc::Inst& inst) const {
    if (inst.opcode != bc::Opcode::Call) return {};
    const auto operands = body.operands(inst);
    // The module's own functions are declared before any operation.
    if (operands[0].index() < summary.functions.size()) return {};
    return {&record_of(static_cast<DxOp>(bitcode.constant(operands[1]).bits)), operands.subspan(2)};
  }
  // The number in a constant; none for anything else, or an undefined one.
  std::optional<uint64_t> number(bc::Value value) const;

  ir::Module& module;
  bc::Module& bitcode;
  Summary& summary;
  std::vector<Landmarks> landmarks;  // By function.
  OpBuilder ops;
  Resources resources;
  DataTypes data_types;
  std::vector<FunctionRole> functions;  // By function.
  bc::Value break_condition;            // `dx.break.cond`, once needed.
  bc::Value helper_state;               // What stands in for IsHelperLane before model 6.6, if that is used.
  bc::Value nothing;                    // What a Stop loads from, once needed.
  std::vector<TranslatedNotes> notes;   // By function, with debug info.

 private:
  bc::Value stored_constant(ir::Value value, bc::TypeRef type, bool row_major);
  void append_elements(ir::Value array, bc::TypeRef element, std::vector<bc::Value>& elements);
  bc::Value initial_value(const ir::Global& source, bc::TypeRef type);
  bc::Value stored_matrix(ir::Value value, bc::TypeRef type, bool row_major);
  void declare_functions();

  PlainVector<bc::Value> constants_;
  std::vector<bc::Value> globals_;
};

// Gives every defined function its body.
void translate(Unit& unit);
// Fills in what the summary says of functions and entries, except the flags.
void summarize_usage(Unit& unit);
// These two need `summarize_usage`: a function with all that it calls, and the groupshared memory of them all.
std::vector<ir::FunctionId> functions_reached(const Unit& unit, ir::FunctionId root);
uint32_t group_shared_bytes(const Unit& unit, ir::FunctionId root);

}  // namespace sheen::dxil
