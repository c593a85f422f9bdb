#include "dxil/container/hash.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace sheen::dxil {
namespace {

constexpr size_t kBlockBytes = 64;
constexpr size_t kLengthBytes = 8;

using State = std::array<uint32_t, 4>;
constexpr State kInitialState = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};

// The integer part of 2^32 * |sin(i + 1)|.
constexpr uint32_t kSines[64] = {
    0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
    0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
    0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
    0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
    0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
    0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
    0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
    0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};
constexpr int kShifts[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
// Step i of a round reads word (first + stride * i) % 16.
constexpr size_t kFirstWords[4] = {0, 1, 5, 0}, kWordStrides[4] = {1, 5, 3, 7};

template <size_t Step>
void step(State& state, const uint32_t* words) {
  constexpr size_t kRound = Step / 16;
  uint32_t& a = state[(64 - Step) % 4];
  const uint32_t b = state[(65 - Step) % 4];
  const uint32_t c = state[(66 - Step) % 4];
  const uint32_t d = state[(67 - Step) % 4];
  const uint32_t mixes[] = {d ^ (b & (c ^ d)), (b & d) + (c & ~d), b ^ c ^ d, c ^ (b | ~d)};
  a += words[(kFirstWords[kRound] + kWordStrides[kRound] * Step) % 16] + kSines[Step];
  a = b + std::rotl(a + mixes[kRound], kShifts[kRound][Step % 4]);
}

template <size_t... Steps>
void absorb_block(State& state, const uint8_t* block, std::index_sequence<Steps...> /*steps*/) {
  uint32_t words[16];
  std::memcpy(words, block, kBlockBytes);
  State mixed = state;
  (step<Steps>(mixed, words), ...);
  for (size_t i = 0; i < state.size(); ++i) state[i] += mixed[i];
}

// Absorbs the whole blocks of `data`, and gives what is left.
std::span<const uint8_t> absorb(State& state, std::span<const uint8_t> data) {
  for (; data.size() >= kBlockBytes; data = data.subspan(kBlockBytes)) {
    absorb_block(state, data.data(), std::make_index_sequence<64>());
  }
  return data;
}

// The one or two blocks that end a message.
struct Ending {
  std::array<uint8_t, 2 * kBlockBytes> bytes{};
  size_t size;

  explicit Ending(size_t rest) : size(rest < kBlockBytes - kLengthBytes ? kBlockBytes : 2 * kBlockBytes) {}

  void put_rest(size_t offset, std::span<const uint8_t> rest) {
    std::copy(rest.begin(), rest.end(), &bytes[offset]);
    bytes[offset + rest.size()] = 0x80;
  }
  template <typename Number>
  void put(size_t offset, Number number) {
    std::memcpy(&bytes[offset], &number, sizeof number);
  }
  Digest finish(State state) const {
    absorb(state, std::span(bytes).first(size));
    return std::bit_cast<Digest>(state);
  }
};

}  // namespace

std::string hex_of(const Digest& digest) {
  std::string text;
  for (const uint8_t byte : digest) text += fmt::format("{:02x}", byte);
  return text;
}

Digest md5(std::span<const uint8_t> data) {
  State state = kInitialState;
  const std::span<const uint8_t> rest = absorb(state, data);
  Ending ending(rest.size());
  ending.put_rest(0, rest);
  ending.put(ending.size - kLengthBytes, uint64_t{data.size()} * 8);
  return ending.finish(state);
}

Digest container_hash(std::span<const uint8_t> data) {
  State state = kInitialState;
  const std::span<const uint8_t> rest = absorb(state, data);
  Ending ending(rest.size());
  ending.put_rest(ending.size == kBlockBytes ? 4 : 0, rest);
  ending.put(ending.size - kBlockBytes, uint32_t(data.size() * 8));
  ending.put(ending.size - 4, uint32_t(data.size() * 2 + 1));
  return ending.finish(state);
}

}  // namespace sheen::dxil
