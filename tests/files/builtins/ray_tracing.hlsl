// RUN: -T lib_6_5 --emit-ir
// SHOW: ray|transpose|ignore_hit|unreachable
RaytracingAccelerationStructure scene;
struct Payload { float4x3 transform; float t; };

[shader("anyhit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  const RayDesc description = {1, 2, 3, 4, 5, 6, 7, 8};
  RayQuery<RAY_FLAG_CULL_OPAQUE> query;
  query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, description);
  if (query.Proceed()) query.CommitProceduralPrimitiveHit(query.CandidateTriangleRayT());
  payload.t = query.CommittedRayT();
  payload.transform = ObjectToWorld4x3();
  IgnoreHit();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %4: RayQuery<64> = new_ray_query
//   ray_query_trace %5, %6, 0u, 255u, %9, %11, %13, %15
//   %17: bool = ray_query_proceed %16
//     %19: float = ray_query_value %18 mode=4
//     ray_query_commit %18, %19
//   %21: float = ray_query_value %20 [1] mode=4
//   %23: float3x4 = ray_value mode=9
//   %24: float4x3 = transpose %23
//   ignore_hit
//   unreachable
