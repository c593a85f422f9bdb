// RUN: -T ps_6_0
// SHOW: Offset:
// A resource holds no data, yet DXC's offsets move after an array or struct of them, and after a structured buffer.
struct Images {
  Texture2D image;
};
struct Scene {
  float a;
  Texture2D single;
  float after_single;
  Texture2D several[2];
  float after_array;
  Images images;
  float after_struct;
  StructuredBuffer<float3> lights;
  float after_structured;
};
enum Key : uint64_t { kNone };
struct Keyed {
  float b;
  Key key;
};

cbuffer Frame {
  Scene scene;
  StructuredBuffer<float2> loose;
  float after_loose;
  bool1x1 flags;
  Keyed keyed;
};
float main() : SV_Target { return scene.a; }

// ---- Expected output; `make refresh` rewrites what follows. ----
// ;       float a;                                      ; Offset:    0
// ;       float after_single;                           ; Offset:    4
// ;       float after_array;                            ; Offset:   16
// ;       } images;                                     ; Offset:   32
// ;       float after_struct;                           ; Offset:   32
// ;       float after_structured;                       ; Offset:   48
// ;   } scene;                                          ; Offset:    0
// ;   float after_loose;                                ; Offset:   72
// ;   column_major bool1x1 flags;                       ; Offset:   80
// ;       float b;                                      ; Offset:   96
// ;       uint64_t key;                                 ; Offset:  100
// ;   } keyed;                                          ; Offset:   96
