// RUN: -T ps_6_6 -spirv -Zpr
// SHOW: ArrayStride|OpConstant %uint [0-9][0-9]
// RUN: -T ps_6_6 -spirv -Zpc
// SHOW: ArrayStride|OpConstant %uint [0-9][0-9]
// RUN: -T ps_6_6 -spirv -E addressed
// SHOW: OpAccessChain
uint2 main() : SV_Target {
  StructuredBuffer<float3x4> matrices = ResourceDescriptorHeap[0];
  uint2 size;
  matrices.GetDimensions(size.x, size.y);
  return size + matrices[1][1][1];
}

uint64_t address;
int addressed() : SV_Target { return vk::RawBufferLoad<int2x3>(address)[1][2]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6 -spirv -Zpr
//                OpDecorate %_runtimearr_mat3v4float ArrayStride 48
//     %uint_48 = OpConstant %uint 48
//
// ==== -T ps_6_6 -spirv -Zpc
//                OpDecorate %_runtimearr_mat3v4float ArrayStride 64
//     %uint_64 = OpConstant %uint 64
//
// ==== -T ps_6_6 -spirv -E addressed
//           %1 = OpAccessChain %_ptr_Uniform_ulong %_Globals %uint_0
//           %2 = OpAccessChain %_ptr_PhysicalStorageBuffer_v3int %3 %uint_0
//           %4 = OpAccessChain %_ptr_PhysicalStorageBuffer_v3int %3 %uint_1
