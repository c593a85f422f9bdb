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

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_1 -spirv -fvk-use-dx-position-w
//                OpCapability Shader
//                OpCapability FragmentBarycentricKHR
//                OpCapability InterpolationFunction
//                OpExecutionMode %main OriginUpperLeft
//                OpExecutionMode %main DepthReplacing
//                OpExecutionMode %main DepthLess
//                OpDecorate %out_var_SV_Target0 Location 0
//                OpDecorate %out_var_SV_Target0 Index 0
//                OpDecorate %out_var_SV_Target1 Location 0
//                OpDecorate %out_var_SV_Target1 Index 1
//                OpDecorate %gl_FragDepth BuiltIn FragDepth
//                OpDecorate %gl_SampleMask BuiltIn SampleMask
//                OpDecorate %gl_FragCoord BuiltIn FragCoord
//                OpDecorate %in_var_UV Location 0
//                OpDecorate %in_var_UV NoPerspective
//                OpDecorate %in_var_CORNER Location 1
//                OpDecorate %in_var_CORNER PerVertexKHR
//                OpDecorate %in_var_CORNER Flat
//                OpDecorate %in_var_MATERIAL Location 2
//                OpDecorate %in_var_MATERIAL Flat
//                OpDecorate %gl_FrontFacing BuiltIn FrontFacing
//           %1 = OpFDiv %float %float_1 %2
//           %3 = OpAccessChain %_ptr_Input_v4float %in_var_CORNER %uint_0
//                OpKill
//           %4 = OpExtInst %v2float %GLSL_std_450 InterpolateAtSample %in_var_UV %uint_2
//           %5 = OpAccessChain %_ptr_Input_v4float %in_var_CORNER %uint_1
//           %6 = OpAccessChain %_ptr_Output_uint %gl_SampleMask %uint_0
//
// ==== -T ps_6_1 -spirv -fspv-target-env=vulkan1.3
//                OpCapability DemoteToHelperInvocation
//                OpDemoteToHelperInvocation
