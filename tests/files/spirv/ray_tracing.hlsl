// RUN: -T lib_6_5 -spirv -fspv-target-env=vulkan1.2
// SHOW: OpCapability|OpEntryPoint|OpVariable|KHR|OpTranspose
// RUN: -T lib_6_5 -spirv -fno-caret-diagnostics
struct Payload {
  float4 color;
};
struct Hit {
  float2 at;
};
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float4> results;

[shader("raygeneration")]
void generate() {
  Payload payload = {0, 0, 0, 0};
  TraceRay(scene, 0, 255, 0, 1, 0, (RayDesc)1, payload);
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(scene, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH, 255, (RayDesc)1);
  query.Proceed();
  results[DispatchRaysIndex().x] = payload.color + query.CommittedRayT();
}

[shader("intersection")]
void intersect() { ReportHit(RayTCurrent(), 0, (Hit)0.5); }

[shader("anyhit")]
void filter(inout Payload payload, Hit hit) {
  payload.color = ObjectToWorld3x4()[0];
  if (hit.at.x > 0) IgnoreHit();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_5 -spirv -fspv-target-env=vulkan1.2
//                OpCapability RayTracingKHR
//                OpCapability RayQueryKHR
//                OpExtension "SPV_KHR_ray_tracing"
//                OpExtension "SPV_KHR_ray_query"
//                OpEntryPoint RayGenerationKHR %generate "generate" %payload %scene %gl_LaunchIdKHR %results
//                OpEntryPoint IntersectionKHR %intersect "intersect" %gl_RayTmaxKHR %1
//                OpEntryPoint AnyHitKHR %filter "filter" %2 %3 %gl_ObjectToWorldKHR
//                OpDecorate %gl_LaunchIdKHR BuiltIn LaunchIdKHR
//                OpDecorate %gl_RayTmaxKHR BuiltIn RayTmaxKHR
//                OpDecorate %gl_RayTmaxKHR Volatile
//                OpDecorate %gl_ObjectToWorldKHR BuiltIn ObjectToWorldKHR
// %_ptr_RayPayloadKHR_Payload = OpTypePointer RayPayloadKHR %Payload
//     %payload = OpVariable %_ptr_RayPayloadKHR_Payload RayPayloadKHR
// %_ptr_RayPayloadKHR_v4float = OpTypePointer RayPayloadKHR %v4float
// %type_acceleration_structure = OpTypeAccelerationStructureKHR
//       %scene = OpVariable %_ptr_UniformConstant_type_acceleration_structure UniformConstant
// %type_ray_query = OpTypeRayQueryKHR
// %gl_LaunchIdKHR = OpVariable %_ptr_Input_v3uint Input
//     %results = OpVariable %_ptr_StorageBuffer_type_RWStructuredBuffer_v4float StorageBuffer
// %gl_RayTmaxKHR = OpVariable %_ptr_Input_float Input
// %_ptr_HitAttributeKHR_Hit = OpTypePointer HitAttributeKHR %Hit
//           %1 = OpVariable %_ptr_HitAttributeKHR_Hit HitAttributeKHR
// %_ptr_IncomingRayPayloadKHR_Payload = OpTypePointer IncomingRayPayloadKHR %Payload
//           %2 = OpVariable %_ptr_IncomingRayPayloadKHR_Payload IncomingRayPayloadKHR
//           %3 = OpVariable %_ptr_HitAttributeKHR_Hit HitAttributeKHR
// %_ptr_HitAttributeKHR_v2float = OpTypePointer HitAttributeKHR %v2float
// %gl_ObjectToWorldKHR = OpVariable %_ptr_Input_mat4v3float Input
// %_ptr_IncomingRayPayloadKHR_v4float = OpTypePointer IncomingRayPayloadKHR %v4float
//           %4 = OpVariable %_ptr_Function_type_ray_query Function
//           %5 = OpAccessChain %_ptr_RayPayloadKHR_v4float %payload %uint_0
//                OpTraceRayKHR %6 %uint_0 %uint_255 %uint_0 %uint_1 %uint_0 %7 %float_1 %7 %float_1 %payload
//                OpRayQueryInitializeKHR %4 %6 %uint_5 %uint_255 %7 %float_1 %7 %float_1
//           %8 = OpRayQueryProceedKHR %bool %4
//           %9 = OpRayQueryGetIntersectionTKHR %float %4 %uint_1
//          %10 = OpLoad %v3uint %gl_LaunchIdKHR
//          %11 = OpVariable %_ptr_Function_Hit Function
//          %12 = OpLoad %float %gl_RayTmaxKHR
//          %13 = OpReportIntersectionKHR %bool %12 %uint_0
//          %14 = OpAccessChain %_ptr_HitAttributeKHR_v2float %3 %uint_0
//          %15 = OpLoad %mat4v3float %gl_ObjectToWorldKHR
//          %16 = OpTranspose %mat3v4float %15
//          %17 = OpAccessChain %_ptr_IncomingRayPayloadKHR_v4float %2 %uint_0
//                OpIgnoreIntersectionKHR
//
// ==== -T lib_6_5 -spirv -fno-caret-diagnostics
// ray_tracing.hlsl:14:6: error: ray tracing needs -fspv-target-env=vulkan1.1spirv1.4 or later
// ray_tracing.hlsl:24:6: error: ray tracing needs -fspv-target-env=vulkan1.1spirv1.4 or later
// ray_tracing.hlsl:27:6: error: ray tracing needs -fspv-target-env=vulkan1.1spirv1.4 or later
