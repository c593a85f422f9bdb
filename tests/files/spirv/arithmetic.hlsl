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

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpDecorate %in_var_COARSE RelaxedPrecision
//                OpDecorate %1 NoContraction
//                OpDecorate %2 NoContraction
//                OpDecorate %3 RelaxedPrecision
//                OpDecorate %4 RelaxedPrecision
//                OpDecorate %5 RelaxedPrecision
//        %main = OpFunction %void None %6
//           %1 = OpFMul %float %7 %7
//           %2 = OpFAdd %float %1 %float_1
//           %8 = OpCompositeConstruct %v4float %9 %2
//          %10 = OpMatrixTimesVector %v3float %11 %8
//          %12 = OpCompositeExtract %float %13 1
//          %14 = OpVectorTimesScalar %v3float %10 %12
//           %3 = OpCompositeExtract %float %15 0
//           %4 = OpCompositeExtract %float %15 1
//           %5 = OpFMul %float %3 %4
//          %16 = OpCompositeConstruct %v4float %14 %5
//          %17 = OpIAdd %uint %18 %19
//          %20 = OpCompositeConstruct %v4float %21 %21 %21 %21
//          %22 = OpFAdd %v4float %16 %20
//                OpFunctionEnd
