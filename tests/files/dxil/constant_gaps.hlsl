// As in DXC, minimum precision begins a word in a struct, though it has 16 bits, and groupshared memory takes room.
// RUN: -T ps_6_2 -enable-16bit-types -Wno-conversion
// SHOW: Offset
struct Material {
  min16float roughness, metalness;
  half sheen;
  min16float3 tint;
  min16float1x1 gloss;
};
cbuffer Draw {
  Material material;
  min16float fade, blur;
  groupshared float scratch;
  float exposure;
}

float main() : SV_Target { return material.metalness * exposure; }

// ---- Expected output; `make refresh` rewrites what follows. ----
// ;       float16_t roughness;                          ; Offset:    0
// ;       float16_t metalness;                          ; Offset:    4
// ;       float16_t sheen;                              ; Offset:    6
// ;       float16_t3 tint;                              ; Offset:    8
// ;       column_major float16_t1x1 gloss;              ; Offset:   16
// ;   } material;                                       ; Offset:    0
// ;   float16_t fade;                                   ; Offset:   20
// ;   float16_t blur;                                   ; Offset:   22
// ;   float scratch;                                    ; Offset:   24
// ;   float exposure;                                   ; Offset:   28
