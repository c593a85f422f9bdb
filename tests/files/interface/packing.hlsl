// RUN: -T vs_6_0
// SHOW: ^; \w+ +\d+ [xyzw ]{6} +\d+ 
// RUN: -T vs_6_0 -pack-optimized
// SHOW: ^; \w+ +\d+ [xyzw ]{6} +\d+ 
// RUN: -T vs_6_2 -enable-16bit-types
// SHOW: ^; (SMALL|UV) +\d+ [xyzw ]{6} +\d+ 
struct Pair {
  float first;
  float2 rest[2];
};
struct Vertex {
  float2 uv : UV;
  uint id : ID;
  float clip : SV_ClipDistance0;
  Pair pairs[2] : DATA1;
  half small : SMALL;
  uint layer : SV_RenderTargetArrayIndex;
  float3x2 by_columns : BASIS;
  float2 cull : sv_culldistance;
  noperspective float depth : DEPTH;
  float4 position : SV_POSITION;
};

Vertex main(float2 a : A, row_major float2x3 b : B, float position : SV_Position) { return (Vertex)a.x; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0
// ; A                        0   xy          0     NONE   float   x
// ; B                        0   xyz         1     NONE   float
// ; B                        1   xyz         2     NONE   float
// ; SV_Position              0   x           3     NONE   float
// ; UV                       0   xy          0     NONE   float   xy
// ; SMALL                    0     z         0     NONE   float     z
// ; ID                       0   x           1     NONE    uint   x
// ; SV_RenderTargetArrayIndex     0    y          1  RTINDEX    uint    y
// ; SV_ClipDistance          0   x           2  CLIPDST   float   x
// ; SV_CullDistance          0    yz         2  CULLDST   float    yz
// ; DATA                     1   x           3     NONE   float   x
// ; DATA                     2    yz         3     NONE   float    yz
// ; DATA                     4   x           4     NONE   float   x
// ; DATA                     3    yz         4     NONE   float    yz
// ; DATA                     5    yz         5     NONE   float    yz
// ; DATA                     6    yz         6     NONE   float    yz
// ; BASIS                    0   xyz         7     NONE   float   xyz
// ; BASIS                    1   xyz         8     NONE   float   xyz
// ; DEPTH                    0   x           9     NONE   float   x
// ; SV_Position              0   xyzw       10      POS   float   xyzw
//
// ==== -T vs_6_0 -pack-optimized
// ; A                        0   xy          0     NONE   float   x
// ; B                        0   xyz         1     NONE   float
// ; B                        1   xyz         2     NONE   float
// ; SV_Position              0   x           3     NONE   float
// ; SV_Position              0   xyzw        0      POS   float   xyzw
// ; ID                       0   x           1     NONE    uint   x
// ; SV_RenderTargetArrayIndex     0    y          1  RTINDEX    uint    y
// ; DATA                     1     z         2     NONE   float     z
// ; DATA                     2   xy          2     NONE   float   xy
// ; SMALL                    0      w        2     NONE   float      w
// ; DATA                     4     z         3     NONE   float     z
// ; DATA                     3   xy          3     NONE   float   xy
// ; UV                       0     zw        4     NONE   float     zw
// ; DATA                     5   xy          4     NONE   float   xy
// ; DATA                     6   xy          5     NONE   float   xy
// ; BASIS                    0   xyz         6     NONE   float   xyz
// ; BASIS                    1   xyz         7     NONE   float   xyz
// ; DEPTH                    0   x           8     NONE   float   x
// ; SV_ClipDistance          0     z         9  CLIPDST   float     z
// ; SV_CullDistance          0   xy          9  CULLDST   float   xy
//
// ==== -T vs_6_2 -enable-16bit-types
// ; UV                       0   xy          0     NONE   float   xy
// ; SMALL                    0   x           7     NONE    fp16   x
