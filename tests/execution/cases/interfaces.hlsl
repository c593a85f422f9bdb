// ARGS: -HV 202x
#include "prelude.hlsli"
#include <vector_utils>

interface Shape { uint area(); };
interface Scalable { void scale(uint factor); };
struct Placed { uint origin; };

class Square : Shape, Placed, Scalable {
  uint side;
  uint area() { return side * side; }
  void scale(uint factor) { side *= factor; }
};

[[vk::binding(2)]] StructuredBuffer<Square> Squares : register(t2);

void test() {
  Square square = Squares[thread];
  square.scale(opaque(2u));
  put(uint2(square.origin, square.area()));  // = 0 4 | 2 36 | 4 100 | 6 196

  // HLSL 202x keeps the sign of the wider operand.
  put(opaque(true) ? opaque(-1ll) : thread);          // = -1
  put(hlsl::slice<1, 2>(opaque(uint4(5, 6, 7, 8))));  // = 6 7
}
