// RUN: -T ps_6_0
// SHOW: Offset:|^; .* (CB|T)[0-9]+ +(cb|t)[0-9]
// Reflection keeps the namespaces of constants, and drops those of resources.
struct Pass {
  float scale;
};
namespace fog {
float density;
ConstantBuffer<Pass> pass_data;
Buffer<float> noise;
cbuffer Frame { float time; };
}
cbuffer View {
  namespace camera { float zoom; }
};
float main() : SV_Target { return fog::density + fog::pass_data.scale + fog::noise[0] + time + camera::zoom; }

// ---- Expected output; `make refresh` rewrites what follows. ----
// ;   float fog::density;                               ; Offset:    0
// ;       float scale;                                  ; Offset:    0
// ;   } pass_data;                                      ; Offset:    0
// ;   float time;                                       ; Offset:    0
// ;   float camera::zoom;                               ; Offset:    0
// ; $Globals                          cbuffer      NA          NA     CB0            cb0     1
// ; pass_data                         cbuffer      NA          NA     CB1            cb1     1
// ; Frame                             cbuffer      NA          NA     CB2            cb2     1
// ; View                              cbuffer      NA          NA     CB3            cb3     1
// ; noise                             texture     f32         buf      T0             t0     1
