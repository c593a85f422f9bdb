// RUN: -T gs_6_0 -E streams -spirv -fno-caret-diagnostics
// SHOW: OpTypeArray|BuiltIn|Stream |OpConstant %uint
// RUN: -T as_6_5 -E branches -spirv -fspv-target-env=vulkan1.3
// SHOW: OpVariable|OpEmitMeshTasks
struct Vertex {
  float distance : SV_ClipDistance;
};

[maxvertexcount(2)]
void streams(point float input[1] : A, inout PointStream<Vertex> first, inout PointStream<Vertex> second) {
  first.Append((Vertex)1);
  second.Append((Vertex)2);
}

struct Payload {
  uint value;
};

[numthreads(1, 1, 1)]
void branches(uint group : SV_GroupID) {
  Payload payload = {group};
  [branch] if (group == 0) {
    DispatchMesh(1, 1, 1, payload);
  } else {
    payload.value = 3;
    DispatchMesh(2, 1, 1, payload);
  }
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T gs_6_0 -E streams -spirv -fno-caret-diagnostics
// shared_variables.hlsl:6:20: warning: in Vulkan, 'SV_ClipDistance' goes only to stream 0 [-Wshared-builtin]
//                OpDecorate %gl_ClipDistance BuiltIn ClipDistance
//                OpDecorate %gl_ClipDistance Stream 0
//      %uint_1 = OpConstant %uint 1
// %_arr_float_uint_1 = OpTypeArray %float %uint_1
//      %uint_0 = OpConstant %uint 0
//
// ==== -T as_6_5 -E branches -spirv -fspv-target-env=vulkan1.3
// %gl_WorkgroupId = OpVariable %_ptr_Input_v3uint Input
//           %1 = OpVariable %_ptr_TaskPayloadWorkgroupEXT_Payload TaskPayloadWorkgroupEXT
//     %payload = OpVariable %_ptr_Function_Payload Function
//                OpEmitMeshTasksEXT %uint_1 %uint_1 %uint_1 %1
//                OpEmitMeshTasksEXT %uint_2 %uint_1 %uint_1 %1
