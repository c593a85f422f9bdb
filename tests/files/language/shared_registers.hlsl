// RUN: -T ps_6_0
// SHOW: ^; (image|state) 
// A texture and a sampler may each be written with the other's letter, as in Direct3D 9.
Texture2D image : register(s2);
SamplerState state : register(t3, space1);

float4 main(float2 uv : UV) : SV_Target { return image.Sample(state, uv); }

// ---- Expected output; `make refresh` rewrites what follows. ----
// ; state                             sampler      NA          NA      S0      s3,space1     1
// ; image                             texture     f32          2d      T0             t2     1
