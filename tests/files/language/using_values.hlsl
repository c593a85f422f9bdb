// RUN: -T cs_6_6
// PASSES: prepare,optimize
// SHOW: ^(entry|  )
#include "../builtins/check.hlsli"

// A qualified call sees the overloads of every nearest namespace, and none that those hide.
namespace deep { int pick(float) { return 1; } static const int k = 1; }
namespace floats { using namespace deep; int pick(float) { return 2; } static const int k = 2; }
namespace ints { int pick(int) { return 3; } }
namespace both { using namespace floats; using namespace ints; }

namespace ring_a { static const int a = 4; }
namespace ring_b { using namespace ring_a; static const int b = 5; }
namespace ring_a { using namespace ring_b; }

// What a directive brings counts as declared around both namespaces, so nearer names hide it.
namespace near {
static const int k = 6;
int pick(int) { return 7; }
int2 both_names() { using namespace deep; return int2(k, pick(1.0f)); }
}  // namespace near
struct Owner {
  static const int k = 8;
  static int own() { using namespace deep; return k; }
};

// So many that lookups go through the indices.
#define TEN(M, P) M(P##0) M(P##1) M(P##2) M(P##3) M(P##4) M(P##5) M(P##6) M(P##7) M(P##8) M(P##9)
#define USED(N) struct S##N { int v; }; namespace n##N { int tag(S##N) { return N; } } using namespace n##N;
#define UNUSED(N) namespace u##N { int tag(S##N) { return -1; } }
#define OVERLOAD(N) int late(S##N, int k);
#define PARTIAL(N) template <typename T> struct P<T, N> { static const int k = N; };
template <typename T, int N> struct P { static const int k = 0; };
template <int N> struct P<bool, N> { static const int k = -1; };
TEN(USED, 1) TEN(USED, 2) TEN(UNUSED, 1) TEN(OVERLOAD, 1) TEN(OVERLOAD, 2) TEN(PARTIAL, 1)
#define METHOD(N) static int take(S##N, inout int k) { return N; }
struct Methods { TEN(METHOD, 1) TEN(METHOD, 2) };
int before_default() { return late((S12)0, 1); }
int late(S12, int k = 7) { return k; }

[numthreads(1, 1, 1)]
void main() {
  CHECK(int3(both::pick(1.0f), both::pick(int(1)), both::k), int3(2, 3, 2));
  CHECK(int2(ring_a::b, ring_b::a), int2(5, 4));
  CHECK(int3(tag((S10)0), tag((S17)0), ::tag((S29)0)), int3(10, 17, 29));
  CHECK(int2(before_default(), late((S12)0)), int2(1, 7));
  CHECK(int3(P<int, 13>::k, P<int, 3>::k, P<bool, 3>::k), int3(13, 0, -1));
  CHECK(Methods::take((S10)0, 1), 10);
  CHECK(int3(near::both_names(), Owner::own()), int3(6, 7, 8));
  using namespace ints;
  {
    using namespace deep;
    CHECK(pick(1.0f), 1);
  }
  using namespace ring_a;
  CHECK(int2(pick(1.0f), b), int2(3, 5));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// entry @main.2() stage=compute {
//   return
