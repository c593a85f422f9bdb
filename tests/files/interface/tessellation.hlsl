// RUN: -T hs_6_1 -E hull
// SHOW: ^; (\w+ +\d+ [xyzw ]{6} +\d+ |  output|\w+ (contributing|dependent))
// RUN: -T ds_6_1 -E domain
// SHOW: ^; (  output|\w+ contributing)
struct Point {
  float2 place : PLACE;
};
struct Patch {
  float lengths[2] : SV_TessFactor;
  float2 within[2] : WITHIN;
  float beyond[3] : BEYOND;
};

Patch constants(OutputPatch<Point, 2> points, uint view : SV_ViewID) {
  Patch patch = (Patch)1;
  patch.lengths[0] = points[0].place.x;
  patch.beyond[2] = view;
  return patch;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("constants")]
Point hull(InputPatch<Point, 2> points, uint i : SV_OutputControlPointID) {
  Point swapped = {points[i].place.yx};
  return swapped;
}

[domain("isoline")]
float domain(Patch patch, OutputPatch<Point, 2> points) : RESULT { return patch.within[1].y * points[1].place.y; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T hs_6_1 -E hull
// ; PLACE                    0   xy          0     NONE   float   xy
// ; PLACE                    0   xy          0     NONE   float   xy
// ; SV_TessFactor            0      w        0  LINEDEN   float      w
// ; WITHIN                   0   xy          0     NONE   float   xy
// ; SV_TessFactor            1      w        1  LINEDET   float      w
// ; WITHIN                   1   xy          1     NONE   float   xy
// ; BEYOND                   0   x           2     NONE   float   x
// ; BEYOND                   1   x           3     NONE   float   x
// ; BEYOND                   2   x           4     NONE   float   x
// ; Outputs dependent on ViewId: {  }
// ; Inputs contributing to computation of Outputs:
// ;   output 0 depends on inputs: { 1 }
// ;   output 1 depends on inputs: { 0 }
// ; PCOutputs dependent on ViewId: { 16 }
// ; Inputs contributing to computation of PCOutputs:
// ;   output 3 depends on inputs: { 1 }
//
// ==== -T ds_6_1 -E domain
// ; Inputs contributing to computation of Outputs:
// ;   output 0 depends on inputs: { 1 }
// ; PCInputs contributing to computation of Outputs:
// ;   output 0 depends on inputs: { 5 }
