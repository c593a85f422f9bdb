// Libraries with embedded debug info give a shader that has their lines and sources.
// LIBRARY: main -T lib_6_3 -DMAIN -Zi -Od
// LIBRARY: helper -T lib_6_3 -Zi -Od -Qstrip_reflect
// LIBRARY: apart -T lib_6_3 -Zi -Fd apart.pdb
// RUN: -link main helper -T ps_6_0
// SHOW: ^  .*; (Sin|Cos)\b|^!\d+ = !DIFile
// RUN: -link main apart -T ps_6_0
// SHOW: ^  .*; (Sin|Cos)\b

#ifdef MAIN
float wave(float x);
[shader("pixel")] float main(float x : X) : SV_Target {
  const float first = wave(x);
  return cos(first);
}
#else
#line 100 "generated.hlsl"
export float wave(float x) {
  const float height = sin(x);
  return height;
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -link main helper -T ps_6_0
//   %2 = call float @dx.op.unary.f32(i32 13, float %1), !dbg !32 ; line:101 col:24  ; Sin
//   %3 = call float @dx.op.unary.f32(i32 12, float %2), !dbg !34 ; line:14 col:10  ; Cos
// !1 = !DIFile(filename: "debug.hlsl", directory: "")
// !8 = !DIFile(filename: "generated.hlsl", directory: "")
//
// ==== -link main apart -T ps_6_0
//   %2 = call float @dx.op.unary.f32(i32 13, float %1), !dbg !31 ; line:1 col:1  ; Sin
//   %3 = call float @dx.op.unary.f32(i32 12, float %2), !dbg !33 ; line:14 col:10  ; Cos
