// RUN: -T hs_6_0 -fno-caret-diagnostics -DONE=second -DTWO=first
// RUN: -T hs_6_0 -DONE=First0 -DTWO=SECOND
// SHOW: call.*loadInput
struct Point {
  float a : ONE;
  float b : TWO;
};
struct Original {
  float a : first;
  float b : second;
};
struct Factors {
  float edges[2] : SV_TessFactor;
};

Factors constants(InputPatch<Point, 3> points) { return (Factors)points[2].b; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")]
float main(InputPatch<Original, 3> points) : RESULT { return 0; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T hs_6_0 -fno-caret-diagnostics -DONE=second -DTWO=first
// patch_semantics.hlsl:16:40: error: control points that differ from those of 'main' are not supported
//
// ==== -T hs_6_0 -DONE=First0 -DTWO=SECOND
//   %1 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 2)  ; LoadInput
