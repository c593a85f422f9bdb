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
