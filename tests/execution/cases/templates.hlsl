#include "prelude.hlsli"

template <typename T>
T twice(T value) { return value + value; }

template <>
uint twice<uint>(uint value) { return 2000 + value; }

template <int N>
struct Factorial {
  static const int value = N * Factorial<N - 1>::value;
};

template <>
struct Factorial<0> {
  static const int value = 1;
};

template <typename T, uint Capacity = 4>
struct Stack {
  T items[Capacity];
  uint size;
  void push(T item) { items[size++] = item; }
  T pop() { return items[--size]; }
};

template <typename T, int N>
T total(vector<T, N> v) {
  T sum = 0;
  for (int i = 0; i < N; ++i) sum += v[i];
  return sum;
}

void test() {
  put(twice(opaque(1.25f)));       // = 2.5
  put(twice(opaque(int2(1, -2))));  // = 2 -4
  put(twice(thread));              // = 2000 | 2001 | 2002 | 2003
  put(twice<int>(opaque(2.75f)));  // = 4
  put(Factorial<5>::value + opaque(0));  // = 120
  put(total(opaque(float3(1, 2, 3.5))));  // = 6.5

  Stack<int2> stack = (Stack<int2>)0;
  for (uint i = 0; i <= thread; ++i) stack.push(int2(i, i * i));
  put(stack.pop());  // = 0 0 | 1 1 | 2 4 | 3 9
  put(stack.size);   // = 0 | 1 | 2 | 3
}
