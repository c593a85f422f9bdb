// The operations that one thread performs alone.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <optional>

#include "execution/machine/dxil_runtime.h"

namespace sheen::execution {
namespace {

enum Opcode : uint16_t {
  kFAbs = 6,
  kSaturate,
  kIsNan,
  kIsInf,
  kIsFinite,
  kIsNormal,
  kCos,
  kSin,
  kTan,
  kAcos,
  kAsin,
  kAtan,
  kHcos,
  kHsin,
  kHtan,
  kExp,
  kFrc,
  kLog,
  kSqrt,
  kRsqrt,
  kRoundNearest,
  kRoundDown,
  kRoundUp,
  kRoundToZero,
  kBfrev,
  kCountbits,
  kFirstbitLo,
  kFirstbitHi,
  kFirstbitSHi,
  kFMax,
  kFMin,
  kIMax,
  kIMin,
  kUMax,
  kUMin,
  kUAddc = 44,
  kFMad = 46,
  kFma,
  kIMad,
  kUMad,
  kMsad,
  kBfi = 53,
  kDot2,
  kDot3,
  kDot4,
  kCBufferLoadLegacy = 59,
  kBufferUpdateCounter = 70,
  kGetDimensions = 72,
  kAtomicBinOp = 78,
  kAtomicCompareExchange,
  kThreadId = 93,
  kGroupId,
  kThreadIdInGroup,
  kFlattenedThreadIdInGroup,
  kMakeDouble = 101,
  kSplitDouble,
  kF32ToF16 = 130,
  kF16ToF32,
  kRawBufferLoad = 139,
  kRawBufferStore,
  kDot2AddHalf = 162,
  kDot4AddI8Packed,
  kDot4AddU8Packed,
  kAnnotateHandle = 216,
  kCreateHandleFromBinding,
  kUnpack4x8 = 219,
  kPack4x8,
  kRawBufferVectorLoad = 303,
  kRawBufferVectorStore,
  kVectorReduceAnd = 309,
  kVectorReduceOr,
  kFDot,
};

using Word = std::optional<uint64_t>;

constexpr Overload kHalfOverload{16, true};
constexpr Overload kFloatOverload{32, true};
constexpr Overload kByte{8, false};

std::optional<double> real_function(const Call& call) {
  const auto in = [&](size_t at) { return call.overload.to_real(call.in[at]); };
  const auto rounded = [&](double number) { return call.overload.to_real(call.overload.from_real(number)); };
  const double x = in(0);
  switch (call.opcode) {
    case kFAbs: return std::fabs(x);
    case kSaturate: return std::fmin(std::fmax(x, 0), 1);
    case kCos: return std::cos(x);
    case kSin: return std::sin(x);
    case kTan: return std::tan(x);
    case kAcos: return std::acos(x);
    case kAsin: return std::asin(x);
    case kAtan: return std::atan(x);
    case kHcos: return std::cosh(x);
    case kHsin: return std::sinh(x);
    case kHtan: return std::tanh(x);
    case kExp: return std::exp2(x);
    case kFrc: return x - std::floor(x);
    case kLog: return std::log2(x);
    case kSqrt: return std::sqrt(x);
    case kRsqrt: return 1 / std::sqrt(x);
    case kRoundNearest: return std::nearbyint(x);
    case kRoundDown: return std::floor(x);
    case kRoundUp: return std::ceil(x);
    case kRoundToZero: return std::trunc(x);
    case kFMax: return std::fmax(x, in(1));
    case kFMin: return std::fmin(x, in(1));
    case kFMad: return rounded(x * in(1)) + in(2);
    case kFma: return std::fma(x, in(1), in(2));
    case kDot2:
    case kDot3:
    case kDot4: {
      const size_t length = call.opcode - kDot2 + 2;
      double sum = 0;
      for (size_t at = 0; at < length; ++at) sum = rounded(sum + rounded(in(at)*in(length + at)));
      return sum;
    }
    case kFDot: return rounded(x * in(1)) + (call.component == 0 ? 0 : call.overload.to_real(call.out[0]));
    case kDot2AddHalf:
      return x + kHalfOverload.to_real(call.in[1]) * kHalfOverload.to_real(call.in[3]) +
             kHalfOverload.to_real(call.in[2]) * kHalfOverload.to_real(call.in[4]);
    default: return std::nullopt;
  }
}

// Counting from the highest bit or from the lowest; all ones if there is none.
uint64_t first_bit(uint64_t word, uint32_t width, bool from_highest, bool wanted) {
  for (uint32_t step = 0; step < width; ++step) {
    if (((word >> (from_highest ? width - 1 - step : step) & 1) != 0) == wanted) return step;
  }
  return UINT64_MAX;
}

int64_t byte_at(uint64_t word, uint32_t position, bool is_signed) {
  const uint64_t byte = word >> (8 * position) & 0xFF;
  return is_signed ? kByte.to_signed(byte) : static_cast<int64_t>(byte);
}

template <typename Term>
uint64_t sum_over_bytes(Term term) {
  int64_t sum = 0;
  for (uint32_t position = 0; position < 4; ++position) sum += term(position);
  return static_cast<uint64_t>(sum);
}

uint64_t pack(const Call& call) {
  return sum_over_bytes([&](uint32_t at) {
    int64_t number = call.overload.to_signed(call.in[1 + at]);
    if (call.in[0] == 1) number = std::clamp<int64_t>(number, 0, UINT8_MAX);
    if (call.in[0] == 2) number = std::clamp<int64_t>(number, INT8_MIN, INT8_MAX);
    return (number & 0xFF) << (8 * at);
  });
}

Word word_function(const Call& call) {
  const Overload type = call.overload;
  const uint64_t* in = call.in;
  switch (call.opcode) {
    case kIsNan: return std::isnan(type.to_real(in[0]));
    case kIsInf: return std::isinf(type.to_real(in[0]));
    case kIsFinite: return std::isfinite(type.to_real(in[0]));
    case kBfrev: {
      uint64_t reversed = 0;
      for (uint32_t bit = 0; bit < type.bits; ++bit) reversed |= (in[0] >> bit & 1) << (type.bits - 1 - bit);
      return reversed;
    }
    case kCountbits: return std::popcount(in[0]);
    case kFirstbitLo: return first_bit(in[0], type.bits, false, true);
    case kFirstbitHi: return first_bit(in[0], type.bits, true, true);
    case kFirstbitSHi: return first_bit(in[0], type.bits, true, type.to_signed(in[0]) >= 0);
    case kIMax: return type.to_signed(in[0]) > type.to_signed(in[1]) ? in[0] : in[1];
    case kIMin: return type.to_signed(in[0]) < type.to_signed(in[1]) ? in[0] : in[1];
    case kUMax: return std::max(in[0], in[1]);
    case kUMin: return std::min(in[0], in[1]);
    case kIMad:
    case kUMad: return in[0] * in[1] + in[2];
    case kMsad:
      return in[2] + sum_over_bytes([&](uint32_t at) {
               const int64_t reference = byte_at(in[0], at, false);
               return reference == 0 ? 0 : std::abs(reference - byte_at(in[1], at, false));
             });
    case kDot4AddI8Packed:
    case kDot4AddU8Packed: {
      const bool is_signed = call.opcode == kDot4AddI8Packed;
      return in[0] +
             sum_over_bytes([&](uint32_t at) { return byte_at(in[1], at, is_signed) * byte_at(in[2], at, is_signed); });
    }
    case kBfi: {
      const uint64_t field = ((uint64_t{1} << (in[0] & 31)) - 1) << (in[1] & 31);
      return (in[2] << (in[1] & 31) & field) | (in[3] & ~field);
    }
    case kVectorReduceAnd: return call.component == 0 ? in[0] : in[0] & call.out[0];
    case kVectorReduceOr: return call.component == 0 ? in[0] : in[0] | call.out[0];
    case kPack4x8: return pack(call);
    case kMakeDouble: return in[1] << 32 | in[0];
    case kF32ToF16: return kHalfOverload.from_real(kFloatOverload.to_real(in[0]));
    case kF16ToF32: return kFloatOverload.from_real(kHalfOverload.to_real(in[0]));
    case kThreadId:
    case kThreadIdInGroup: return in[0] == 0 ? call.thread : 0;
    case kGroupId: return 0;
    case kFlattenedThreadIdInGroup: return call.thread;
    default: return std::nullopt;
  }
}

// A handle is its register, with a structured buffer's stride above it.
constexpr uint32_t kStrideShift = 8;
constexpr uint64_t kStructuredBufferKind = 12;

class Memory {
 public:
  Memory(const Call& call, Buffers& buffers)
      : words_(buffers.at(call.in[0] & 0xFF)), stride_(call.in[0] >> kStrideShift), size_(call.overload.bits / 8) {}

  uint64_t address(uint64_t index, uint64_t offset) const { return stride_ == 0 ? index : index * stride_ + offset; }
  uint64_t length() const { return words_.size() * sizeof(uint32_t) / std::max<uint64_t>(stride_, 1); }

  // Out of bounds, reads give zero and writes are lost.
  uint64_t read(uint64_t start, uint64_t component = 0) const {
    uint64_t word = 0;
    if (const char* bytes = locate(start + component * size_)) std::memcpy(&word, bytes, size_);
    return word;
  }
  void write(uint64_t start, uint64_t component, uint64_t word) {
    if (char* bytes = locate(start + component * size_)) std::memcpy(bytes, &word, size_);
  }

 private:
  char* locate(uint64_t at) const {
    return at + size_ <= words_.size() * sizeof(uint32_t) ? reinterpret_cast<char*>(words_.data()) + at : nullptr;
  }

  std::vector<uint32_t>& words_;
  uint64_t stride_;
  uint64_t size_;
};

uint64_t combine_atomically(uint64_t kind, Overload type, uint64_t old, uint64_t value) {
  const bool is_less = type.to_signed(old) < type.to_signed(value);
  const std::array<uint64_t, 9> results = {old + value,          old & value,           old | value,
                                           old ^ value,          is_less ? old : value, is_less ? value : old,
                                           std::min(old, value), std::max(old, value),  value};
  return results.at(kind);
}

void access_buffer(const Call& call, Memory memory) {
  const uint64_t* in = call.in;
  if (call.opcode == kCBufferLoadLegacy) {
    for (uint32_t at = 0; at < 128 / call.overload.bits; ++at) call.out[at] = memory.read(in[1] * 16, at);
  } else if (call.opcode == kGetDimensions) {
    call.out[0] = memory.length();
  } else if (call.opcode == kAtomicBinOp) {
    const uint64_t address = memory.address(in[2], in[3]);
    call.out[0] = memory.read(address);
    memory.write(address, 0, combine_atomically(in[1], call.overload, call.out[0], in[5]));
  } else if (call.opcode == kAtomicCompareExchange) {
    const uint64_t address = memory.address(in[1], in[2]);
    call.out[0] = memory.read(address);
    if (call.out[0] == in[4]) memory.write(address, 0, in[5]);
  } else if (call.opcode == kRawBufferVectorLoad) {
    call.out[0] = memory.read(memory.address(in[1], in[2]), call.component);
  } else if (call.opcode == kRawBufferVectorStore) {
    memory.write(memory.address(in[1], in[2]), call.component, in[3]);
  } else {
    // Components outside the mask read as a pattern that no test expects.
    constexpr uint64_t kUnread = 0xDEADBEEFDEADBEEF;
    const uint64_t address = memory.address(in[1], in[2]);
    for (uint32_t at = 0; at < 4; ++at) {
      if (call.opcode == kRawBufferLoad) call.out[at] = (in[3] >> at & 1) != 0 ? memory.read(address, at) : kUnread;
      if (call.opcode == kRawBufferStore && (in[7] >> at & 1) != 0) memory.write(address, at, in[3 + at]);
    }
  }
}

}  // namespace

bool perform(const Call& call, Buffers& buffers) {
  const uint64_t* in = call.in;
  uint64_t* out = call.out;
  switch (call.opcode) {
    case kCreateHandleFromBinding: out[0] = in[4]; return true;
    case kAnnotateHandle:
      out[0] = in[0] | ((in[1] & 0xFF) == kStructuredBufferKind ? in[2] << kStrideShift : 0);
      return true;
    case kCBufferLoadLegacy:
    case kGetDimensions:
    case kAtomicBinOp:
    case kAtomicCompareExchange:
    case kRawBufferVectorLoad:
    case kRawBufferVectorStore:
    case kRawBufferLoad:
    case kRawBufferStore: access_buffer(call, Memory(call, buffers)); return true;
    case kBufferUpdateCounter:
      out[0] = in[1] == 1 ? buffers[kCounterSlot][0]++ : --buffers[kCounterSlot][0];
      return true;
    case kSplitDouble:
    case kUAddc:
      out[0] = call.opcode == kUAddc ? in[0] + in[1] : in[0];
      out[1] = out[0] >> 32;
      return true;
    case kUnpack4x8:
      for (uint32_t at = 0; at < 4; ++at) out[at] = static_cast<uint64_t>(byte_at(in[1], at, in[0] == 1));
      return true;
    default: break;
  }
  const std::optional<double> real = call.overload.is_float ? real_function(call) : std::nullopt;
  const Word word = real ? call.overload.from_real(*real) : word_function(call);
  out[0] = word.value_or(0);
  return word.has_value();
}

}  // namespace sheen::execution
