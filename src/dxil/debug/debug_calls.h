#pragma once

#include <unordered_map>

#include "dxil/debug/scope_nodes.h"

namespace sheen::dxil {

// Gives translated instructions their locations, and puts calls of `llvm.dbg.value` and `llvm.dbg.declare` among them.
class DebugCalls {
 public:
  DebugCalls(DebugRecords& records, ScopeNodes& scopes) : records_(records), out_(records.out), scopes_(scopes) {}

  void add_to(const FunctionSummary& function);

 private:
  void write_note(const ir::Note& note, bc::Value held);
  void write_scalar(const ir::Note& note, bc::Value held);
  void write_home(const ir::Note& note, bc::Value memory);
  void write_value(const ir::Note& note, bc::Value value, uint64_t offset, uint64_t size);
  bc::Value readable(const ir::Note& note, bc::Value held);
  bc::Value piece(const ir::Note& note, uint64_t offset, uint64_t size);
  bc::Value intrinsic(bc::Value& known, std::string_view name, bool takes_offset);
  bc::Value append(bc::Inst inst, std::span<const bc::Value> operands, const bc::DebugLocation& location = {});

  DebugRecords& records_;
  bc::Module& out_;
  ScopeNodes& scopes_;
  bc::Function* function_ = nullptr;
  bc::Value value_function_, declare_function_;
  std::unordered_map<uint64_t, bc::NodeRef> pieces_;  // By offset and size.
};

}  // namespace sheen::dxil
