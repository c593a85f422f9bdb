// Each is one operation on both targets, for floats and halves, and folds on a constant.
// RUN: -T ps_6_2 -enable-16bit-types
// SHOW: ; H(sin|cos|tan)|storeOutput.*i8 3
// RUN: -T ps_6_2 -enable-16bit-types -spirv
// SHOW: Sinh|Cosh|Tanh|OpConstant %float
static const float2 kInputs = {0.5, 2};

float4 main(float x : X, half y : Y) : SV_Target { return float4(sinh(x), cosh(x), tanh(y), tanh(kInputs.x)); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_2 -enable-16bit-types
//   %3 = call float @dx.op.unary.f32(i32 19, float %1)  ; Hsin
//   %4 = call float @dx.op.unary.f32(i32 18, float %1)  ; Hcos
//   %5 = call half @dx.op.unary.f16(i32 20, half %2)  ; Htan
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 0x3FDD9353E0000000)  ; StoreOutput
//
// ==== -T ps_6_2 -enable-16bit-types -spirv
// %float_0_46211717 = OpConstant %float 0.46211717
//           %1 = OpExtInst %float %GLSL_std_450 Sinh %2
//           %3 = OpExtInst %float %GLSL_std_450 Cosh %2
//           %4 = OpExtInst %half %GLSL_std_450 Tanh %5
