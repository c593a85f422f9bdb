// RUN: -T cs_6_6 --emit-ir
// SHOW: raw_pointer|transpose
// RUN: -T cs_6_6 -spirv --emit-ir
// SHOW: raw_pointer|transpose
// A bare matrix is stored by columns, but for DXIL it is loaded by rows.
RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() { bytes.Store(100, bytes.Load<float2x2>(0)); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_6 --emit-ir
//   %1: float4* = raw_pointer %0, 0u
//   %10: float2x2 = transpose %9
//   %18: float4* = raw_pointer %0, 100u
//
// ==== -T cs_6_6 -spirv --emit-ir
//   %1: float4* = raw_pointer %0, 0u
//   %10: float2x2 = transpose %9
//   %11: float4* = raw_pointer %0, 100u
