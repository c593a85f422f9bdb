// RUN: -T cs_6_2 -HV 2016
// SHOW: fmul|fdiv|unary.f32\(i32 |fptoui|call.*Store
// RUN: -T cs_6_2 -HV 2018
// SHOW: fmul|fdiv|unary.f32\(i32 |fptoui|call.*Store
// RUN: -T cs_6_2 -HV 2017 -spirv
// SHOW: ConvertFToU|Bitcast
// HLSL 2016 multiplies out small powers. Before 2018, a raw buffer converts what it stores.
RWByteAddressBuffer bytes;
float4 x;

[numthreads(1, 1, 1)]
void main() {
  bytes.Store(0, pow(x.x, 3));
  bytes.Store(4, asuint(pow(x.y, -2)));
  bytes.Store(8, asuint(pow(x.z, 7)));
  bytes.Store(12, 11.5);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_2 -HV 2016
// older_versions.hlsl:16:19: warning: 11.5 becomes 11, since 'uint' holds no fraction [-Wliteral-conversion]
//   bytes.Store(12, 11.5);
//                   ^
//   %7 = fmul fast float %4, %4
//   %8 = fmul fast float %4, %7
//   %9 = fptoui float %8 to i32
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 0, i32 undef, i32 %9, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
//   %10 = fmul fast float %5, %5
//   %11 = fdiv fast float 1.000000e+00, %10
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 4, i32 undef, i32 %12, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
//   %13 = call float @dx.op.unary.f32(i32 23, float %6)  ; Log
//   %14 = fmul fast float %13, 7.000000e+00
//   %15 = call float @dx.op.unary.f32(i32 21, float %14)  ; Exp
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 8, i32 undef, i32 %16, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 12, i32 undef, i32 11, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
//
// ==== -T cs_6_2 -HV 2018
//   %7 = call float @dx.op.unary.f32(i32 23, float %4)  ; Log
//   %8 = fmul fast float %7, 3.000000e+00
//   %9 = call float @dx.op.unary.f32(i32 21, float %8)  ; Exp
//   call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %1, i32 0, i32 undef, float %9, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
//   %10 = call float @dx.op.unary.f32(i32 23, float %5)  ; Log
//   %11 = fmul fast float %10, -2.000000e+00
//   %12 = call float @dx.op.unary.f32(i32 21, float %11)  ; Exp
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 4, i32 undef, i32 %13, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
//   %14 = call float @dx.op.unary.f32(i32 23, float %6)  ; Log
//   %15 = fmul fast float %14, 7.000000e+00
//   %16 = call float @dx.op.unary.f32(i32 21, float %15)  ; Exp
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %1, i32 8, i32 undef, i32 %17, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
//   call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %1, i32 12, i32 undef, float 1.150000e+01, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
//
// ==== -T cs_6_2 -HV 2017 -spirv
// older_versions.hlsl:16:19: warning: 11.5 becomes 11, since 'uint' holds no fraction [-Wliteral-conversion]
//   bytes.Store(12, 11.5);
//                   ^
//           %1 = OpConvertFToU %uint %2
//           %3 = OpBitcast %uint %4
//           %5 = OpBitcast %uint %6
