// A tessellation factor that the source never sets is zero, since the validator wants each one written.
// RUN: -T hs_6_0
// SHOW: call.*storePatchConstant
struct Point {
  float4 place : PLACE;
};
struct Constants {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
  float spare : SPARE;
};

Constants constants() {
  Constants result;
  result.edges[0] = result.edges[2] = 4;
  return result;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
Point main(InputPatch<Point, 3> points, uint i : SV_OutputControlPointID) { return points[i]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//   call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float 4.000000e+00)  ; StorePatchConstant
//   call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float 0.000000e+00)  ; StorePatchConstant
//   call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 2, i8 0, float 4.000000e+00)  ; StorePatchConstant
//   call void @dx.op.storePatchConstant.f32(i32 106, i32 1, i32 0, i8 0, float 0.000000e+00)  ; StorePatchConstant
