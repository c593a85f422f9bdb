// RUN: -T ps_6_0 -Gec -HV 2016 -fno-caret-diagnostics
// SHOW: warning|^; \w+ +\d+ [xyzwN/A ]{6} +\w+ 
float4 main(float4 position : VPOS, float4 tint : COLOR, out float depth : DEPTH) : COLOR1 {
  depth = position.z;
  return tint;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// legacy_semantics.hlsl:3:85: warning: Direct3D 9's semantic 'COLOR' is read as 'SV_Target' [-Wdx9-deprecation]
// legacy_semantics.hlsl:3:31: warning: Direct3D 9's semantic 'VPOS' is read as 'SV_Position' [-Wdx9-deprecation]
// legacy_semantics.hlsl:3:76: warning: Direct3D 9's semantic 'DEPTH' is read as 'SV_Depth' [-Wdx9-deprecation]
// ; SV_Position              0   xyzw        0      POS   float     z
// ; COLOR                    0   xyzw        1     NONE   float   xyzw
// ; SV_Target                1   xyzw        1   TARGET   float   xyzw
// ; SV_Depth                 0    N/A  special    DEPTH   float    YES
