// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics
// SHOW: error
RWStructuredBuffer<uint> data;

template <uint depth>
void nest() {
  while (data[0] == depth) while (data[1]) while (data[2]) while (data[3]) while (data[4])
    while (data[5]) while (data[6]) while (data[7]) while (data[8]) while (data[9]) nest<depth - 1>();
}

template <>
void nest<0>() { data[0] = 0; }

[numthreads(1, 1, 1)]
void main() { nest<101>(); }

// ---- Expected output; `make refresh` rewrites what follows. ----
// deep_nesting.hlsl:7:18: error: after inlining, control flow is nested more than 1000 deep, which SPIR-V does not allow
