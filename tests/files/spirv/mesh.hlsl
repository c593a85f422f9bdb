// RUN: -T ms_6_5 -spirv -fspv-target-env=vulkan1.3
// SHOW: OpCapability|OpExecutionMode|OpDecorate|OpVariable|Mesh
// RUN: -T ms_6_5 -spirv
// SHOW: OpCapability|OpDecorate|OpVariable|OpStore
// RUN: -T as_6_5 -E launch -spirv -fspv-target-env=vulkan1.3
// SHOW: OpVariable|Barrier|Mesh
struct Payload {
  float4 center;
};
struct Vertex {
  float4 position : SV_Position;
};
struct Primitive {
  bool is_culled : SV_CullPrimitive;
  uint tag : TAG;
};
groupshared Payload shared_payload;

[numthreads(1, 1, 1)]
void launch() {
  shared_payload.center = 1;
  DispatchMesh(2, 1, 1, shared_payload);
}

[numthreads(2, 1, 1)] [outputtopology("line")]
void main(uint thread : SV_GroupIndex, in payload Payload task, out vertices Vertex points[2],
          out indices uint2 lines[1], out primitives Primitive attributes[1]) {
  SetMeshOutputCounts(2, 1);
  points[thread].position = task.center;
  lines[0] = uint2(0, 1);
  attributes[0].tag = 7;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ms_6_5 -spirv -fspv-target-env=vulkan1.3
//                OpCapability MeshShadingEXT
//                OpEntryPoint MeshEXT %main "main" %out_var_TAG %gl_LocalInvocationIndex %task %gl_Position %gl_PrimitiveLineIndicesEXT
//                OpExecutionMode %main OutputLinesEXT
//                OpExecutionMode %main OutputVertices 2
//                OpExecutionMode %main OutputPrimitivesEXT 1
//                OpExecutionMode %main LocalSize 2 1 1
//                OpDecorate %out_var_TAG Location 0
//                OpDecorate %out_var_TAG PerPrimitiveEXT
//                OpDecorate %gl_LocalInvocationIndex BuiltIn LocalInvocationIndex
//                OpDecorate %gl_Position BuiltIn Position
//                OpDecorate %gl_PrimitiveLineIndicesEXT BuiltIn PrimitiveLineIndicesEXT
// %out_var_TAG = OpVariable %_ptr_Output__arr_uint_uint_1 Output
// %gl_LocalInvocationIndex = OpVariable %_ptr_Input_uint Input
//        %task = OpVariable %_ptr_TaskPayloadWorkgroupEXT_Payload TaskPayloadWorkgroupEXT
// %gl_Position = OpVariable %_ptr_Output__arr_v4float_uint_2 Output
// %gl_PrimitiveLineIndicesEXT = OpVariable %_ptr_Output__arr_v2uint_uint_1 Output
//                OpSetMeshOutputsEXT %uint_2 %uint_1
//
// ==== -T ms_6_5 -spirv
//                OpCapability MeshShadingNV
//                OpDecorate %out_var_TAG Location 0
//                OpDecorate %out_var_TAG PerPrimitiveEXT
//                OpDecorate %gl_LocalInvocationIndex BuiltIn LocalInvocationIndex
//                OpDecorate %gl_PrimitiveCountNV BuiltIn PrimitiveCountNV
//                OpDecorate %in_var_center PerTaskNV
//                OpDecorate %in_var_center Offset 0
//                OpDecorate %gl_Position BuiltIn Position
//                OpDecorate %gl_PrimitiveIndicesNV BuiltIn PrimitiveIndicesNV
// %out_var_TAG = OpVariable %_ptr_Output__arr_uint_uint_1 Output
// %gl_LocalInvocationIndex = OpVariable %_ptr_Input_uint Input
// %gl_PrimitiveCountNV = OpVariable %_ptr_Output_uint Output
// %in_var_center = OpVariable %_ptr_Input_v4float Input
// %gl_Position = OpVariable %_ptr_Output__arr_v4float_uint_2 Output
// %gl_PrimitiveIndicesNV = OpVariable %_ptr_Output__arr_uint_uint_2 Output
//                OpStore %gl_PrimitiveCountNV %uint_1
//                OpStore %1 %2
//                OpStore %3 %4
//                OpStore %5 %6
//                OpStore %7 %uint_7
//
// ==== -T as_6_5 -E launch -spirv -fspv-target-env=vulkan1.3
//                OpCapability MeshShadingEXT
// %shared_payload = OpVariable %_ptr_TaskPayloadWorkgroupEXT_Payload TaskPayloadWorkgroupEXT
//                OpControlBarrier %uint_2 %uint_2 %uint_264
//                OpEmitMeshTasksEXT %uint_2 %uint_1 %uint_1 %shared_payload
