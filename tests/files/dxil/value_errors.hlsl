// RUN: -T ps_6_6 -fno-caret-diagnostics -E beyond_vector
// RUN: -T ps_6_6 -fno-caret-diagnostics -E private_atomic
// RUN: -T cs_6_7 -fno-caret-diagnostics -E multisampled_atomic
// RUN: -T ds_6_6 -fno-caret-diagnostics -E third_coordinate
// RUN: -T ms_6_6 -fno-caret-diagnostics -E read_output
// RUN: -T ps_6_7 -fno-caret-diagnostics -E compared_level
// RUN: -T ps_6_6 -fno-caret-diagnostics -E prints
// RUN: -T ps_6_6 -fno-caret-diagnostics -E breaks
float4 colour;
float beyond_vector() : SV_Target {
  int index = 4;
  return colour[index];
}

static uint counter;
uint private_atomic() : SV_Target {
  InterlockedAdd(counter, 1);
  return counter;
}

RWTexture2DMS<uint, 4> samples;
[numthreads(1, 1, 1)]
void multisampled_atomic() { InterlockedAdd(samples.sample[1][uint2(0, 0)], 1); }

[domain("quad")]
float4 third_coordinate(float3 uvw : SV_DomainLocation) : SV_Position { return uvw.z; }

struct Vertex {
  float4 position : SV_Position;
};

[numthreads(2, 1, 1)] [outputtopology("triangle")]
void read_output(uint i : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  corners[i].position = corners[2].position;
}

Texture2D<float> depth;
SamplerComparisonState shadow;
float compared_level(float2 uv : UV) : SV_Target { return depth.CalculateLevelOfDetail(shadow, uv); }

void prints() { printf("here"); }

void breaks() { DebugBreak(); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E beyond_vector
// value_errors.hlsl:12:16: error: this index lies beyond the end of the vector or matrix
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E private_atomic
// value_errors.hlsl:17:3: error: an atomic operation needs a groupshared variable, or an element of a writable buffer or single-sampled texture
//
// ==== -T cs_6_7 -fno-caret-diagnostics -E multisampled_atomic
// value_errors.hlsl:23:30: error: an atomic operation needs a groupshared variable, or an element of a writable buffer or single-sampled texture
//
// ==== -T ds_6_6 -fno-caret-diagnostics -E third_coordinate
// value_errors.hlsl:26:32: error: SV_DomainLocation does not have this component in this domain
//
// ==== -T ms_6_6 -fno-caret-diagnostics -E read_output
// value_errors.hlsl:35:36: error: a stage output cannot be read
//
// ==== -T ps_6_7 -fno-caret-diagnostics -E compared_level
// value_errors.hlsl:40:65: error: 'CalculateLevelOfDetail' with a comparison sampler needs shader model 6.8
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E prints
// value_errors.hlsl:42:17: error: 'printf' is not supported in DXIL, only with -spirv
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E breaks
// value_errors.hlsl:44:17: error: 'DebugBreak' is not supported in DXIL, only with -spirv
