#include "prelude.hlsli"

namespace shapes {
enum Kind { kPoint, kLine = 4, kArea };
enum class Side : uint { Left = 1, Right = 2 };

struct Counter {
  int count;
  void add(int amount) { count += amount; }
  int doubled() { return 2 * this.count; }
  static int limit() { return kArea; }
};
}  // namespace shapes

struct Tally : shapes::Counter {
  int additions;
  void add_twice(int amount) {
    add(amount);
    add(amount);
    additions += 2;
  }
};

struct Complex {
  float re, im;
  Complex operator*(Complex other) {
    Complex product = {re * other.re - im * other.im, re * other.im + im * other.re};
    return product;
  }
  bool operator<(Complex other) { return re < other.re; }
  float operator[](int part) { return part == 0 ? re : im; }
};

void test() {
  Tally tallies[2] = {1, 0, 100, 0};
  tallies[thread % 2].add_twice(opaque(3));
  put(int2(tallies[0].doubled(), tallies[1].additions));  // = 14 0 | 2 2 | 14 0 | 2 2
  shapes::Counter base = (shapes::Counter)tallies[1];
  put(base.count + shapes::Counter::limit());  // = 105 | 111 | 105 | 111

  shapes::Side side = thread < 2 ? shapes::Side::Left : shapes::Side::Right;
  put((uint)side);  // = 1 | 1 | 2 | 2

  Complex z = {opaque(1.0f), 2};
  Complex square = z * z;
  put(float2(square[0], square[1]));  // = -3 4
  put(square < z);                    // = 1
}
