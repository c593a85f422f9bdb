// RUN: -T cs_6_6
// PASSES: prepare,optimize
// SHOW: ^(entry|  )
#include "../builtins/check.hlsli"

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T> struct Kind { enum { value = 0 }; };
template <typename T, int N> struct Kind<vector<T, N> > { enum { value = N }; };
template <int N> struct Kind<vector<bool, N> > { enum { value = -N }; };
template <typename T, int N> struct Kind<T[N]> { enum { value = 10 * N }; };
template <typename T> struct Kind<const T> { enum { value = 100 }; };

template <bool Test, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using type = T; };
template <typename T> typename EnableIf<sizeof(T) == 4, int>::type width(T) { return 32; }
template <typename T> typename EnableIf<sizeof(T) == 8, int>::type width(T) { return 64; }

template <typename T> int rank(T) { return 0; }
template <typename T, int N> int rank(vector<T, N>) { return 1; }
template <> int rank<bool>(bool) { return 2; }
int rank(uint) { return 3; }

template <typename T> using Triple = vector<T, 3>;
template <typename T> T last(Triple<T> v) { return v.z; }
template <typename T> static const uint kBytes = sizeof(T);

template <typename T, uint N = 2>
struct Stack {
  struct Slot { T value; };
  Slot slots[N];
  static const int kOutside;
  T top();
  template <typename U> U sum() {
    U total = 0;
    [unroll(N)] for (uint i = 0; i < N; ++i) total += slots[i].value;
    return total;
  }
  // Never called, so never checked.
  void invalid() { T::missing(); }
};
template <typename Item, uint Size> Item Stack<Item, Size>::top() { return slots[Size - 1].value; }
template <typename Item, uint Size> const int Stack<Item, Size>::kOutside = Size;

// A name means what it did where the template is defined.
int bound(float) { return 1; }
template <typename T> int early(T x) { return bound(x); }
int bound(int) { return 2; }

template <typename T> T forward(T x);
int use_forward() { return forward(4); }
template <typename U> U forward(U y) {
  struct Local { U held; U get() { return held + 1; } };
  Local local = {y};
  return local.get();
}

[numthreads(1, 1, 1)]
void main() {
  CHECK(Factorial<5>::value, 120);
  CHECK(int4(Kind<int>::value, Kind<float3>::value, Kind<bool2>::value, Kind<int[2]>::value), int4(0, 3, -2, 20));
  CHECK((int)Kind<const int>::value, 100);
  CHECK(int2(width(1.0f), width(1ull)), int2(32, 64));
  CHECK(int4(rank(1.0f), rank(int2(1, 2)), rank(true), rank(1u)), int4(0, 1, 2, 3));
  CHECK(last(int3(1, 2, 3)), 3);
  CHECK(kBytes<float3>, 12u);
  Stack<float> stack = {1.5, 2.5};
  CHECK(float3(stack.top(), stack.sum<int>(), stack.kOutside), float3(2.5, 3, 2));
  CHECK(int2(early(1), use_forward()), int2(1, 5));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// entry @main.2() stage=compute {
//   return
