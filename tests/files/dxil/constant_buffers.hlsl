// RUN: -T vs_6_2 -enable-16bit-types
// SHOW: cbufferLoadLegacy.*\(i32 59|extractvalue| = (add|mul|shl|select|icmp)
struct Light {
  float3 position;
  bool is_on;
  row_major float2x2 turn;
};
cbuffer Scene {
  uint index;
  half near;
  double far;
  Light lights[4];
  float2x3 columns;
};

float main() : A {
  return lights[index].turn[1].y + lights[1].is_on + near + (float)far + columns[index][2];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %2 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 0)  ; CBufferLoadLegacy
//   %3 = extractvalue %dx.types.CBufRet.i32 %2, 0
//   %4 = mul i32 %3, 3
//   %5 = add i32 %4, 3
//   %6 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %1, i32 %5)  ; CBufferLoadLegacy
//   %7 = extractvalue %dx.types.CBufRet.f32 %6, 1
//   %8 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 4)  ; CBufferLoadLegacy
//   %9 = extractvalue %dx.types.CBufRet.i32 %8, 3
//   %10 = icmp ne i32 %9, 0
//   %13 = call %dx.types.CBufRet.f16.8 @dx.op.cbufferLoadLegacy.f16(i32 59, %dx.types.Handle %1, i32 0)  ; CBufferLoadLegacy
//   %14 = extractvalue %dx.types.CBufRet.f16.8 %13, 2
//   %17 = call %dx.types.CBufRet.f64 @dx.op.cbufferLoadLegacy.f64(i32 59, %dx.types.Handle %1, i32 0)  ; CBufferLoadLegacy
//   %18 = extractvalue %dx.types.CBufRet.f64 %17, 1
//   %21 = icmp eq i32 %3, 1
//   %22 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %1, i32 15)  ; CBufferLoadLegacy
//   %23 = extractvalue %dx.types.CBufRet.f32 %22, 0
//   %24 = extractvalue %dx.types.CBufRet.f32 %22, 1
//   %25 = select i1 %21, float %24, float %23
