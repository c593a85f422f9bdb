// RUN: -T ps_6_1
// SHOW: ^; (\w+ +\d+ |SampleFrequency)
struct Input {
  centroid float4 position : SV_Position;
  float inherited : INHERITED;
  linear float own : OWN;
  snorm float normalized : NORMALIZED;
};

float4 main(sample Input input, bool is_front : SV_IsFrontFace, uint flat : FLAT, uint index : SV_SampleIndex,
            uint coverage : SV_Coverage, float3 weights : SV_Barycentrics, out float depth : SV_DepthGreaterEqual,
            out min16int2 second : SV_Target1, out float last[2] : SV_Target4) : SV_Target3 {
  depth = input.own;
  second = (min16int)flat;
  last[0] = last[1] = input.inherited;
  return input.position.y + coverage;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// ; SV_Position              0   xyzw        0      POS   float    y
// ; INHERITED                0   x           1     NONE   float   x
// ; NORMALIZED               0    y          1     NONE unknown
// ; OWN                      0   x           2     NONE   float   x
// ; SV_IsFrontFace           0   x           3    FFACE    uint
// ; FLAT                     0   x           4     NONE    uint   x
// ; SV_SampleIndex           0    N/A  special   SAMPLE    uint     NO
// ; SV_Barycentrics          0    N/A  special  BARYCEN   float     NO
// ; SV_Target                1   xy          1   TARGET   int16   xy
// ; SV_Target                3   xyzw        3   TARGET   float   xyzw
// ; SV_Target                4   x           4   TARGET   float   x
// ; SV_Target                5   x           5   TARGET   float   x
// ; SV_DepthGreaterEqual     0    N/A  special  DEPTHGE   float    YES
// ; SampleFrequency=1
// ; SV_Position              0 noperspective centroid
// ; INHERITED                0                 sample
// ; OWN                      0                 linear
// ; NORMALIZED               0                 sample
// ; SV_IsFrontFace           0        nointerpolation
// ; FLAT                     0        nointerpolation
// ; SV_SampleIndex           0        nointerpolation
// ; SV_Barycentrics          0                 linear
// ; SV_Target                3
// ; SV_DepthGreaterEqual     0
// ; SV_Target                1
// ; SV_Target                5
// ; SV_Target                4
