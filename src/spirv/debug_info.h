#pragma once

// What debuggers read: OpSource and OpLine, or NonSemantic.Shader.DebugInfo.100 with its types, scopes and variables.
// emit_notes.cpp gives the variables their values.

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/sources.h"
#include "ir/debug.h"
#include "spirv/environment.h"
#include "spirv/writer.h"

namespace sheen::spirv {

class DebugInfo {
 public:
  DebugInfo(ir::Module& module, Writer& writer, Environment& environment);

  // Names the language, and with debug info the files. Comes before any code.
  void write_sources();
  bool has_lines() const { return environment_.options().debug_line || environment_.options().debug_vulkan; }

  // Ties a function to its source. `code` is its first block.
  void define(Stream& code, ir::FunctionId function, SpvId id);
  // What follows comes from the body of `function`.
  void enter(ir::FunctionId function) { function_ = function; }
  // Tells where the next instruction comes from, unless the block has said so already.
  void mark(Stream& code);
  void begin_block() { marked_ = {}; }

  // Writes a DebugValue, or for a home a DebugDeclare, of the part of the note's variable that `indices` lead to.
  void locate_variable(Stream& code, const ir::Note& note, SpvId id, std::span<const uint32_t> indices);
  // `variable` is zero if nothing holds it.
  void describe_global(const ir::DebugVariable& global, SpvId variable);
  // Describes the functions that left no code too.
  void describe_the_rest();

 private:
  struct Mark {
    SpvId source = 0;
    uint32_t line = 0;
    SpvId scope = 0;
    SpvId inlined_at = 0;
    bool has_no_line = false;  // The block has said so.
  };
  // The operands that say where something is declared.
  struct Where {
    SpvId source;
    SpvId line;
    SpvId column;
  };
  struct Described {
    std::vector<SpvId> scopes;  // The function comes first.
    std::vector<SpvId> locals;
  };

  SpvId instruction(Stream& stream, uint32_t number, Words operands);
  SpvId declare(uint32_t number, Words operands) {
    return instruction(writer_[Section::Declarations], number, operands);
  }
  SpvId none();
  SpvId declare_source(std::string_view name, std::string_view text);
  SpvId source_of(const Position& position);
  Where where(SourceLoc loc);
  const Described& describe(const ir::DebugFrame& frame);
  SpvId declare_function(const ir::DebugFrame& frame);
  SpvId scope_of(const ir::DebugFrame& frame, SourceLoc loc);
  SpvId inlined_at(ir::InlineId call);
  void mark_scope(Stream& code, SpvId scope, SpvId call);

  // ---- debug_types.cpp
  SpvId type_of(ir::DebugTypeId type);
  SpvId declare_type(const ir::DebugType& type);
  SpvId declare_number(std::string_view name, Scalar scalar);
  SpvId declare_numbers(const ir::DebugType& type);
  void declare_enum(const ir::DebugType& type);
  SpvId declare_composite(const ir::DebugType& type);
  SpvId bits(uint64_t count) { return writer_.uint(static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX))); }

  ir::Module& module_;
  Writer& writer_;
  Environment& environment_;
  std::vector<SpvId> files_, calls_, types_;
  std::vector<Described> functions_;  // By a frame's owner.
  // For the names that `#line` gives, by the id of their string.
  std::vector<SpvId> renamed_;
  SpvId instructions_ = 0, unit_ = 0, none_ = 0, no_expression_ = 0;
  ir::FunctionId function_;
  Mark marked_;
  ir::Location marked_location_;
};

}  // namespace sheen::spirv
