#include "execution/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace sheen::execution {
namespace {

// As prelude.hlsli writes them.
enum class Kind : uint8_t { Unsigned, Signed, Float, Double };
constexpr size_t kRecordWords = 3;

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

void add_mesh_outputs(std::span<const uint32_t> words, uint32_t threads, Records& records) {
  constexpr uint32_t kNegativeZero = 0x80000000;
  for (uint32_t at = 0; at < threads * kMeshWordsPerThread; ++at) {
    if (words[at] == 0 || words[at] == kNegativeZero) continue;
    ThreadValues& values = records.try_emplace(kMeshLine, threads).first->second;
    values[at / kMeshWordsPerThread].push_back(fmt::format("{}:{:x}", at % kMeshWordsPerThread, words[at]));
  }
}

void add_changed_words(const std::vector<uint32_t>& before, const std::vector<uint32_t>& after, Records& records) {
  if (before == after) return;
  std::vector<std::string>& changes = records[kWatchedLine].emplace_back();
  for (uint32_t at = 0; at < kBufferWords; ++at) {
    if (before[at] != after[at]) changes.push_back(fmt::format("{}:{:x}", at, after[at]));
  }
}

}  // namespace

Buffers initial_buffers() {
  constexpr uint32_t kHalfOne = 0x3C00;
  Buffers buffers;
  for (uint32_t slot = 0; slot < buffers.size(); ++slot) {
    buffers[slot].resize(kBufferWords);
    if (slot == 0 || slot == kMeshSlot) continue;
    for (uint32_t at = 0; at < kBufferWords; ++at) {
      const uint32_t low = kHalfOne + (slot - kPatternedConstantsSlot) * 0x100 + 2 * at % 0x1000;
      buffers[slot][at] = slot < kPatternedConstantsSlot ? at : (low + 1) << 16 | low;
    }
  }
  return buffers;
}

Records execute(const std::string& source, const Configuration& configuration) {
  static const Buffers initial = initial_buffers();
  Buffers buffers = initial;
  const uint32_t threads = thread_count(source);
  const std::string object = compile(source, configuration);
  configuration.is_spirv ? run_spirv(object, buffers) : run_dxil(object, threads, buffers);
  Records records;
  const size_t words_per_thread = kBufferWords / threads;
  for (size_t thread = 0; thread < threads; ++thread) {
    auto words = std::span(buffers[0]).subspan(thread * words_per_thread, words_per_thread);
    for (; words.size() >= kRecordWords && words[0] != 0; words = words.subspan(kRecordWords)) {
      ThreadValues& values = records.try_emplace(words[0] >> 2, threads).first->second;
      values[thread].push_back(value_text(static_cast<Kind>(words[0] & 3), words[1], words[2]));
    }
  }
  add_mesh_outputs(buffers[kMeshSlot], threads, records);
  add_changed_words(initial[kWatchedSlot], buffers[kWatchedSlot], records);
  return records;
}

std::string to_text(const ThreadValues& values) {
  std::vector<std::string> texts;
  for (const std::vector<std::string>& own : values) texts.push_back(fmt::format("{}", fmt::join(own, " ")));
  const bool agree = std::all_of(texts.begin(), texts.end(), [&](const std::string& text) { return text == texts[0]; });
  return agree && !texts.empty() ? texts[0] : fmt::format("{}", fmt::join(texts, " | "));
}

}  // namespace sheen::execution
