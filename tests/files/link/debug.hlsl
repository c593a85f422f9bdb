// Libraries with embedded debug info give a shader that has their lines, variables and sources.
// LIBRARY: main -T lib_6_3 -DMAIN -Zi -Od
// LIBRARY: helper -T lib_6_3 -Zi -Od -Qstrip_reflect
// LIBRARY: apart -T lib_6_3 -Zi -Fd apart.pdb
// RUN: -link main helper -T ps_6_0
// SHOW: ^  .*; (Sin|Cos)\b|^!\d+ = !DI(File|LocalVariable)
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
//   %4 = call float @dx.op.unary.f32(i32 13, float %1), !dbg !46 ; line:19 col:24  ; Sin
//   %7 = call float @dx.op.unary.f32(i32 12, float %4), !dbg !49 ; line:14 col:10  ; Cos
// !19 = !DIFile(filename: "debug.hlsl", directory: "")
// !26 = !DILocalVariable(tag: DW_TAG_arg_variable, scope: !21, name: "x", file: !19, line: 12, type: !24, arg: 1)
// !27 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !21, name: "first", file: !19, line: 13, type: !24)
// !33 = !DILocalVariable(tag: DW_TAG_arg_variable, scope: !28, name: "x", file: !19, line: 18, type: !31, arg: 1)
// !34 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !28, name: "height", file: !19, line: 19, type: !31)
//
// ==== -link main apart -T ps_6_0
//   %2 = call float @dx.op.unary.f32(i32 13, float %1), !dbg !38 ; line:1 col:1  ; Sin
//   %3 = call float @dx.op.unary.f32(i32 12, float %2), !dbg !41 ; line:14 col:10  ; Cos
