// RUN: -T hs_6_0 -spirv
struct Point {
  float height : HEIGHT;
};
struct Patch {
  float edges[2] : SV_TessFactor;
  float first : FIRST;
};

Patch per_patch(const OutputPatch<Point, 2> points) {
  Patch patch = {1, 2, points[0].height};
  return patch;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc("per_patch")]
Point main(InputPatch<Point, 2> points, uint id : SV_OutputControlPointID) { return points[1 - id]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
// ; SPIR-V
// ; Version: 1.0
// ; Bound: 40
//                OpCapability Tessellation
//                OpMemoryModel Logical GLSL450
//                OpEntryPoint TessellationControl %main "main" %out_var_HEIGHT %gl_TessLevelOuter %out_var_FIRST %gl_InvocationId %in_var_HEIGHT
//                OpExecutionMode %main Isolines
//                OpExecutionMode %main SpacingEqual
//                OpExecutionMode %main OutputVertices 2
//                OpSource HLSL 600
//                OpName %out_var_HEIGHT "out.var.HEIGHT"
//                OpName %out_var_FIRST "out.var.FIRST"
//                OpName %in_var_HEIGHT "in.var.HEIGHT"
//                OpName %main "main"
//                OpDecorate %out_var_HEIGHT Location 1
//                OpDecorate %gl_TessLevelOuter BuiltIn TessLevelOuter
//                OpDecorate %gl_TessLevelOuter Patch
//                OpDecorate %out_var_FIRST Location 0
//                OpDecorate %out_var_FIRST Patch
//                OpDecorate %gl_InvocationId BuiltIn InvocationId
//                OpDecorate %in_var_HEIGHT Location 0
//       %float = OpTypeFloat 32
//        %uint = OpTypeInt 32 0
//      %uint_2 = OpConstant %uint 2
// %_arr_float_uint_2 = OpTypeArray %float %uint_2
// %_ptr_Output__arr_float_uint_2 = OpTypePointer Output %_arr_float_uint_2
// %out_var_HEIGHT = OpVariable %_ptr_Output__arr_float_uint_2 Output
//      %uint_4 = OpConstant %uint 4
// %_arr_float_uint_4 = OpTypeArray %float %uint_4
// %_ptr_Output__arr_float_uint_4 = OpTypePointer Output %_arr_float_uint_4
// %gl_TessLevelOuter = OpVariable %_ptr_Output__arr_float_uint_4 Output
// %_ptr_Output_float = OpTypePointer Output %float
// %out_var_FIRST = OpVariable %_ptr_Output_float Output
// %_ptr_Input_uint = OpTypePointer Input %uint
// %gl_InvocationId = OpVariable %_ptr_Input_uint Input
//      %uint_1 = OpConstant %uint 1
// %_ptr_Input__arr_float_uint_2 = OpTypePointer Input %_arr_float_uint_2
// %in_var_HEIGHT = OpVariable %_ptr_Input__arr_float_uint_2 Input
// %_ptr_Input_float = OpTypePointer Input %float
//      %uint_0 = OpConstant %uint 0
//        %bool = OpTypeBool
//     %float_1 = OpConstant %float 1
//     %float_2 = OpConstant %float 2
//        %void = OpTypeVoid
//           %1 = OpTypeFunction %void
//        %main = OpFunction %void None %1
//           %2 = OpLabel
//           %3 = OpLoad %uint %gl_InvocationId
//           %4 = OpISub %uint %uint_1 %3
//           %5 = OpAccessChain %_ptr_Input_float %in_var_HEIGHT %4
//           %6 = OpLoad %float %5
//           %7 = OpAccessChain %_ptr_Output_float %out_var_HEIGHT %3
//                OpStore %7 %6
//                OpControlBarrier %uint_2 %uint_4 %uint_0
//           %8 = OpLoad %uint %gl_InvocationId
//           %9 = OpIEqual %bool %8 %uint_0
//                OpSelectionMerge %10 None
//                OpBranchConditional %9 %11 %10
//          %11 = OpLabel
//          %12 = OpAccessChain %_ptr_Output_float %out_var_HEIGHT %uint_0
//          %13 = OpLoad %float %12
//          %14 = OpAccessChain %_ptr_Output_float %gl_TessLevelOuter %uint_0
//                OpStore %14 %float_1
//          %15 = OpAccessChain %_ptr_Output_float %gl_TessLevelOuter %uint_1
//                OpStore %15 %float_2
//                OpStore %out_var_FIRST %13
//                OpBranch %10
//          %10 = OpLabel
//                OpReturn
//                OpFunctionEnd
