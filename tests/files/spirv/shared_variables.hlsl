// RUN: -T gs_6_0 -E streams -spirv -fno-caret-diagnostics
// SHOW: OpTypeArray|BuiltIn|Stream |OpConstant %uint
// RUN: -T as_6_5 -E branches -spirv -fspv-target-env=vulkan1.3
// SHOW: OpVariable|OpEmitMeshTasks
// RUN: -T as_6_5 -E per_thread -spirv -fspv-target-env=vulkan1.3 -fno-caret-diagnostics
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
groupshared Payload payloads[2];

[numthreads(1, 1, 1)]
void branches(uint group : SV_GroupID) {
  payloads[0].value = group;
  [branch] if (group == 0) {
    DispatchMesh(1, 1, 1, payloads[0]);
  } else {
    payloads[1].value = 3;
    DispatchMesh(2, 1, 1, payloads[1]);
  }
}

[numthreads(1, 1, 1)]
void per_thread(uint thread : SV_GroupIndex) {
  Payload payload = {thread};
  DispatchMesh(1, 1, 1, payload);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T gs_6_0 -E streams -spirv -fno-caret-diagnostics
// shared_variables.hlsl:7:20: warning: in Vulkan, 'SV_ClipDistance' goes only to stream 0 [-Wshared-builtin]
//                OpDecorate %gl_ClipDistance BuiltIn ClipDistance
//                OpDecorate %gl_ClipDistance Stream 0
//      %uint_1 = OpConstant %uint 1
// %_arr_float_uint_1 = OpTypeArray %float %uint_1
//      %uint_0 = OpConstant %uint 0
//
// ==== -T as_6_5 -E branches -spirv -fspv-target-env=vulkan1.3
// %gl_WorkgroupId = OpVariable %_ptr_Input_v3uint Input
//    %payloads = OpVariable %_ptr_Workgroup__arr_Payload_uint_2 Workgroup
//           %1 = OpVariable %_ptr_TaskPayloadWorkgroupEXT_Payload TaskPayloadWorkgroupEXT
//                OpEmitMeshTasksEXT %uint_1 %uint_1 %uint_1 %1
//                OpEmitMeshTasksEXT %uint_2 %uint_1 %uint_1 %1
//
// ==== -T as_6_5 -E per_thread -spirv -fspv-target-env=vulkan1.3 -fno-caret-diagnostics
// shared_variables.hlsl:35:3: error: in Vulkan, the whole group shares the payload of DispatchMesh; declare it 'groupshared'
