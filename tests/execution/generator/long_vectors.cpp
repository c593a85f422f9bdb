// A function of a generated program that computes on long vectors. SPIR-V has none, so there the same steps run on each
// component alone, and the two targets check each other.

#include <fmt/format.h>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

// Each changes `a`, given `b` and the scalar `x`. U, I and F are vectors of uint, int and float, or those scalars.
constexpr std::string_view kLongVectorSteps[] = {
    "a = a * b + x;",
    "a = (a ^ b >> 3u) - (b << (a & 7u));",
    "a = b / (a % 5u + 1u) + ~a;",
    "a = select(a < b, a + 1u, b | x);",
    "a = min(a, b) + max(a, (U)x);",
    "a += (U)(a > b) + (U)!(b & 1u);",
    "a = mad(a, b, reversebits(a)) + countbits(b);",
    "a += firstbithigh(b | 1u) + firstbitlow(a | 64u);",
    "a += (U)(abs((I)(a & 255u) - 128) * sign((I)(b & 7u) - 3));",
    "a ^= (U)clamp((I)b >> 20, -5, (I)(a & 15u));",
    "a += (U)floor((F)(a & 63u) * 0.5f + (F)(b & 15u));",
    "a ^= asuint(lerp((F)(a & 31u), (F)(b & 31u), (F)0.25f) + 1.0f);",
    "a += (U)(frac((F)(b & 255u) * 0.125f) * 8.0f + step((F)(a & 7u), (F)3.0f));",
    "if (x % 3u == 0u) { a = b++; } else { a -= b; }",
    "for (uint turn = 0; turn < (x & 3u); ++turn) { U sum = a + b; b = a; a = sum; }",
    "{ U three[3] = {a, b, a * b}; three[x % 3u] += 7u; a = three[x / 3u % 3u]; }",
    "{ Box<U> box; box.held = a; a = box.swap(b) - 2u * box.held; }",
    "a = larger(a, b * 3u);",
};

constexpr std::string_view kLongVectorRoutine = R"(uint spread(uint x) {{
  uint total = 0;
#ifdef __spirv__
  for (uint at = 0; at < {0}; ++at) {{
    uint a = at == x % {0}u ? 9u : Counting[at] * 2654435761u + x;
    total += spread_steps<uint, int, float>(a, Counting[at + 3] * 40503u, x) * (Counting[at] + 1u);
  }}
#else
  vector<uint, {0}> counts;
  for (uint at = 0; at < {0}; ++at) counts[at] = Counting[at];
  vector<uint, {0}> a = counts * 2654435761u + x;
  a[x % {0}u] = 9u;
  a = spread_steps<vector<uint, {0}>, vector<int, {0}>, vector<float, {0}> >(a, (counts + 3u) * 40503u, x);
  {1}
#endif
  return total;
}})";

}  // namespace

void Generator::define_long_vector_routine() {
  const uint32_t length = 5 + below(one_in(4) ? 40 : 8);
  line("\ntemplate <typename U, typename I, typename F> U spread_steps(U a, U b, uint x) {");
  for (uint32_t count = 2 + below(5); count > 0; --count) line(any_of(kLongVectorSteps));
  line("return a;");
  line("}");
  const std::string sum = one_in(2) ? "total = dot(a, counts + 1u);"
                                    : fmt::format("for (uint k = 0; k < {}; ++k) total += a[k] * (k + 1u);", length);
  line(fmt::format(kLongVectorRoutine, length, sum));
  routines_.push_back({.name = "spread", .parameters = {{{}, "in"}}, .is_pure = true, .cost = 12});
}

}  // namespace sheen::execution
