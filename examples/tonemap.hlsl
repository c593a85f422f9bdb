// A full-screen pass with a root signature.

Texture2D<float3> scene : register(t0);
ByteAddressBuffer exposure : register(t1);

[RootSignature("DescriptorTable(SRV(t0)), SRV(t1)")]
float4 main(float4 pixel : SV_Position) : SV_Target {
  const float3 exposed = scene[uint2(pixel.xy)] * exposure.Load<float>(0);
  const float luminance = dot(exposed, float3(0.2126, 0.7152, 0.0722));
  return float4(pow(exposed / (1 + luminance), 1 / 2.2), 1);
}
