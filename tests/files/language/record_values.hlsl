// RUN: -T cs_6_6
// PASSES: prepare,optimize
// SHOW: ^(entry|  )
#include "../builtins/check.hlsli"

struct Base {
  int a;
  int twice() { return later() * 2; }
  int later() { return a; }
  int name() { return 1; }
};

struct Derived : Base {
  static const int kStep = 10;
  static int made;
  struct { int inner; };
  uint low : 4, high : kStep;
  int name() { return Base::name() + 1; }
  void step();
  static Derived make(int start) { ++made; return (Derived)start; }
};
int Derived::made = 100;
void Derived::step() { a += kStep; }
void reset(inout Base base) { base.a = 7; }

enum class Mode : uint { Off, On = 4, Next };
typedef struct { float2 v[2]; } Unnamed;
struct Light { int power; };

[numthreads(1, 1, 1)]
void main() {
  Derived derived = Derived::make(1);
  derived.step();
  CHECK(int4(derived.twice(), derived.name(), derived.Base::name(), Derived::made), int4(22, 2, 1, 101));
  reset(derived);
  derived.inner += 2;
  derived.low = 0x1F;
  CHECK(int3(derived.a, derived.inner, derived.low), int3(7, 3, 15));
  CHECK((uint)Mode::Next, 5u);
  const Unnamed flat = {1, float2(2, 3), {4}};
  CHECK(flat.v[1], float2(3, 4));
  const int2 inferred[] = {1, 2, 3, 4, 5, 6};
  CHECK(sizeof(inferred), 24u);
  const Light Light = {3};
  const struct Light other = Light;
  CHECK(other.power, 3);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// entry @main.2() stage=compute {
//   return
