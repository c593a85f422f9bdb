// RUN: -T hs_6_0 -spirv
struct Point {
  float height : HEIGHT;
};
struct Patch {
  float edges[2] : SV_TessFactor;
  float first : FIRST;
};

Patch per_patch(const OutputPatch<Point, 2> points) {
  Patch patch = {1, 2, points[0].height};
  return patch;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc("per_patch")]
Point main(InputPatch<Point, 2> points, uint id : SV_OutputControlPointID) { return points[1 - id]; }
