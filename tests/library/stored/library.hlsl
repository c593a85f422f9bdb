// The source of the libraries beside it, which were compiled with -T lib_6_8 and must never be made again:
//   release_1.dxil     by the first release, which wrote no link data, and with -DNO_NODES
//   link_data_1.dxil   with version 1 of link data, and -Zi for the form of it that has places

struct [raypayload] Payload { float3 colour : read(caller) : write(miss); };
struct Record { uint3 grid : SV_DispatchGrid; uint flags : 4; };
cbuffer Frame : register(b2) { row_major float3x4 view; float exposure : packoffset(c4.y); };
Texture2D<unorm float4> Images[4] : register(t3, space1);
SamplerComparisonState Shadow;
globallycoherent RWStructuredBuffer<uint> Counts;
RaytracingAccelerationStructure Scene;
static const float kWeights[4] = {0, 0, 0.25, 0.75};
static float brightness = exposure * 2;
groupshared uint total;

export float weigh(uint i, inout float2 carried) {
  [loop] for (uint turn = 0; turn < i; ++turn) {
    switch (turn) {
      case 1: carried.x += kWeights[i];
      case 2: carried = carried.yx; break;
      default: continue;
    }
  }
  return brightness;
}

[shader("pixel")] [earlydepthstencil]
float4 paint(centroid float2 at : AT, nointerpolation uint which : WHICH) : SV_Target1 {
  precise float weight = weigh(which, at) + ddx_fine(at.x);
  return Images[NonUniformResourceIndex(which)].GatherCmpGreen(Shadow, at, weight, int2(1, -1)) * view[1];
}

[shader("miss")] void miss(inout Payload payload) { payload.colour = WorldRayDirection() * RayTMin(); }

#ifndef NO_NODES
[shader("node")] [NodeMaxDispatchGrid(8, 1, 1)] [numthreads(4, 1, 1)]
void count(DispatchNodeInputRecord<Record> input, [MaxRecords(2)] [NodeID("next", 1)] EmptyNodeOutput done) {
  InterlockedMax(total, WaveActiveBitOr(input.Get().flags));
  AllMemoryBarrierWithGroupSync();
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(Scene, 0, 255, (RayDesc)1);
  query.Proceed();
  Counts[total] = query.CommittedPrimitiveIndex();
  done.GroupIncrementOutputCount(1);
}
#endif
