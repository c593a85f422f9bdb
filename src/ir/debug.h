#pragma once

// What a debugger must know of the source: types, functions, scopes and variables. The notes of a body say
// where their values are.
//
// A variable's scalars are numbered in order, through arrays, fields and the rows of matrices. An object counts as
// one, and so does an integer that holds several bit-fields.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_index.h"
#include "ir/module.h"

namespace sheen::ir {

using DebugTypeId = Id<struct DebugTypeTag>;
using DebugScopeId = Id<struct DebugScopeTag>;

// Offsets and sizes count bits, as DWARF's do.
struct DebugMember {
  std::string_view name;
  SourceLoc loc;
  DebugTypeId type;
  uint64_t offset = 0;  // For a bit-field, that of its integer.
  uint32_t first_scalar = 0;
  uint32_t first_leaf = 0;  // As `split_structs` counts them.
  uint8_t bit_offset = 0;
  uint8_t bit_width = 0;  // Zero unless it is a bit-field.
};

struct DebugEnumerator {
  std::string_view name;
  int64_t value = 0;
};

// A template's argument: a type, or a value of that type.
struct DebugArgument {
  DebugTypeId type;
  std::optional<int64_t> value;
};

struct DebugType {
  enum class Kind : uint8_t { Scalar, Vector, Matrix, Enum, Object, Array, Record };

  Kind kind = Kind::Object;
  std::string_view name;
  SourceLoc loc;
  Scalar scalar = Scalar::Uint32;  // As the IR holds its components.
  uint32_t rows = 1;
  uint32_t columns = 1;
  DebugTypeId element;  // Of an array; the component of a vector or matrix; what an enum is stored as.
  uint32_t length = 0;  // Of an array. Zero if it is unbounded.
  std::span<const DebugMember> members;
  std::span<const DebugEnumerator> enumerators;
  std::span<const DebugArgument> arguments;
  uint64_t size = 0;
  uint32_t alignment = 1;
  uint32_t scalars = 1;  // Saturates.
  uint32_t leaves = 1;

  bool is_aggregate() const { return kind == Kind::Array || kind == Kind::Record; }
  uint64_t stride() const { return (size + alignment - 1) / alignment * alignment; }
};

// A function's body, or a block that declares variables.
struct DebugScope {
  DebugScopeId parent;  // None for the body.
  SourceLoc loc;
  uint32_t position = 0;  // Among its function's. A parent comes first.
};

struct DebugVariable {
  enum class Kind : uint8_t {
    Local,
    Parameter,
    This,
    // A static as one function sees it. Debuggers follow values only for locals, so each function has its own.
    StaticView,
    // The rest have no scope.
    Static,
    GroupShared,
    Uniform,  // A resource, or a member of a buffer.
    Buffer,   // A `cbuffer`, a `tbuffer` or $Globals.
  };

  Kind kind = Kind::Local;
  std::string_view name;
  SourceLoc loc;
  DebugTypeId type;
  DebugScopeId scope;
  uint32_t position = 0;   // Among its function's.
  uint32_t argument = 0;   // From one.
  DebugVariableId origin;  // The Static of a view, or the Buffer of a member.
  GlobalId global;         // As lowering made it.
  Value constant;          // Of a static that never changes.
  bool has_initializer = false;
  bool has_stale_memory = false;  // A pass has dropped or moved stores, so its homes would mislead.
};

struct DebugFunction {
  std::string_view name;  // With its namespaces, class and template arguments.
  FunctionId wrapped;     // For the code around an entry point or export: the function that it calls.
  DebugTypeId result;
  std::vector<DebugScopeId> scopes;
  std::vector<DebugVariableId> variables;
};

// One scalar of a variable, and the scalar, vector, matrix, enum or object that it is part of.
struct DebugCell {
  DebugTypeId type;
  uint32_t lane = 0;
  uint64_t offset = 0;                      // Of the scalar.
  SmallVector<uint32_t> path;               // The members and elements that lead to the cell.
  std::span<const DebugMember> bit_fields;  // Those that it holds. The path then leads to the first.
};

// What `split_structs` puts in one variable: a field at any depth, in each element of the arrays around it.
struct DebugLeaf {
  struct Dimension {
    uint64_t stride;
    uint32_t length;
  };

  DebugTypeId cell;
  uint64_t offset = 0;
  SmallVector<Dimension> dimensions;
  SmallVector<uint32_t> fields;
  std::string suffix;           // Their names, each after a dot.
  bool is_under_array = false;  // One of the structs is an array's element.
  bool holds_bit_fields = false;
};

// A call on a debugger's stack. An entry point and the function that it wraps are shown as one.
struct DebugFrame {
  FunctionId owner;   // What the back end describes it as.
  FunctionId source;  // Whose scopes and variables it has.
  InlineId call;
};

class DebugInfo {
 public:
  explicit DebugInfo(Module& module)
      : types(module.context.arena), scopes(module.context.arena), variables(module.context.arena), module_(module) {}

  // Takes what the source declares, and gives the type its size and its members their places, as in a C struct.
  DebugTypeId add_type(DebugType type);
  const DebugType& type_of(DebugVariableId variable) const { return types[variables[variable].type]; }
  DebugCell find_cell(DebugTypeId type, uint32_t scalar) const;
  DebugLeaf find_leaf(DebugTypeId type, uint32_t leaf) const;

  DebugFunction& function(FunctionId id);
  void find_wrappers();  // Sets `wrapped`, once every function has its body.
  // Those of the source that no entry point or export stands for.
  std::vector<FunctionId> unwrapped_functions();
  DebugFrame frame_of(InlineId call, FunctionId outermost);

  // An instruction has no room for a scope, so its location stands for one. A location that is used in several, as a
  // macro's argument may be, belongs to the scope around them all.
  void place(FunctionId function, SourceLoc loc, DebugScopeId scope);
  // None for the function's body.
  DebugScopeId scope_at(FunctionId function, SourceLoc loc) const;

  Table<DebugTypeId, DebugType> types;
  Table<DebugScopeId, DebugScope> scopes;
  Table<DebugVariableId, DebugVariable> variables;
  std::vector<DebugVariableId> globals;
  // At -Od, code stays that only a debugger needs, and each statement is a place to stop at.
  bool keeps_values = false;

 private:
  using PlacedId = Id<struct PlacedTag>;
  struct Placed {
    FunctionId function;
    SourceLoc loc;
    DebugScopeId scope;
  };

  void place_members(DebugType& record);
  PlacedId find_placed(FunctionId function, SourceLoc loc) const;

  Module& module_;
  std::deque<DebugFunction> functions_;
  PlainVector<Placed> placed_;
  HashIndex<PlacedId> placed_index_;
};

// The `mode` of a Variable that only a debugger reads. It stays in memory.
inline constexpr uint16_t kMirror = 1;
inline bool is_mirror(const Inst& inst) { return inst.op == Op::Variable && inst.mode == kMirror; }

inline bool keeps_values(const Module& module) { return module.debug && module.debug->keeps_values; }

}  // namespace sheen::ir
