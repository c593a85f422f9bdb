// RUN: -T cs_6_0 -spirv
// SHOW: Offset|Stride|Major|Block|OpVariable
// RUN: -T cs_6_0 -spirv -fvk-use-dx-layout -fspv-target-env=vulkan1.2
// SHOW: Offset|Stride|Block|OpVariable|OpAccessChain
cbuffer Data {
  bool flag;
  row_major float2x3 rows;
  float1x2 spread;
  int2x3 columns;
};
struct Pushed {
  float a;
  [[vk::offset(32)]] float b;
};
[[vk::push_constant]] Pushed pushed;
RWStructuredBuffer<float3> results;

[numthreads(1, 1, 1)]
void main() { results[0] = float3(spread[0], flag ? pushed.b : rows[1][2]) + columns[1]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv
//                OpDecorate %_arr_v2int_uint_3 ArrayStride 16
//                OpMemberDecorate %type_Data 0 Offset 0
//                OpMemberDecorate %type_Data 1 Offset 16
//                OpMemberDecorate %type_Data 1 MatrixStride 16
//                OpMemberDecorate %type_Data 1 ColMajor
//                OpMemberDecorate %type_Data 2 Offset 48
//                OpMemberDecorate %type_Data 3 Offset 64
//                OpDecorate %type_Data Block
//                OpMemberDecorate %type_PushConstant_Pushed 0 Offset 0
//                OpMemberDecorate %type_PushConstant_Pushed 1 Offset 32
//                OpDecorate %type_PushConstant_Pushed Block
//                OpDecorate %_runtimearr_v3float ArrayStride 16
//                OpMemberDecorate %type_RWStructuredBuffer_v3float 0 Offset 0
//                OpDecorate %type_RWStructuredBuffer_v3float BufferBlock
//        %Data = OpVariable %_ptr_Uniform_type_Data Uniform
//      %pushed = OpVariable %_ptr_PushConstant_type_PushConstant_Pushed PushConstant
//     %results = OpVariable %_ptr_Uniform_type_RWStructuredBuffer_v3float Uniform
//
// ==== -T cs_6_0 -spirv -fvk-use-dx-layout -fspv-target-env=vulkan1.2
//                OpDecorate %_arr_float_uint_2 ArrayStride 16
//                OpDecorate %_arr_v2int_uint_3 ArrayStride 16
//                OpMemberDecorate %type_Data 0 Offset 0
//                OpMemberDecorate %type_Data 1 Offset 16
//                OpMemberDecorate %type_Data 1 MatrixStride 16
//                OpMemberDecorate %type_Data 2 Offset 48
//                OpMemberDecorate %type_Data 3 Offset 80
//                OpDecorate %type_Data Block
//                OpMemberDecorate %type_PushConstant_Pushed 0 Offset 0
//                OpMemberDecorate %type_PushConstant_Pushed 1 Offset 32
//                OpDecorate %type_PushConstant_Pushed Block
//                OpDecorate %_runtimearr_v3float ArrayStride 12
//                OpMemberDecorate %type_RWStructuredBuffer_v3float 0 Offset 0
//                OpDecorate %type_RWStructuredBuffer_v3float Block
//        %Data = OpVariable %_ptr_Uniform_type_Data Uniform
//      %pushed = OpVariable %_ptr_PushConstant_type_PushConstant_Pushed PushConstant
//     %results = OpVariable %_ptr_StorageBuffer_type_RWStructuredBuffer_v3float StorageBuffer
//           %1 = OpAccessChain %_ptr_Uniform_float %Data %uint_2 %uint_0
//           %2 = OpAccessChain %_ptr_Uniform_float %Data %uint_2 %uint_1
//           %3 = OpAccessChain %_ptr_Uniform_uint %Data %uint_0
//           %4 = OpAccessChain %_ptr_PushConstant_float %pushed %uint_1
//           %5 = OpAccessChain %_ptr_Uniform_v3float %Data %uint_1 %uint_1
//           %6 = OpAccessChain %_ptr_Uniform_int %Data %uint_3 %uint_0 %uint_1
//           %7 = OpAccessChain %_ptr_Uniform_int %Data %uint_3 %uint_1 %uint_1
//           %8 = OpAccessChain %_ptr_Uniform_int %Data %uint_3 %uint_2 %uint_1
//           %9 = OpAccessChain %_ptr_StorageBuffer_v3float %results %uint_0 %uint_0
