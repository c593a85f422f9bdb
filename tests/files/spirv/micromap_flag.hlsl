// One ray flag needs a capability of its own.
// RUN: -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -DTRACED=RAY_FLAG_FORCE_OMM_2_STATE -DQUERIED=0
// SHOW: Micromap|micromap
// RUN: -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -DTRACED=0 -DQUERIED=RAY_FLAG_FORCE_OMM_2_STATE
// SHOW: Micromap|micromap
// RUN: -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -DTRACED=RAY_FLAG_FORCE_OPAQUE -DQUERIED=0
// SHOW: OpCapability
RaytracingAccelerationStructure Scene;
struct Payload {
  float found;
};

[shader("raygeneration")]
void cast_rays() {
  const RayDesc ray = {0, 0, 0, 0, 1, 0, 0, 1};
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(Scene, QUERIED, 1, ray);
  Payload payload = {query.Proceed()};
  TraceRay(Scene, TRACED, 1, 0, 0, 0, ray, payload);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -DTRACED=RAY_FLAG_FORCE_OMM_2_STATE -DQUERIED=0
//                OpCapability RayTracingOpacityMicromapEXT
//                OpExtension "SPV_EXT_opacity_micromap"
//
// ==== -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -DTRACED=0 -DQUERIED=RAY_FLAG_FORCE_OMM_2_STATE
//                OpCapability RayTracingOpacityMicromapEXT
//                OpExtension "SPV_EXT_opacity_micromap"
//
// ==== -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -DTRACED=RAY_FLAG_FORCE_OPAQUE -DQUERIED=0
//                OpCapability RayTracingKHR
//                OpCapability RayQueryKHR
