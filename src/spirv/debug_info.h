#pragma once

// Sources and line numbers for debuggers: OpSource and OpLine, or NonSemantic.Shader.DebugInfo.100.

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/sources.h"
#include "ir/module.h"
#include "spirv/environment.h"
#include "spirv/writer.h"

namespace sheen::spirv {

class DebugInfo {
 public:
  DebugInfo(ir::Module& module, Writer& writer, Environment& environment)
      : module_(module), writer_(writer), environment_(environment) {}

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

 private:
  struct Mark {
    SpvId source = 0;
    uint32_t line = 0;
    SpvId scope = 0;
    SpvId inlined_at = 0;
  };

  SpvId instruction(Stream& stream, uint32_t number, Words operands);
  SpvId declare(uint32_t number, Words operands) {
    return instruction(writer_[Section::Declarations], number, operands);
  }
  SpvId declare_source(std::string_view name, std::string_view text);
  SpvId source_of(const Position& position);
  SpvId function_scope(ir::FunctionId function);
  SpvId scope_of(ir::InlineId call) { return function_scope(call ? module_.inlined_calls[call].callee : function_); }
  SpvId inlined_at(ir::InlineId call);

  ir::Module& module_;
  Writer& writer_;
  Environment& environment_;
  std::vector<SpvId> files_, functions_, calls_;
  // For the names that `#line` gives, by the id of their string.
  std::vector<SpvId> renamed_;
  SpvId unit_ = 0;
  ir::FunctionId function_;
  Mark marked_;
};

}  // namespace sheen::spirv
