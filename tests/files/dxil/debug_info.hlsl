// RUN: -T ps_6_0 -Zi -Qembed_debug
// SHOW: ^ *%.*(fmul|fadd)|^!dx.source|^![0-9]+ = (distinct )?!DI(Subprogram|Location)
float square(float x) { return x * x; }

float main(float a : A) : SV_Target {
#line 40 "other.hlsl"
  return square(a) + 1;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef), !dbg !DILocation(line: 5, column: 18, scope: !4)  ; LoadInput
//   %2 = fmul fast float %1, %1, !dbg !DILocation(line: 3, column: 34, scope: !7, inlinedAt: !30)
//   %3 = fadd fast float %2, 1.000000e+00, !dbg !DILocation(line: 40, column: 20, scope: !31, inlinedAt: !33)
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %3), !dbg !DILocation(line: 5, column: 7, scope: !4)  ; StoreOutput
//   ret void, !dbg !DILocation(line: 5, column: 7, scope: !4)
// !dx.source.contents = !{!11}
// !dx.source.defines = !{!2}
// !dx.source.mainFileName = !{!12}
// !dx.source.args = !{!13}
// !4 = !DISubprogram(scope: !1, name: "main", file: !1, line: 5, type: !5, isLocal: false, isDefinition: true, scopeLine: 5, flags: 256, isOptimized: false, function: void ()* @main)
// !7 = !DISubprogram(scope: !1, name: "square", file: !1, line: 3, type: !5, isLocal: false, isDefinition: true, scopeLine: 3, flags: 256, isOptimized: false)
// !8 = !DISubprogram(scope: !1, name: "main", file: !1, line: 5, type: !5, isLocal: false, isDefinition: true, scopeLine: 5, flags: 256, isOptimized: false)
// !11 = !{!"debug_info.hlsl", !"// RUN: -T ps_6_0 -Zi -Qembed_debug\0A// SHOW: fmul|fadd|^!dx.source|DISubprogram|DILocation\0Afloat square(float x) { return x * x; }\0A\0Afloat main(float a : A) : SV_Target {\0A#line 40 \22other.hlsl\22\0A  return square(a) + 1;\0A}\0A"}
// !30 = distinct !DILocation(line: 40, column: 10, scope: !31, inlinedAt: !33)
// !33 = distinct !DILocation(line: 5, column: 7, scope: !4)
