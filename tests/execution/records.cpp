#include "execution/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

namespace sheen::execution {
namespace {

// As prelude.hlsli writes them.
enum class Kind : uint8_t { Unsigned, Signed, Float, Double };
constexpr size_t kRecordWords = 3;
constexpr size_t kWordsPerThread = kBufferWords / kThreads;

template <typename Real>
std::string real_text(Real number) {
  return std::isnan(number) ? "nan" : fmt::format("{}", number + Real{0});
}

std::string value_text(Kind kind, uint32_t low, uint32_t high) {
  const uint64_t bits = uint64_t{high} << 32 | low;
  switch (kind) {
    case Kind::Unsigned: return std::to_string(bits);
    case Kind::Signed: return std::to_string(static_cast<int64_t>(bits));
    case Kind::Float: return real_text(std::bit_cast<float>(low));
    default: return real_text(std::bit_cast<double>(bits));
  }
}

Buffers initial_buffers() {
  Buffers buffers;
  for (size_t slot = 0; slot < buffers.size(); ++slot) {
    buffers[slot].resize(kBufferWords);
    if (slot != 0) std::iota(buffers[slot].begin(), buffers[slot].end(), 0);
  }
  return buffers;
}

}  // namespace

Records execute(const std::string& source, const Configuration& configuration) {
  Buffers buffers = initial_buffers();
  (configuration.is_spirv ? run_spirv : run_dxil)(compile(source, configuration), buffers);
  Records records;
  for (size_t thread = 0; thread < kThreads; ++thread) {
    auto words = std::span(buffers[0]).subspan(thread * kWordsPerThread, kWordsPerThread);
    for (; words.size() >= kRecordWords && words[0] != 0; words = words.subspan(kRecordWords)) {
      records[words[0] >> 2][thread].push_back(value_text(static_cast<Kind>(words[0] & 3), words[1], words[2]));
    }
  }
  return records;
}

std::string to_text(const ThreadValues& values) {
  std::vector<std::string> texts;
  for (const std::vector<std::string>& own : values) texts.push_back(fmt::format("{}", fmt::join(own, " ")));
  const bool agree = std::all_of(texts.begin(), texts.end(), [&](const std::string& text) { return text == texts[0]; });
  return agree ? texts[0] : fmt::format("{}", fmt::join(texts, " | "));
}

}  // namespace sheen::execution
