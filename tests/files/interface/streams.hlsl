// RUN: -T gs_6_0
// SHOW: ^; (\S+ +\d+ [xyzwN/A ]{6} +\w+ |  output|Inputs)
struct Corner {
  float2 place : PLACE;
};
struct Extra {
  float size : PLACE;
  uint id : SV_PrimitiveID;
};

[maxvertexcount(2)]
void main(line Corner corners[2], uint id : SV_PrimitiveID, inout PointStream<Corner> first,
          inout PointStream<Extra> second) {
  first.Append(corners[1]);
  Extra extra = {corners[0].place.y, id};
  second.Append(extra);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// ; PLACE                    0   xy          0     NONE   float   xy
// ; SV_PrimitiveID           0    N/A  special   PRIMID    uint     NO
// ; m0:PLACE                 0   xy          0     NONE   float   xy
// ; m1:PLACE                 0   x           0     NONE   float   x
// ; m1:SV_PrimitiveID        0   x           1   PRIMID    uint   x
// ; Inputs contributing to computation of Outputs:
// ;   output 0 depends on inputs: { 0 }
// ;   output 1 depends on inputs: { 1 }
// ; Inputs contributing to computation of Outputs for Stream 1:
// ;   output 0 depends on inputs: { 1 }
