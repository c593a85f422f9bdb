// An enum without a stated type takes one that holds its values.
#include "prelude.hlsli"

enum Flags { kFirst = 1, kTop = 0x80000000, kBelowTop = kTop >> 1, kShifted = kFirst << 31 };
enum Wide { kSmall = 1, kLastNarrow = 0xFFFFFFFF, kBeyond };
enum Mixed { kMinusOne = -1, kLarge = 0x100000000 };
enum Count : uint { kNone, kAll = 4 };
template <uint Bit> struct Masks { enum Values { kZero, kBit = 1u << Bit }; };

int overloaded(int2) { return 1; }
int overloaded(float) { return 2; }
int overloaded(bool) { return 3; }

void test() {
  const Flags top = (Flags)opaque(0x80000000u);
  put(top > kFirst);                        // = 1
  put(uint((uint64_t)top >> 31));           // = 1
  put(float(top) / 1073741824);             // = 2
  put(uint2(kBelowTop, kShifted) >> 28);    // = 4 8
  put(uint((uint64_t)kBeyond >> 32));       // = 1
  put(kLarge > kMinusOne && kMinusOne < 0);  // = 1
  put(uint3(sizeof(Flags), sizeof(Wide), sizeof(Mixed)));  // = 4 8 8
  put(Masks<31>::kBit > Masks<31>::kZero);  // = 1

  // As in DXC, small values are `int` beside other numbers.
  put(opaque(-1) < kAll);      // = 1
  put(min(kAll, opaque(-3)));  // = -3
  put(overloaded(kAll));       // = 2
}
