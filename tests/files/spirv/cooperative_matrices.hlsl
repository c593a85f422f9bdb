// <vk/khr/cooperative_matrix.h>
// RUN: -T cs_6_2 -spirv -fspv-target-env=vulkan1.3 -enable-16bit-types
// SHOW: OpCapability|OpExtension|OpMemoryModel|Cooperative|Convert|OpFNegate|OpFAdd|OpMatrixTimesScalar|!
// RUN: -T cs_6_2 -spirv -fspv-target-env=vulkan1.3 -enable-16bit-types -fspv-debug=vulkan-with-source
// SHOW: ^ *OpMemoryModel
#include <vk/khr/cooperative_matrix.h>

using Left = vk::khr::CooperativeMatrixA<half, vk::ScopeSubgroup, 16, 8>;
using Right = vk::khr::CooperativeMatrixB<half, vk::ScopeSubgroup, 8, 16>;
using Sum = vk::khr::CooperativeMatrixAccumulator<half, vk::ScopeSubgroup, 16, 16>;
static const vk::CooperativeMatrixLayout kByRows = vk::CooperativeMatrixLayoutRowMajorKHR;

StructuredBuffer<half> weights;
globallycoherent RWStructuredBuffer<float> results;
groupshared half tile[128];

[numthreads(32, 1, 1)]
void main(uint group : SV_GroupID) {
  Right right = Right::Load<vk::CooperativeMatrixLayoutColumnMajorKHR>(vk::GetGroupSharedAddress(tile[0]), 8);
  Sum sum = Sum::Splat(0.0h);
  for (uint step = 0; step < group; ++step)
    sum = vk::khr::cooperativeMatrixMultiplyAdd(Left::Load<kByRows>(weights, 128 * step, 8), right, sum);
  sum.Set(sum.Get(0), Sum::GetLength() - 1);
  (sum.negate() + sum * 2.0h).cast<float>().CoherentStore<kByRows>(results, 0, 16);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_2 -spirv -fspv-target-env=vulkan1.3 -enable-16bit-types
//                OpCapability !6022
//                OpCapability VulkanMemoryModel
//                OpCapability Shader
//                OpCapability Float16
//                OpCapability StorageBuffer16BitAccess
//                OpExtension "SPV_KHR_cooperative_matrix"
//                OpMemoryModel Logical Vulkan
//                !463208 !23 !9 !21 !19 !22 !18
//                !463208 !26 !9 !21 !22 !22 !20
//                !463208 !43 !9 !21 !22 !19 !14
//                !463208 !64 !63 !21 !22 !22 !20
//                !528745 !23 !24 !17 !18 !19 !48 !20
//                !463209 !43 !44 !42 !14 !19 !0
//                !463211 !26 !45 !44 !24 !31 !0
//                !266604 !3 !53 !26
//           %1 = OpFNegate %2 %3
//           %4 = OpMatrixTimesScalar %2 %3 %half_2
//           %5 = OpFAdd %2 %1 %4
//           %6 = OpFConvert %7 %5
//                !463210 !72 !65 !14 !22 !40 !73
//
// ==== -T cs_6_2 -spirv -fspv-target-env=vulkan1.3 -enable-16bit-types -fspv-debug=vulkan-with-source
//                OpMemoryModel Logical Vulkan
