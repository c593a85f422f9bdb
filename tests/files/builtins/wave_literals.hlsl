// A wave operation on an integer literal has 64 bits in DXIL, until HLSL 202x.
// RUN: -T cs_6_0
// SHOW: call .*wave
// RUN: -T cs_6_0 -HV 202x
// SHOW: call .*wave
// RUN: -T cs_6_0 -spirv -fspv-target-env=vulkan1.1
// SHOW: OpGroupNonUniform
RWByteAddressBuffer output;

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  output.Store(0, WavePrefixSum(1));
  output.Store(4, WaveActiveSum(1u));
  output.Store(8, WaveActiveMax(thread > 3 ? 1 : 2));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0
//   %3 = call i64 @dx.op.wavePrefixOp.i64(i32 121, i64 1, i8 0, i8 0)  ; WavePrefixOp
//   %5 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 1, i8 0, i8 1)  ; WaveActiveOp
//   %8 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %7, i8 3, i8 0)  ; WaveActiveOp
//
// ==== -T cs_6_0 -HV 202x
//   %3 = call i32 @dx.op.wavePrefixOp.i32(i32 121, i32 1, i8 0, i8 0)  ; WavePrefixOp
//   %4 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 1, i8 0, i8 1)  ; WaveActiveOp
//   %7 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %6, i8 3, i8 0)  ; WaveActiveOp
//
// ==== -T cs_6_0 -spirv -fspv-target-env=vulkan1.1
//           %1 = OpGroupNonUniformIAdd %int %uint_3 ExclusiveScan %int_1
//           %2 = OpGroupNonUniformIAdd %uint %uint_3 Reduce %uint_1
//           %3 = OpGroupNonUniformSMax %int %uint_3 Reduce %4
