#include "spirv/code.h"

#include <algorithm>
#include <utility>

namespace sheen::spirv {

void Code::begin_function(ir::FunctionId function, SpvId id, SpvId first_label) {
  block_ = first_label;
  debug_.define(words_, function, id);
}

void Code::effect(spv::Op op, Words operands) {
  mark_line();
  append(words_, op, operands);
}

SpvId Code::shared(spv::Op op, SpvId type, Words operands) {
  constexpr uint32_t kHead = 3;
  const uint32_t first_word = static_cast<uint32_t>(kHead + operands.size()) << spv::WordCountShift | op;
  const uint64_t hash = hash_of(op, type, operands);
  SharedId id = index_.find(hash, [&](SharedId candidate) {
    const uint32_t* words = &words_[shared_[candidate.index].position];
    return words[0] == first_word && words[1] == type && std::equal(operands.begin(), operands.end(), words + kHead);
  });
  if (id && is_open_[shared_[id.index].scope]) return words_[shared_[id.index].position + 2];
  if (!id) {
    id = SharedId(static_cast<uint32_t>(shared_.size()));
    shared_.push_back({});
    index_.insert(hash, id);
  }
  mark_line();
  shared_[id.index] = {position(), scopes_.back()};
  return append_with_result(op, type, operands);
}

SpvId Code::variable(SpvId pointee) {
  const SpvId type = writer_.pointer_type(spv::StorageClassFunction, pointee), id = writer_.new_id();
  append(variables_, spv::OpVariable, {type, id, spv::StorageClassFunction});
  return id;
}

void Code::open_scope() {
  scopes_.push_back(static_cast<uint32_t>(is_open_.size()));
  is_open_.push_back(true);
}

void Code::close_scope() {
  is_open_[scopes_.back()] = false;
  scopes_.pop_back();
}

void Code::begin_block(SpvId label) {
  append(words_, spv::OpLabel, {label});
  debug_.begin_block();
  block_ = label;
}

uint32_t Code::begin_loop(SpvId merge, uint32_t control) {
  pending_loop_ = {merge, control};
  return static_cast<uint32_t>(continue_positions_.size());
}

void Code::leave_loop_header() {
  if (!in_loop_header()) return;
  const SpvId body = writer_.new_id();
  branch(spv::OpBranch, {body});
  begin_block(body);
}

void Code::branch(spv::Op op, Words operands) {
  mark_line();
  if (in_loop_header()) {
    continue_positions_.push_back(position() + 2);
    effect(spv::OpLoopMerge, {pending_loop_.merge, 0, pending_loop_.control});
    pending_loop_ = {};
  }
  effect(op, operands);
  block_ = 0;
}

void Code::select(SpvId merge, uint32_t control, spv::Op op, Words operands) {
  leave_loop_header();
  effect(spv::OpSelectionMerge, {merge, control});
  branch(op, operands);
}

void Code::terminate(spv::Op op, Words operands) {
  leave_loop_header();
  branch(op, operands);
}

void Code::finish() {
  writer_[Section::Functions].append(variables_);
  writer_.adopt_code(std::move(words_));
}

}  // namespace sheen::spirv
