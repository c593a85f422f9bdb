// Operands that SPIR-V wants constant. An offset that was never initialised is zero.
// RUN: -T ps_6_0 -spirv
// SHOW: OpImage|OpConstantComposite %v2int|OpReadClock
// RUN: -T ps_6_0 -spirv -Od
// SHOW: OpUndef|OpReadClock
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DSCOPE=level
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DSCOPE=vk::WorkgroupScope
#ifndef SCOPE
#define SCOPE vk::SubgroupScope
#endif
Texture2D image;
SamplerState nearest;

float4 main(float2 uv : UV, uint level : LEVEL) : SV_Target {
  int2 unset, half_set;
  half_set.y = 3;
  return image.Load(level, unset) + image.SampleLevel(nearest, uv, 0, half_set) +
         image.GatherRed(nearest, uv, unset, half_set, 1, 2) + vk::ReadClock(SCOPE);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv
//           %1 = OpConstantComposite %v2int %int_0 %int_3
//           %2 = OpConstantComposite %v2int %int_0 %int_0
//           %3 = OpConstantComposite %v2int %int_1 %int_1
//           %4 = OpConstantComposite %v2int %int_2 %int_2
//           %5 = OpImageFetch %v4float %6 %7 Lod %8
//           %9 = OpImageSampleExplicitLod %v4float %10 %11 Lod|ConstOffset %float_0 %1
//          %12 = OpImageGather %v4float %13 %11 %uint_0 ConstOffsets %14
//          %15 = OpReadClockKHR %ulong %uint_3
//
// ==== -T ps_6_0 -spirv -Od
//           %1 = OpReadClockKHR %ulong %uint_3
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DSCOPE=level
// constant_operands.hlsl:18:68: error: a clock's scope must be the constant vk::DeviceScope or vk::SubgroupScope
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DSCOPE=vk::WorkgroupScope
// constant_operands.hlsl:18:68: error: a clock's scope must be the constant vk::DeviceScope or vk::SubgroupScope
