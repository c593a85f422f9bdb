// Resources that cannot affect the output keep their bindings where DXC keeps them.
// RUN: -T ps_6_0 -spirv
// SHOW: OpDecorate .* Binding
Texture2D<float4> base, under_product, overwritten;
StructuredBuffer<uint> cancelled;
cbuffer Constants {
  float3x3 grading;
  uint count;
};

float main(int3 position : POSITION) : SV_Target {
  float4 colour = base.Load(position);
  colour.rgb = under_product.Load(position).rgb;
  if (count > 0) colour.rgb *= 2;
  colour.rgb = mul(grading, colour.rgb);
  colour.r = overwritten.Load(position).r;
  return saturate(colour).a + (cancelled[0] + (count - cancelled[0]));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpDecorate %base Binding 0
//                OpDecorate %under_product Binding 1
//                OpDecorate %Constants Binding 4
//                OpDecorate %cancelled Binding 3
