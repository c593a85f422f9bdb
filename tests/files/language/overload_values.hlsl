// RUN: -T cs_6_6
// PASSES: prepare,optimize
// SHOW: ^(entry|  )
#include "../builtins/check.hlsli"

int pick(int) { return 1; }
int pick(uint) { return 2; }
int pick(float) { return 3; }
int pick(float3) { return 4; }
int defaults(int a, int b = 20, int c = 300);
int defaults(int a, int b, int c) { return a + b + c; }

// An intrinsic wins wherever it applies, but not over a method or a qualified name.
float max(float a, float b) { return -1; }
struct Pair { float a, b; };
float max(Pair pair) { return max(pair.a, pair.b); }

struct Range {
  static float min(float a, float b) { return -2; }
  static float abs() { return abs(-3.0f); }
  static float own() { return min(1.0f, 2.0f); }
};

enum Mode { kFast = 1 };
int which(int) { return 1; }
int which(Mode) { return 2; }
int generic(int) { return 1; }
template <typename T> int generic(T) { return 2; }

namespace shapes {
struct Square { int side; };
int area(Square square) { return square.side * square.side; }
int pick(bool2) { return 5; }
}  // namespace shapes

struct Counter {
  int count;
  int which() { return 1; }
  int which() const { return 2; }
  int operator[](int scale) { return count * scale; }
  int operator()(int a, int b) { return count + a + b; }
  Counter operator+(Counter other) { other.count += count; return other; }
  Counter operator-() { return (Counter)-count; }
};

[numthreads(1, 1, 1)]
void main() {
  CHECK(int4(pick(1u), pick(1.0f), pick((int)1), pick(float3(1, 2, 3))), int4(2, 3, 1, 4));
  CHECK(int3(defaults(1), defaults(1, 2), defaults(1, 2, 3)), int3(321, 303, 6));
  const Pair pair = {2, 5};
  CHECK(max(pair), 5.0f);
  const shapes::Square square = {3};
  CHECK(area(square), 9);
  {
    using namespace shapes;
    CHECK(int2(pick(bool2(true, true)), pick(1u)), int2(5, 2));
  }
  CHECK(float3(::max(1.0f, 2.0f), Range::own(), Range::abs()), float3(-1, -2, 3));
  CHECK(int2(which(kFast), generic(kFast)), int2(2, 2));
  CHECK(uint2(1u << 32, 8u >> 33u), uint2(1, 4));
  Counter counter = {4};
  const Counter fixed = {1};
  CHECK(int2(counter.which(), fixed.which()), int2(1, 2));
  CHECK(int4(counter[2], counter(1, 2), (counter + fixed).count, (-counter).count), int4(8, 7, 5, -4));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// entry @main.2() stage=compute {
//   return
