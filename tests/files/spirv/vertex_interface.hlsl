// RUN: -T vs_6_1 -spirv -fvk-invert-y -fvk-support-nonzero-base-instance
// RUN: -T vs_6_1 -spirv -fvk-stage-io-order=alpha
// SHOW: Location
// RUN: -T vs_6_1 -spirv -pack-optimized
// SHOW: out_var.* (Location|Component)
struct Vertex {
  float4 position : SV_Position;
  float2 far : SV_ClipDistance1;
  float near : SV_ClipDistance0;
  float2x2 turn : TURN;
  centroid float2 uv : COORDINATES;
  bool is_first : FIRST;
};

Vertex main(float unused : UNUSED, float4 position : POSITION, uint instance : SV_InstanceID) {
  Vertex vertex = {position, position.xy, 1, (float2x2)0, position.zw, instance == 0};
  return vertex;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_1 -spirv -fvk-invert-y -fvk-support-nonzero-base-instance
// ; SPIR-V
// ; Version: 1.0
// ; Bound: 52
//                OpCapability Shader
//                OpCapability ClipDistance
//                OpCapability DrawParameters
//                OpExtension "SPV_KHR_shader_draw_parameters"
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint Vertex %main "main" %gl_Position %gl_ClipDistance %out_var_TURN %out_var_COORDINATES %out_var_FIRST %in_var_POSITION %gl_InstanceIndex %gl_BaseInstance
//                OpSource HLSL 610
//                OpName %out_var_TURN "out.var.TURN"
//                OpName %out_var_COORDINATES "out.var.COORDINATES"
//                OpName %out_var_FIRST "out.var.FIRST"
//                OpName %in_var_POSITION "in.var.POSITION"
//                OpName %main "main"
//                OpDecorate %gl_Position BuiltIn Position
//                OpDecorate %gl_ClipDistance BuiltIn ClipDistance
//                OpDecorate %out_var_TURN Location 0
//                OpDecorate %out_var_COORDINATES Location 2
//                OpDecorate %out_var_COORDINATES Centroid
//                OpDecorate %out_var_FIRST Location 3
//                OpDecorate %out_var_FIRST Flat
//                OpDecorate %in_var_POSITION Location 1
//                OpDecorate %gl_InstanceIndex BuiltIn InstanceIndex
//                OpDecorate %gl_BaseInstance BuiltIn BaseInstance
//       %float = OpTypeFloat 32
//     %v4float = OpTypeVector %float 4
// %_ptr_Output_v4float = OpTypePointer Output %v4float
// %gl_Position = OpVariable %_ptr_Output_v4float Output
//        %uint = OpTypeInt 32 0
//      %uint_3 = OpConstant %uint 3
// %_arr_float_uint_3 = OpTypeArray %float %uint_3
// %_ptr_Output__arr_float_uint_3 = OpTypePointer Output %_arr_float_uint_3
// %gl_ClipDistance = OpVariable %_ptr_Output__arr_float_uint_3 Output
//     %v2float = OpTypeVector %float 2
// %mat2v2float = OpTypeMatrix %v2float 2
// %_ptr_Output_mat2v2float = OpTypePointer Output %mat2v2float
// %out_var_TURN = OpVariable %_ptr_Output_mat2v2float Output
// %_ptr_Output_v2float = OpTypePointer Output %v2float
// %out_var_COORDINATES = OpVariable %_ptr_Output_v2float Output
// %_ptr_Output_uint = OpTypePointer Output %uint
// %out_var_FIRST = OpVariable %_ptr_Output_uint Output
// %_ptr_Input_v4float = OpTypePointer Input %v4float
// %in_var_POSITION = OpVariable %_ptr_Input_v4float Input
// %_ptr_Input_uint = OpTypePointer Input %uint
// %gl_InstanceIndex = OpVariable %_ptr_Input_uint Input
// %gl_BaseInstance = OpVariable %_ptr_Input_uint Input
//      %uint_0 = OpConstant %uint 0
//        %bool = OpTypeBool
//     %float_1 = OpConstant %float 1
//    %float_n1 = OpConstant %float -1
//           %1 = OpConstantComposite %v4float %float_1 %float_n1 %float_1 %float_1
//      %uint_1 = OpConstant %uint 1
// %_ptr_Output_float = OpTypePointer Output %float
//      %uint_2 = OpConstant %uint 2
//     %float_0 = OpConstant %float 0
//           %2 = OpConstantComposite %v2float %float_0 %float_0
//           %3 = OpConstantComposite %mat2v2float %2 %2
//        %void = OpTypeVoid
//           %4 = OpTypeFunction %void
//        %main = OpFunction %void None %4
//           %5 = OpLabel
//           %6 = OpLoad %v4float %in_var_POSITION
//           %7 = OpLoad %uint %gl_InstanceIndex
//           %8 = OpLoad %uint %gl_BaseInstance
//           %9 = OpISub %uint %7 %8
//          %10 = OpVectorShuffle %v2float %6 %6 0 1
//          %11 = OpVectorShuffle %v2float %6 %6 2 3
//          %12 = OpIEqual %bool %9 %uint_0
//          %13 = OpFMul %v4float %6 %1
//                OpStore %gl_Position %13
//          %14 = OpCompositeExtract %float %10 0
//          %15 = OpAccessChain %_ptr_Output_float %gl_ClipDistance %uint_1
//                OpStore %15 %14
//          %16 = OpCompositeExtract %float %10 1
//          %17 = OpAccessChain %_ptr_Output_float %gl_ClipDistance %uint_2
//                OpStore %17 %16
//          %18 = OpAccessChain %_ptr_Output_float %gl_ClipDistance %uint_0
//                OpStore %18 %float_1
//                OpStore %out_var_TURN %3
//                OpStore %out_var_COORDINATES %11
//          %19 = OpSelect %uint %12 %uint_1 %uint_0
//                OpStore %out_var_FIRST %19
//                OpReturn
//                OpFunctionEnd
//
// ==== -T vs_6_1 -spirv -fvk-stage-io-order=alpha
//                OpDecorate %out_var_TURN Location 2
//                OpDecorate %out_var_COORDINATES Location 0
//                OpDecorate %out_var_FIRST Location 1
//                OpDecorate %in_var_POSITION Location 0
//
// ==== -T vs_6_1 -spirv -pack-optimized
//                OpDecorate %out_var_TURN Location 0
//                OpDecorate %out_var_TURN Component 0
//                OpDecorate %out_var_TURN_15 Location 1
//                OpDecorate %out_var_TURN_15 Component 0
//                OpDecorate %out_var_COORDINATES Location 0
//                OpDecorate %out_var_COORDINATES Component 2
//                OpDecorate %out_var_FIRST Location 1
//                OpDecorate %out_var_FIRST Component 2
