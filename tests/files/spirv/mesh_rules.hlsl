// What only one of the two mesh extensions has, and the single payload of a task shader.
// RUN: -T ms_6_6 -E mesh -spirv -fno-caret-diagnostics
// RUN: -T ms_6_6 -E mesh -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3
// RUN: -T as_6_6 -E either -spirv -fspv-target-env=vulkan1.3
// SHOW: OpVariable|OpEmitMeshTasks
// RUN: -T as_6_6 -E either -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3 -DSECOND=Other
// RUN: -T as_6_6 -E either -spirv -fno-caret-diagnostics -DSECOND=Other
// RUN: -T lib_6_6 -spirv -fspv-target-env=vulkan1.3 -Wno-misplaced-attributes
// SHOW: OpVariable
#ifndef SECOND
#define SECOND Work
#endif
struct Work { uint count; };
struct Other { float weights[2]; };
struct Vertex { float4 position : SV_Position; };
struct Primitive {
  bool is_culled : SV_CullPrimitive;
  uint rate : SV_ShadingRate;
  [[vk::builtin("ViewportMaskNV")]] int viewports : MASK;
};
groupshared Work near_work;
groupshared SECOND far_work;

[outputtopology("line")] [numthreads(4, 1, 1)]
void mesh(out vertices Vertex ends[2], out indices uint2 lines[1], out primitives Primitive primitives[1]) {
  SetMeshOutputCounts(2, 1);
  primitives[0] = (Primitive)0;
  ends[0].position = ddx(1.0 * near_work.count);
}

[numthreads(1, 1, 1)]
void either(uint3 group : SV_GroupID) {
  if (group.x == 0) DispatchMesh(1, 1, 1, near_work); else DispatchMesh(2, 1, 1, far_work);
}

[shader("amplification")] [numthreads(1, 1, 1)] void sends() { DispatchMesh(1, 1, 1, near_work); }
[shader("compute")] [numthreads(1, 1, 1)] void shares() { InterlockedAdd(near_work.count, 1); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ms_6_6 -E mesh -spirv -fno-caret-diagnostics
// mesh_rules.hlsl:27:17: error: this output needs SPV_EXT_mesh_shader, and so -fspv-target-env=vulkan1.1spirv1.4 or later
// mesh_rules.hlsl:28:22: error: quads of threads need SPV_EXT_mesh_shader, and so -fspv-target-env=vulkan1.1spirv1.4 or later
//
// ==== -T ms_6_6 -E mesh -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3
// mesh_rules.hlsl:27:17: error: the viewport mask needs NVIDIA's mesh shaders; add -fspv-extension=SPV_NV_mesh_shader
//
// ==== -T as_6_6 -E either -spirv -fspv-target-env=vulkan1.3
// %gl_WorkgroupId = OpVariable %_ptr_Input_v3uint Input
//   %near_work = OpVariable %_ptr_Workgroup_Work Workgroup
//           %1 = OpVariable %_ptr_TaskPayloadWorkgroupEXT_Work TaskPayloadWorkgroupEXT
//    %far_work = OpVariable %_ptr_Workgroup_Work Workgroup
//                OpEmitMeshTasksEXT %uint_1 %uint_1 %uint_1 %1
//                OpEmitMeshTasksEXT %uint_2 %uint_1 %uint_1 %1
//
// ==== -T as_6_6 -E either -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3 -DSECOND=Other
// mesh_rules.hlsl:33:60: error: in Vulkan, every call of DispatchMesh must pass a payload of one type
//
// ==== -T as_6_6 -E either -spirv -fno-caret-diagnostics -DSECOND=Other
// mesh_rules.hlsl:33:60: error: in Vulkan, every call of DispatchMesh must pass a payload of one type
//
// ==== -T lib_6_6 -spirv -fspv-target-env=vulkan1.3 -Wno-misplaced-attributes
//   %near_work = OpVariable %_ptr_TaskPayloadWorkgroupEXT_Work TaskPayloadWorkgroupEXT
// %near_work_15 = OpVariable %_ptr_Workgroup_Work Workgroup
