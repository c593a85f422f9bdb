// RUN: -T ps_6_0 -spirv
// SHOW: Interlock|OpImage|OpReturn
RasterizerOrderedTexture2D<float> sums;

void main(float4 position : SV_Position) {
  if (position.z > 0.5) return;
  sums[uint2(position.xy)] += 1;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpCapability FragmentShaderPixelInterlockEXT
//                OpExecutionMode %main PixelInterlockOrderedEXT
//                OpBeginInvocationInterlockEXT
//           %1 = OpImageRead %v4float %2 %3
//                OpImageWrite %2 %3 %4
//                OpEndInvocationInterlockEXT
//                OpReturn
