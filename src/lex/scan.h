#pragma once

// The lexer's inner loops, sixteen bytes at a time where the processor allows. They rely on SourceText's padding.

#include <bit>
#include <cstddef>
#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define SHEEN_HAS_SSE2
#endif

namespace sheen::lex {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_word_byte(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

inline constexpr size_t kMarkedBytes = 32;

#ifdef SHEEN_HAS_SSE2

// A bit for each of the next kMarkedBytes that is `Wanted`.
template <char Wanted>
uint32_t mark_bytes(const char* at) {
  const auto mark_half = [](const char* half) {
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(half));
    return static_cast<uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_set1_epi8(Wanted))));
  };
  return mark_half(at) | mark_half(at + 16) << 16;
}

// A bit for each byte of a block that a comparison did not find.
inline uint32_t misses(__m128i hits) { return static_cast<uint32_t>(_mm_movemask_epi8(hits)) ^ 0xFFFFU; }
inline const char* at_first(uint32_t bits, const char* block) {
  return block + static_cast<uint32_t>(std::countr_zero(bits));
}

// The first byte at or after `at` that is one of `Stops`, or zero.
template <char... Stops>
const char* find_byte(const char* at) {
  for (;; at += 16) {
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
    __m128i hits = _mm_cmpeq_epi8(block, _mm_setzero_si128());
    ((hits = _mm_or_si128(hits, _mm_cmpeq_epi8(block, _mm_set1_epi8(Stops)))), ...);
    if (const auto mask = static_cast<uint32_t>(_mm_movemask_epi8(hits))) return at_first(mask, at);
  }
}

inline const char* skip_word_bytes(const char* at) {
  // The range is moved to the top of the signed bytes, where one comparison finds it.
  const auto between = [](__m128i bytes, char first, char last) {
    return _mm_cmpgt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(static_cast<char>(INT8_MAX - last))),
                          _mm_set1_epi8(static_cast<char>(INT8_MAX - 1 - (last - first))));
  };
  for (;; at += 16) {
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
    const __m128i letters = between(_mm_or_si128(block, _mm_set1_epi8(0x20)), 'a', 'z');
    const __m128i others = _mm_or_si128(between(block, '0', '9'), _mm_cmpeq_epi8(block, _mm_set1_epi8('_')));
    if (const uint32_t ends = misses(_mm_or_si128(letters, others))) return at_first(ends, at);
  }
}

inline const char* skip_white_space(const char* at) {
  for (;; at += 16) {
    const __m128i block = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
    const auto is = [&](char byte) { return _mm_cmpeq_epi8(block, _mm_set1_epi8(byte)); };
    const __m128i blanks = _mm_or_si128(_mm_or_si128(is(' '), is('\t')), is('\n'));
    if (const uint32_t ends = misses(blanks)) return at_first(ends, at);
  }
}

#else

template <char Wanted>
uint32_t mark_bytes(const char* at) {
  uint32_t marks = 0;
  for (size_t i = 0; i < kMarkedBytes; ++i) marks |= uint32_t{at[i] == Wanted} << i;
  return marks;
}

template <char... Stops>
const char* find_byte(const char* at) {
  while (*at != 0 && ((*at != Stops) && ...)) ++at;
  return at;
}

inline const char* skip_word_bytes(const char* at) {
  while (is_word_byte(*at)) ++at;
  return at;
}

inline const char* skip_white_space(const char* at) {
  while (*at == ' ' || *at == '\t' || *at == '\n') ++at;
  return at;
}

#endif

}  // namespace sheen::lex
