#pragma once

// What link data holds for a debugger: the globals first, and behind each function's body its scopes, variables and
// notes. A type is defined where it is first used.

#include <functional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ir/debug.h"
#include "link/format.h"

namespace sheen::link {

// What each copy of a function is described by.
struct Description {
  ir::DebugFunction function;
  std::vector<std::pair<SourceLoc, ir::DebugScopeId>> places;
};

class VariableWriter {
 public:
  // Writes a value as an operand of the instruction at that position.
  using WriteOperand = std::function<void(ir::Value, uint32_t)>;

  VariableWriter(const ir::Module& module, Coder& coder, WriteOperand operand)
      : module_(module), debug_(*module.debug), coder_(coder), operand_(std::move(operand)) {}

  void globals();
  void function(ir::FunctionId id);

 private:
  void put(uint64_t number) { coder_(number); }
  void type(ir::DebugTypeId id);
  void variable(ir::DebugVariable written);

  const ir::Module& module_;
  ir::DebugInfo& debug_;
  Coder& coder_;
  WriteOperand operand_;
  std::unordered_map<uint32_t, uint32_t> types_, globals_;  // Their positions, by id.
};

// Throws Malformed.
class VariableReader {
 public:
  using ReadOperand = std::function<ir::Value(uint32_t)>;

  VariableReader(ir::Module& module, Coder& coder, ReadOperand operand);

  void globals();
  // Gives the body its notes.
  Description function(ir::Body& body);

 private:
  using Kind = ir::DebugVariable::Kind;
  struct KnownType {
    ir::DebugTypeId id;
    uint32_t depth = 0;
  };

  uint32_t get(uint64_t limit = UINT32_MAX);  // Gives less than that.
  int64_t get_signed();
  ir::DebugTypeId type(bool may_be_none = false);
  ir::DebugTypeId new_type();
  ir::DebugTypeId new_record(ir::DebugType record);
  ir::DebugVariable variable(Kind first, Kind last);
  void note(const ir::DebugFunction& function, ir::Body& body, uint32_t before);
  bool fits(ir::DebugTypeId id, ir::TypeId held);

  ir::Module& module_;
  ir::DebugInfo& debug_;
  Coder& coder_;
  ReadOperand operand_;
  std::vector<KnownType> types_;
  std::vector<ir::DebugVariableId> globals_;
  std::set<std::pair<uint32_t, uint32_t>> fitting_;  // Records, with the structs that they were found to describe.
  uint32_t nesting_ = 0;
  uint32_t deepest_ = 0;  // Among the parts of the type that is being read.
};

// Follows the last copy, once the link's options are settled.
void settle_variables(ir::Module& module);

}  // namespace sheen::link
