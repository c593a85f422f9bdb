#pragma once

// The dx.op functions that compute and mesh shaders on buffers need. They are written from DXIL's specification and
// share no arithmetic with the compiler's constant folder, which they check.

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <span>

#include "base/half.h"
#include "execution/machine/machine.h"

namespace sheen::execution {

// The type that a dx.op function's name ends in.
struct Overload {
  uint32_t bits = 32;
  bool is_float = false;

  double to_real(uint64_t word) const {
    if (bits == 16) return half_to_double(static_cast<uint16_t>(word));
    return bits == 32 ? std::bit_cast<float>(static_cast<uint32_t>(word)) : std::bit_cast<double>(word);
  }
  uint64_t from_real(double number) const {
    if (bits == 16) return double_to_half(number);
    return bits == 32 ? std::bit_cast<uint32_t>(static_cast<float>(number)) : std::bit_cast<uint64_t>(number);
  }
  int64_t to_signed(uint64_t word) const { return static_cast<int64_t>(word << (64 - bits)) >> (64 - bits); }
};

inline constexpr uint32_t kMostWords = 16;

// One thread's call. Every scalar takes a word, zero-extended, and a struct one for each field. An operation on vectors
// is a call for each component in turn, each of which finds the result of the one before in `out`.
struct Call {
  uint64_t opcode = 0;
  Overload overload;
  const uint64_t* in = nullptr;  // After the opcode.
  uint64_t* out = nullptr;
  uint32_t thread = 0;
  uint32_t component = 0;
};

inline constexpr uint64_t kBarrierOpcode = 80;
bool is_wave_operation(uint64_t opcode);

// These two tell whether they know the operation.
bool perform(const Call& call, Buffers& buffers);
bool perform_together(std::span<const Call> active_lanes);

class MeshOutputs {
 public:
  // Tells whether the operation is one of a mesh shader's.
  bool record(const Call& call);
  void copy_to(std::vector<uint32_t>& words) const;

 private:
  // By vertex or primitive, and then by signature, element, row and column.
  std::map<uint64_t, std::map<std::array<uint64_t, 4>, uint32_t>> scalars_;
};

}  // namespace sheen::execution
