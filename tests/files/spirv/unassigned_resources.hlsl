// RUN: -T ps_6_0 -spirv
// SHOW: OpUndef|OpSampledImage|OpImage[A-Z]|Binding
// RUN: -T ps_6_0 -spirv -DBUFFER -fno-caret-diagnostics
// A material may leave out a texture that a flag then keeps it from using.
struct Material {
  Texture2D<float> detail;
  SamplerState state;
  StructuredBuffer<float> table;
};
bool has_detail;

float main(float2 uv : UV) : SV_Target {
  Material material;
  if (!has_detail) return 0;
#ifdef BUFFER
  return material.table[0];
#else
  return material.detail.Sample(material.state, uv) + material.detail[uv];
#endif
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv
//                OpDecorate %_Globals Binding 0
//           %1 = OpUndef %type_image
//           %2 = OpUndef %type_sampler
//           %3 = OpUndef %float
//           %4 = OpSampledImage %type_sampled_image %1 %2
//           %5 = OpImageSampleImplicitLod %v4float %4 %6
//           %7 = OpImageFetch %v4float %1 %8 Lod %uint_0
//
// ==== -T ps_6_0 -spirv -DBUFFER -fno-caret-diagnostics
// unassigned_resources.hlsl:16:24: error: cannot tell which resource this is: it is used before it is assigned
