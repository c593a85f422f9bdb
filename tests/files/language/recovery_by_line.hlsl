// RUN: -T ps_6_0

// Each fault is reported once, and the lines behind it are still checked: every `late` is an error of its own.
struct Surface {
  float3 normal;
  float power() { return abs(normal.x; }
  float after_method;
};

float broken_head(float a, ) {
  return a + late1;
}

float unclosed(Surface s) {
  float open = max(1,
  float kept = 1;
  if (kept >) {
    kept = late2;
  } else {
    kept = late3;
  }
  for (int i = 0; i <) {
    kept += i + late4;
    break;
  }
  switch (kept +) {
    case 1: kept = late5;
  }
  return kept + s.after_method;

float4 main() : SV_Target {
  Surface s;
  return unclosed(s) + late6;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// recovery_by_line.hlsl:6:38: error: expected ')'
//   float power() { return abs(normal.x; }
//                                      ^
// recovery_by_line.hlsl:10:28: error: expected a parameter's type and name
// float broken_head(float a, ) {
//                            ^
// recovery_by_line.hlsl:11:14: error: nothing is declared with the name 'late1'
//   return a + late1;
//              ^
// recovery_by_line.hlsl:16:9: error: a type stands where a value is needed; to make a value, add arguments in parentheses
//   float kept = 1;
//         ^
// recovery_by_line.hlsl:17:13: error: a value is missing here
//   if (kept >) {
//             ^
// recovery_by_line.hlsl:18:12: error: nothing is declared with the name 'late2'
//     kept = late2;
//            ^
// recovery_by_line.hlsl:20:12: error: nothing is declared with the name 'late3'
//     kept = late3;
//            ^
// recovery_by_line.hlsl:22:22: error: a value is missing here
//   for (int i = 0; i <) {
//                      ^
// recovery_by_line.hlsl:23:17: error: nothing is declared with the name 'late4'
//     kept += i + late4;
//                 ^
// recovery_by_line.hlsl:26:17: error: a value is missing here
//   switch (kept +) {
//                 ^
// recovery_by_line.hlsl:27:20: error: nothing is declared with the name 'late5'
//     case 1: kept = late5;
//                    ^
// recovery_by_line.hlsl:31:27: error: functions do not nest; define this one at the top level or in a struct
// float4 main() : SV_Target {
//                           ^
// recovery_by_line.hlsl:33:24: error: nothing is declared with the name 'late6'
//   return unclosed(s) + late6;
//                        ^
