#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "execution/machine/dxil_runtime.h"

namespace sheen::execution {

// Runs the threads of a group in turn. Each goes on until it needs the others; then those that wait at the earliest
// position in the code go on together. So they meet again where structured control flow does, provided that blocks
// stand in source order.
class ThreadGroup {
 public:
  ThreadGroup(uint32_t threads, Buffers& buffers) : buffers_(buffers), lanes_(threads), turn_changed_(threads + 1) {}

  // Each thread has its own copy of `statics`.
  void run(void (*entry)(), std::span<const std::span<char>> statics);

  // What the shader's code calls.
  static void call(ThreadGroup* group, uint32_t bits, uint32_t is_float, uint32_t component, const uint64_t* in,
                   uint64_t* out);
  static void reach(ThreadGroup* group, uint32_t position, uint32_t waits);

 private:
  static constexpr uint32_t kAtBarrier = UINT32_MAX - 1;
  static constexpr uint32_t kFinished = UINT32_MAX;

  struct Lane {
    uint32_t position = 0;
    std::optional<Call> wave_call;
    std::vector<char> statics;
  };

  uint32_t scheduler() const { return static_cast<uint32_t>(lanes_.size()); }
  void give_turn(uint32_t to);
  void await_turn(uint32_t self);
  void pause();
  void resume(uint32_t thread, std::span<const std::span<char>> statics);
  bool advance(std::span<const std::span<char>> statics);

  Buffers& buffers_;
  std::vector<Lane> lanes_;
  MeshOutputs mesh_outputs_;
  std::optional<uint64_t> unknown_opcode_;
  uint32_t turn_ = scheduler();
  std::mutex mutex_;
  std::vector<std::condition_variable> turn_changed_;
};

}  // namespace sheen::execution
