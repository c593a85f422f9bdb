// RUN: -T ps_6_0 -Zi -Qembed_debug
// SHOW: ^ *%.*(fmul|fadd)|^!dx.source|^![0-9]+ = (distinct )?!DI(Subprogram|Location)
float square(float x) { return x * x; }

float main(float a : A) : SV_Target {
#line 40 "other.hlsl"
  return square(a) + 1;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %2 = fmul fast float %1, %1, !dbg !30 ; line:3 col:34
//   %3 = fadd fast float %2, 1.000000e+00, !dbg !34 ; line:40 col:20
// !dx.source.contents = !{!10}
// !dx.source.defines = !{!2}
// !dx.source.mainFileName = !{!11}
// !dx.source.args = !{!12}
// !4 = !DISubprogram(scope: !1, name: "main", file: !1, line: 5, type: !5, isLocal: false, isDefinition: true, scopeLine: 5, flags: DIFlagPrototyped, isOptimized: false, function: void ()* @main)
// !7 = !DISubprogram(scope: !1, name: "square", file: !1, line: 3, type: !5, isLocal: false, isDefinition: true, scopeLine: 3, flags: DIFlagPrototyped, isOptimized: false)
// !29 = !DILocation(line: 5, column: 18, scope: !4)
// !30 = !DILocation(line: 3, column: 34, scope: !7, inlinedAt: !31)
// !31 = distinct !DILocation(line: 40, column: 10, scope: !32)
// !34 = !DILocation(line: 40, column: 20, scope: !32)
// !35 = !DILocation(line: 5, column: 7, scope: !4)
