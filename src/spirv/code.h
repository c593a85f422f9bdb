#pragma once

// The instructions of one function, block by block.

#include <cstdint>

#include "spirv/debug_info.h"
#include "spirv/writer.h"

namespace sheen::spirv {

class Code {
 public:
  Code(Writer& writer, DebugInfo& debug) : writer_(writer), debug_(debug), has_lines_(debug.has_lines()) {
    open_scope();
  }

  // The caller writes the first label, since the variables follow it.
  void begin_function(ir::FunctionId function, SpvId id, SpvId first_label);

  // Makes room for the translation of this many instructions of the IR.
  void expect(size_t instructions) { words_.spare(kWordsPerInstruction * instructions); }

  SpvId op(spv::Op op, SpvId type, Words operands = {}) {
    if (has_lines_ && op != spv::OpPhi) debug_.mark(words_);
    return last_unshared_ = append_with_result(op, type, operands);
  }
  void effect(spv::Op op, Words operands = {});  // An instruction without a result.
  // As `op`, but gives an equal instruction's result if one stands in an open scope.
  SpvId shared(spv::Op op, SpvId type, Words operands);
  SpvId variable(SpvId pointee);
  // For what only a debugger reads. It belongs to no line.
  SpvId unmarked(spv::Op op, SpvId type, Words operands) { return append_with_result(op, type, operands); }
  void locate_variable(const ir::Note& note, SpvId id, std::span<const uint32_t> indices) {
    debug_.locate_variable(words_, note, id, indices);
  }
  SpvId last_unshared() const { return last_unshared_; }  // What `op` last gave.

  // A scope is a region of the IR. What is emitted in one can be used until it closes.
  void open_scope();
  void close_scope();

  void begin_block(SpvId label);
  void begin_merge(SpvId label) { begin_block(last_merge_ = label); }
  bool in_merge_block() const { return block_ == last_merge_; }
  // The block so far will be the header of a loop, once it ends. Gives a number for the loop.
  uint32_t begin_loop(SpvId merge, uint32_t control);
  void set_continue_target(uint32_t loop, SpvId label) { patch(continue_positions_[loop], label); }
  bool in_loop_header() const { return pending_loop_.merge != 0; }
  // Ends a loop's header, which can take no selection merge and no terminator but a branch.
  void leave_loop_header();
  // These three end the block: with a branch, with a selection merge and a branch, or by leaving the function.
  void branch(spv::Op op, Words operands);
  void select(SpvId merge, uint32_t control, spv::Op op, Words operands);
  void terminate(spv::Op op, Words operands = {});
  SpvId block() const { return block_; }  // Zero after a terminator.
  bool is_reachable() const { return block_ != 0; }

  uint32_t position() const { return static_cast<uint32_t>(words_.size()); }
  void patch(uint32_t position, SpvId id) { words_[position] = id; }
  // Hands everything to the writer, which must have the function's first label.
  void finish();

 private:
  static constexpr size_t kWordsPerInstruction = 7;

  using SharedId = Id<struct SharedTag>;
  struct Shared {
    uint32_t position;
    uint32_t scope;
  };
  struct PendingLoop {
    SpvId merge = 0;
    uint32_t control = 0;
  };

  void mark_line() {
    if (has_lines_) debug_.mark(words_);
  }

  SpvId append_with_result(spv::Op op, SpvId type, Words operands) {
    const SpvId result = writer_.new_id();
    append(words_, op, {type, result}, operands);
    return result;
  }

  Writer& writer_;
  DebugInfo& debug_;
  bool has_lines_;
  Stream variables_, words_;
  PlainVector<Shared> shared_;
  HashIndex<SharedId> index_;
  SmallVector<uint32_t, 32> scopes_;  // Those that are open, from the outermost.
  PlainVector<bool> is_open_;         // By scope.
  PendingLoop pending_loop_;
  SmallVector<uint32_t> continue_positions_;  // By loop: the word that names its continue target.
  SpvId block_ = 0;
  SpvId last_merge_ = 0;
  SpvId last_unshared_ = 0;
};

}  // namespace sheen::spirv
