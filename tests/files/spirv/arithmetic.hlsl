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
//                OpDecorate %18 NoContraction
//                OpDecorate %20 NoContraction
//                OpDecorate %39 RelaxedPrecision
//                OpDecorate %40 RelaxedPrecision
//                OpDecorate %41 RelaxedPrecision
//        %main = OpFunction %void None %55
//          %18 = OpFMul %float %17 %17
//          %20 = OpFAdd %float %18 %float_1
//          %21 = OpCompositeConstruct %v4float %10 %20
//          %32 = OpMatrixTimesVector %v3float %31 %21
//          %37 = OpCompositeExtract %float %36 1
//          %38 = OpVectorTimesScalar %v3float %32 %37
//          %39 = OpCompositeExtract %float %14 0
//          %40 = OpCompositeExtract %float %14 1
//          %41 = OpFMul %float %39 %40
//          %42 = OpCompositeConstruct %v4float %38 %41
//          %50 = OpIAdd %uint %46 %49
//          %52 = OpCompositeConstruct %v4float %51 %51 %51 %51
//          %53 = OpFAdd %v4float %42 %52
//                OpFunctionEnd
