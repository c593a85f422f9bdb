// RUN: -T cs_6_0
// SHOW: Offset:|Size:|^; [\w$.]+ +(cbuffer|texture|UAV) 
// RUN: -T cs_6_0 -auto-binding-space 3
// SHOW: ^; [\w$.]+ +(cbuffer|texture|UAV) 
// RUN: -T cs_6_0 -DROOT -fno-caret-diagnostics
struct Material {
  Buffer<float> albedo, roughness;
};
struct Light {
  float3 direction;
  row_major float2x3 basis;
  double power;
};

Material material : register(t4);
Buffer<float> unused : register(t0);
Buffer<float> pair[2];
cbuffer Scene {
  float late;
  float2 placed : packoffset(c2.y);
};
float scale;
RWStructuredBuffer<Light> lights : register(space1);

#ifdef ROOT
[RootSignature("CBV(b0), CBV(b1), SRV(t5), DescriptorTable(SRV(t0)), UAV(u0, space=1)")]
#endif
[numthreads(1, 1, 1)]
void main() { lights[0].direction = material.roughness[0] + pair[1][0] + late * scale; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0
// ;   } material;                                       ; Offset:   64
// ;   float scale;                                      ; Offset:   64
// ; }                                                   ; Size:     80
// ;   float late;                                       ; Offset:   44
// ;   float2 placed;                                    ; Offset:   36
// ; }                                                   ; Size:     48
// ;       float3 direction;                             ; Offset:    0
// ;       row_major float2x3 basis;                     ; Offset:   12
// ;       double power;                                 ; Offset:   40
// ;   } $Element;                                       ; Offset:    0
// ; }                                                   ; Size:     48
// ; $Globals                          cbuffer      NA          NA     CB0            cb0     1
// ; Scene                             cbuffer      NA          NA     CB1            cb1     1
// ; pair                              texture     f32         buf      T0             t0     2
// ; material.roughness                texture     f32         buf      T1             t5     1
// ; lights                                UAV  struct         r/w      U0      u0,space1     1
//
// ==== -T cs_6_0 -auto-binding-space 3
// ; $Globals                          cbuffer      NA          NA     CB0            cb0     1
// ; Scene                             cbuffer      NA          NA     CB1     cb0,space3     1
// ; pair                              texture     f32         buf      T0      t0,space3     2
// ; material.roughness                texture     f32         buf      T1             t5     1
// ; lights                                UAV  struct         r/w      U0      u0,space1     1
//
// ==== -T cs_6_0 -DROOT -fno-caret-diagnostics
// bindings.hlsl:26:2: error: the root signature does not bind all of 'pair' (t0, space 0) for the compute shader
// bindings.hlsl:17:15: note: 'pair' is declared here
// bindings.hlsl:26:2: error: 'material.roughness' needs a descriptor table: a root descriptor holds only a raw or structured buffer without a counter
// bindings.hlsl:15:10: note: 'material.roughness' is declared here
