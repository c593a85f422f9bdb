// RUN: -T ps_6_0 -spirv
// SHOW: Precision|Contraction|OpF|Times|OpIAdd|OpBitcast|OpCompositeConstruct|OpCompositeExtract
float4x3 transform;
uint count;
int bias;

float4 main(float3 direction : DIRECTION, min16float2 coarse : COARSE, float scale : SCALE) : SV_Target {
  precise float exact = scale * scale + 1;
  const float3 turned = mul(float4(direction, exact), transform) * transform[2][1];
  return float4(turned, coarse.x * coarse.y) + (count + bias);
}
