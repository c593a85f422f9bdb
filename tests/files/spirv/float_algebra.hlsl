// SPIR-V's float algebra is the driver's: only constants merge. DXIL's is rewritten, as DXC does it.
// RUN: -T ps_6_0 -spirv
// SHOW: OpF(Add|Sub|Mul|Div|Negate)|OpExtInst %|OpSelect
// RUN: -T ps_6_0
// SHOW: = f(add|sub|mul|div)|Rsqrt
float4 main(float a : A, float b : B) : SV_Target {
  const float scaled = a * 4097;
  return float4(b - ((a + b) - a), scaled - (scaled - a), 1 / sqrt(b) + (a - a), b * 2 * 3 + 0);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv
//           %1 = OpFMul %float %2 %float_4097
//           %3 = OpFAdd %float %2 %4
//           %5 = OpFSub %float %3 %2
//           %6 = OpFSub %float %4 %5
//           %7 = OpFSub %float %1 %2
//           %8 = OpFSub %float %1 %7
//           %9 = OpExtInst %float %GLSL_std_450 Sqrt %4
//          %10 = OpFDiv %float %float_1 %9
//          %11 = OpFSub %float %2 %2
//          %12 = OpFAdd %float %10 %11
//          %13 = OpFMul %float %4 %float_6
//
// ==== -T ps_6_0
//   %3 = call float @dx.op.unary.f32(i32 25, float %2)  ; Rsqrt
//   %4 = fmul fast float %2, 6.000000e+00
