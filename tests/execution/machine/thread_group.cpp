#include "execution/machine/thread_group.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <thread>

namespace sheen::execution {

void ThreadGroup::give_turn(uint32_t to) {
  const std::lock_guard lock(mutex_);
  turn_ = to;
  turn_changed_[to].notify_one();
}

void ThreadGroup::await_turn(uint32_t self) {
  std::unique_lock lock(mutex_);
  turn_changed_[self].wait(lock, [&] { return turn_ == self; });
}

void ThreadGroup::pause() {
  const uint32_t self = turn_;
  give_turn(scheduler());
  await_turn(self);
}

void ThreadGroup::reach(ThreadGroup* group, uint32_t position, uint32_t waits) {
  group->lanes_[group->turn_].position = position;
  if (waits != 0) group->pause();
}

void ThreadGroup::call(ThreadGroup* group, uint32_t bits, uint32_t is_float, uint32_t component, const uint64_t* in,
                       uint64_t* out) {
  const Call call{in[0], {bits, is_float != 0}, in + 1, out, group->turn_, component};
  Lane& lane = group->lanes_[call.thread];
  if (call.opcode == kBarrierOpcode) {
    const bool synchronizes = (call.in[0] & 1) != 0;
    if (!synchronizes) return;
    lane.position = kAtBarrier;
    group->pause();
  } else if (is_wave_operation(call.opcode)) {
    lane.wave_call = call;
    group->pause();
    lane.wave_call.reset();
  } else if (!group->mesh_outputs_.record(call) && !perform(call, group->buffers_)) {
    group->unknown_opcode_ = call.opcode;
  }
}

void ThreadGroup::resume(uint32_t thread, std::span<const std::span<char>> statics) {
  const char* saved = lanes_[thread].statics.data();
  for (const std::span<char> bytes : statics) {
    std::copy_n(saved, bytes.size(), bytes.data());
    saved += bytes.size();
  }
  give_turn(thread);
  await_turn(scheduler());
  char* saving = lanes_[thread].statics.data();
  for (const std::span<char> bytes : statics) saving = std::copy(bytes.begin(), bytes.end(), saving);
}

bool ThreadGroup::advance(std::span<const std::span<char>> statics) {
  uint32_t earliest = kFinished;
  for (const Lane& lane : lanes_) earliest = std::min(earliest, lane.position);
  if (earliest == kFinished) return false;
  std::vector<uint32_t> active;
  std::vector<Call> calls;
  for (uint32_t thread = 0; thread < lanes_.size(); ++thread) {
    if (lanes_[thread].position != earliest) continue;
    active.push_back(thread);
    if (const std::optional<Call>& call = lanes_[thread].wave_call) calls.push_back(*call);
  }
  if (!perform_together(calls)) unknown_opcode_ = calls[0].opcode;
  for (const uint32_t thread : active) resume(thread, statics);
  return true;
}

void ThreadGroup::run(void (*entry)(), std::span<const std::span<char>> statics) {
  std::vector<std::thread> threads;
  for (uint32_t thread = 0; thread < lanes_.size(); ++thread) {
    std::vector<char>& own = lanes_[thread].statics;
    for (const std::span<char> bytes : statics) own.insert(own.end(), bytes.begin(), bytes.end());
    threads.emplace_back([this, thread, entry] {
      await_turn(thread);
      entry();
      lanes_[thread].position = kFinished;
      give_turn(scheduler());
    });
  }
  while (advance(statics)) {
  }
  for (std::thread& thread : threads) thread.join();
  mesh_outputs_.copy_to(buffers_[kMeshSlot]);
  if (unknown_opcode_)
    throw std::runtime_error(fmt::format("the test runtime lacks DXIL operation {}", *unknown_opcode_));
}

}  // namespace sheen::execution
