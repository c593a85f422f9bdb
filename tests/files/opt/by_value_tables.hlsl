// RUN: -T ps_6_0
// PASSES: prepare
// SHOW: variable|load|store|handle
// No copy of either array is left.
struct Palette { float colors[64]; };
Palette palette;

Palette current() { return palette; }
float pick(Palette from, Buffer<float> table[4], uint i) { return from.colors[i] + table[i][0]; }

Buffer<float> four[4];
float main(uint i : I) : SV_Target { return pick(current(), four, i); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %0: uint = load @i
//   %1: ConstantBuffer<$_Globals> = handle &_Globals, 0u
//   %6: float = load %5
//   %7: Buffer<float> = handle &four, %0
//   store @main, %9
