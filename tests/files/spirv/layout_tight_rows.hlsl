// Direct3D packs a member into the last row of a matrix. SPIR-V allows that only after an array, so in such a buffer
// the row-major matrices with short rows are arrays, at the same offsets. Other buffers keep their matrices.
// RUN: -T vs_6_0 -spirv -fvk-use-dx-layout
// SHOW: OpTypeStruct|OpMemberDecorate|ArrayStride
// RUN: -T vs_6_0 -spirv -fvk-use-dx-layout -Od -fspv-target-env=vulkan1.3
// SHOW: OpTypeStruct
// RUN: -T vs_6_0 -spirv -fvk-use-dx-layout -Vd
// SHOW: OpTypeStruct
struct Frame { row_major float2x3 axes; };
cbuffer Nested { Frame frame; float scale; row_major float2x4 whole_rows; };
tbuffer Listed { row_major float2x2 turns[2]; float2 pivot; };
cbuffer Roomy { row_major float2x3 apart; float4 tint; };

float4 main(uint i : INDEX) : SV_Position {
  return float4(mul(mul(turns[i], pivot), frame.axes + apart), scale) + whole_rows[i] + turns[1][i].y;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0 -spirv -fvk-use-dx-layout
//                OpDecorate %_arr_v2float_uint_2 ArrayStride 16
//                OpDecorate %_arr__arr_v2float_uint_2_uint_2 ArrayStride 32
//                OpMemberDecorate %type_Listed 0 Offset 0
//                OpMemberDecorate %type_Listed 1 Offset 56
//                OpMemberDecorate %type_Listed 0 NonWritable
//                OpMemberDecorate %type_Listed 1 NonWritable
//                OpDecorate %_arr_v3float_uint_2 ArrayStride 16
//                OpMemberDecorate %Frame 0 Offset 0
//                OpMemberDecorate %type_Nested 0 Offset 0
//                OpMemberDecorate %type_Nested 1 Offset 28
//                OpMemberDecorate %type_Nested 2 Offset 32
//                OpMemberDecorate %type_Nested 2 MatrixStride 16
//                OpMemberDecorate %type_Nested 2 ColMajor
//                OpMemberDecorate %type_Roomy 0 Offset 0
//                OpMemberDecorate %type_Roomy 0 MatrixStride 16
//                OpMemberDecorate %type_Roomy 0 ColMajor
//                OpMemberDecorate %type_Roomy 1 Offset 32
// %type_Listed = OpTypeStruct %_arr__arr_v2float_uint_2_uint_2 %v2float
//       %Frame = OpTypeStruct %_arr_v3float_uint_2
// %type_Nested = OpTypeStruct %Frame %float %mat2v4float
//  %type_Roomy = OpTypeStruct %mat2v3float %v4float
//
// ==== -T vs_6_0 -spirv -fvk-use-dx-layout -Od -fspv-target-env=vulkan1.3
// %type_Listed = OpTypeStruct %_arr__arr_v2float_uint_2_uint_2 %v2float
//       %Frame = OpTypeStruct %_arr_v3float_uint_2
// %type_Nested = OpTypeStruct %Frame %float %mat2v4float
//  %type_Roomy = OpTypeStruct %mat2v3float %v4float
//
// ==== -T vs_6_0 -spirv -fvk-use-dx-layout -Vd
// %type_Listed = OpTypeStruct %_arr_mat2v2float_uint_2 %v2float
//       %Frame = OpTypeStruct %mat2v3float
// %type_Nested = OpTypeStruct %Frame %float %mat2v4float
//  %type_Roomy = OpTypeStruct %mat2v3float %v4float
