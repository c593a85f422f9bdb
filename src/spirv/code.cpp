#include "spirv/code.h"

#include <algorithm>

namespace sheen::spirv {

void Code::begin_function(ir::FunctionId function, SpvId id, SpvId first_label) {
  block_ = first_label;
  debug_.define(words_, function, id);
}

void Code::effect(spv::Op op, Words operands) {
  mark_line();
  append(words_, op, operands);
}

SpvId Code::op(spv::Op op, SpvId type, Words operands) {
  if (op != spv::OpPhi) mark_line();
  last_unshared_ = writer_.new_id();
  append(words_, op, {type, last_unshared_}, operands);
  return last_unshared_;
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
    shared_.emplace_back();
    index_.insert(hash, id);
  }
  mark_line();
  shared_[id.index] = {position(), scopes_.back()};
  const SpvId result = writer_.new_id();
  append(words_, op, {type, result}, operands);
  return result;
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

void Code::begin_loop(SpvId merge, uint32_t control, uint32_t& continue_position) {
  pending_loop_ = {merge, control, &continue_position};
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
    *pending_loop_.continue_position = position() + 2;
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

void Code::finish(std::vector<uint32_t>& stream) const {
  stream.insert(stream.end(), variables_.begin(), variables_.end());
  stream.insert(stream.end(), words_.begin(), words_.end());
}

}  // namespace sheen::spirv
