// RUN: -T ps_6_1 -spirv -fvk-use-dx-position-w
// SHOW: OpCapability|OpExecutionMode|OpDecorate|Interpolate|OpFDiv|OpAccessChain|OpKill
// RUN: -T ps_6_1 -spirv -fspv-target-env=vulkan1.3
// SHOW: Demote|OpKill
struct Pixel {
  [[vk::location(0), vk::index(0)]] float4 color : SV_Target0;
  [[vk::location(0), vk::index(1)]] float4 blend : SV_Target1;
  float depth : SV_DepthLessEqual;
  uint coverage : SV_Coverage;
};

Pixel main(float4 position : SV_Position, noperspective float2 uv : UV, nointerpolation float4 corner : CORNER,
           uint material : MATERIAL, bool is_front : SV_IsFrontFace) {
  if (!is_front) discard;
  Pixel pixel = {EvaluateAttributeAtSample(uv.yx, 2).xyxy, GetAttributeAtVertex(corner, 1), position.w, material};
  return pixel;
}
