// The operations that the active lanes of a wave perform together.

#include <algorithm>
#include <optional>

#include "execution/machine/dxil_runtime.h"

namespace sheen::execution {
namespace {

enum WaveOpcode : uint8_t {
  kIsFirstLane = 110,
  kLaneIndex,
  kLaneCount,
  kAnyTrue,
  kAllTrue,
  kAllEqual,
  kBallot,
  kReadLaneAt,
  kReadLaneFirst,
  kActiveOp,
  kActiveBit,
  kPrefixOp,
  kQuadReadLaneAt,
  kQuadOp,
  kAllBitCount = 135,
  kPrefixBitCount,
};

enum Arithmetic : uint8_t { kSum, kProduct, kMin, kMax };

using Lanes = std::span<const Call>;

template <typename Number>
Number combine(uint64_t kind, Number a, Number b) {
  if (kind == kSum || kind == kProduct) return kind == kSum ? a + b : a * b;
  return kind == kMin ? std::min(a, b) : std::max(a, b);
}

uint64_t combine_words(const Call& call, uint64_t a, uint64_t b) {
  const Overload type = call.overload;
  const uint64_t kind = call.in[1];
  if (call.opcode == kActiveBit) return std::array{a & b, a | b, a ^ b}.at(kind);
  if (type.is_float) return type.from_real(combine(kind, type.to_real(a), type.to_real(b)));
  const bool orders_by_sign = kind >= kMin && call.in[2] == 0;
  return orders_by_sign ? static_cast<uint64_t>(combine(kind, type.to_signed(a), type.to_signed(b)))
                        : combine(kind, a, b);
}

uint64_t reduce(const Call& call, Lanes lanes) {
  if (lanes.empty()) {
    const uint64_t identity = call.in[1] == kProduct ? 1 : 0;
    return call.overload.is_float ? call.overload.from_real(static_cast<double>(identity)) : identity;
  }
  uint64_t result = lanes[0].in[0];
  for (const Call& lane : lanes.subspan(1)) result = combine_words(call, result, lane.in[0]);
  return result;
}

uint64_t ballot(Lanes lanes) {
  uint64_t mask = 0;
  for (const Call& lane : lanes) mask |= lane.in[0] << lane.thread;
  return mask;
}

uint64_t read_lane(Lanes lanes, uint64_t thread) {
  const auto found = std::find_if(lanes.begin(), lanes.end(), [&](const Call& lane) { return lane.thread == thread; });
  return found == lanes.end() ? 0 : found->in[0];
}

std::optional<uint64_t> result_for(Lanes lanes, size_t position) {
  const Call& call = lanes[position];
  switch (call.opcode) {
    case kIsFirstLane: return position == 0;
    case kLaneIndex: return call.thread;
    case kLaneCount: return kWaveSize;
    case kAnyTrue: return ballot(lanes) != 0;
    case kAllTrue: return static_cast<size_t>(std::popcount(ballot(lanes))) == lanes.size();
    case kAllEqual:
      return std::all_of(lanes.begin(), lanes.end(), [&](const Call& lane) { return lane.in[0] == call.in[0]; });
    case kBallot: return ballot(lanes);
    case kReadLaneAt:
    case kQuadReadLaneAt: return read_lane(lanes, call.in[1]);
    case kReadLaneFirst: return lanes[0].in[0];
    case kActiveOp:
    case kActiveBit: return reduce(call, lanes);
    case kPrefixOp: return reduce(call, lanes.first(position));
    case kQuadOp: return read_lane(lanes, call.thread ^ (call.in[1] + 1));
    case kAllBitCount: return std::popcount(ballot(lanes));
    case kPrefixBitCount: return std::popcount(ballot(lanes.first(position)));
    default: return std::nullopt;
  }
}

}  // namespace

bool is_wave_operation(uint64_t opcode) {
  return (opcode >= kIsFirstLane && opcode <= kQuadOp) || opcode == kAllBitCount || opcode == kPrefixBitCount;
}

bool perform_together(Lanes active_lanes) {
  for (size_t position = 0; position < active_lanes.size(); ++position) {
    const std::optional<uint64_t> result = result_for(active_lanes, position);
    if (!result) return false;
    std::fill_n(active_lanes[position].out, 4, 0);
    active_lanes[position].out[0] = *result;
  }
  return true;
}

}  // namespace sheen::execution
