// `#line` does not count, since a debugger shows the embedded file.
// RUN: -T ps_6_0 -Zi -Qembed_debug
// SHOW: ^ *%.*(fmul|fadd)|^!dx.source|^![0-9]+ = (distinct )?!DI(Subprogram|Location)
float square(float x) { return x * x; }

float main(float a : A) : SV_Target {
#line 40 "other.hlsl"
  return square(a) + 1;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %2 = fmul fast float %1, %1, !dbg !39 ; line:4 col:34
//   %3 = fadd fast float %2, 1.000000e+00, !dbg !40 ; line:8 col:20
// !dx.source.contents = !{!32}
// !dx.source.defines = !{!7}
// !dx.source.mainFileName = !{!33}
// !dx.source.args = !{!34}
// !20 = !DISubprogram(scope: !18, name: "main", file: !18, line: 6, type: !21, isLocal: false, isDefinition: true, scopeLine: 6, flags: DIFlagPrototyped, isOptimized: true, function: void ()* @main, variables: !24)
// !26 = !DISubprogram(scope: !18, name: "square", file: !18, line: 4, type: !27, isLocal: false, isDefinition: true, scopeLine: 4, flags: DIFlagPrototyped, isOptimized: true, variables: !28)
// !35 = !DILocation(line: 6, column: 18, scope: !20)
// !37 = !DILocation(line: 4, column: 20, scope: !26, inlinedAt: !38)
// !38 = distinct !DILocation(line: 8, column: 10, scope: !20)
// !39 = !DILocation(line: 4, column: 34, scope: !26, inlinedAt: !38)
// !40 = !DILocation(line: 8, column: 20, scope: !20)
// !41 = !DILocation(line: 6, column: 7, scope: !20)
