// RUN: -T lib_6_8 -fno-caret-diagnostics -DCASE=1
// RUN: -T lib_6_8 -fno-caret-diagnostics -DCASE=2
// RUN: -T lib_6_8 -fno-caret-diagnostics -DCASE=3
// RUN: -T lib_6_9 -fno-caret-diagnostics -DCASE=4
// RUN: -T lib_6_9 -fno-caret-diagnostics -DCASE=5
// RUN: -T lib_6_9 -fno-caret-diagnostics -DCASE=6
// RUN: -T lib_6_9 -fno-caret-diagnostics -DCASE=7
// RUN: -T lib_6_9 -fno-caret-diagnostics -DCASE=1 -spirv
// RUN: -T lib_6_10
#if CASE == 1
static vector<float, 5> too_early;
#ifndef __spirv__
void reorder() { Barrier(UAV_MEMORY, REORDER_SCOPE); }
void micromaps() { RayQuery<0, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query; }
#endif
#elif CASE == 2
reordercoherent RWBuffer<float> Declared;
[shader("raygeneration")] void coherent() {
  reordercoherent RWBuffer<float> found = ResourceDescriptorHeap[0];
  Declared[0] = found[0];
}
#elif CASE == 3
[shader("raygeneration")] void early() { dx::MaybeReorderThread(dx::HitObject::MakeNop()); }
#elif CASE == 4
typedef vector<float, 5> float5;
struct Wide { float5 values; };
static vector<float, 1025> too_long;
float5 uniform_values;
ConstantBuffer<Wide> Constants;
Buffer<float5> Texels;
groupshared dx::HitObject shared_hit;
float swizzle(float5 v) { return v.x; }
float geometry(float5 v) { return length(v); }
void call(Wide wide) { CallShader(0, wide); }
void two_states() { RayQuery<RAY_FLAG_FORCE_OMM_2_STATE> query; }
#elif CASE == 5
[shader("pixel")] float varying(vector<float, 5> v : VALUES) : SV_Target { return v[4]; }
#elif CASE == 6
bool is_hit() { return dx::HitObject::MakeNop().IsHit(); }
[shader("pixel")] float no_rays() : SV_Target { return is_hit(); }
#elif CASE == 7
reordercoherent RWStructuredBuffer<uint> Counted;
[shader("compute")] [numthreads(1, 1, 1)] void no_reordering() {
  Barrier(UAV_MEMORY, REORDER_SCOPE);
  Counted.IncrementCounter();
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_8 -fno-caret-diagnostics -DCASE=1
// model_6_9_errors.hlsl:11:8: error: a vector of 5 components needs shader model 6.9
// model_6_9_errors.hlsl:13:38: error: REORDER_SCOPE needs shader model 6.9
// model_6_9_errors.hlsl:14:20: error: opacity micromaps need shader model 6.9
//
// ==== -T lib_6_8 -fno-caret-diagnostics -DCASE=2
// model_6_9_errors.hlsl:19:65: error: 'reordercoherent' needs shader model 6.9
// model_6_9_errors.hlsl:17:33: error: 'reordercoherent' needs shader model 6.9
//
// ==== -T lib_6_8 -fno-caret-diagnostics -DCASE=3
// model_6_9_errors.hlsl:23:80: error: hit objects need shader model 6.9
//
// ==== -T lib_6_9 -fno-caret-diagnostics -DCASE=4
// model_6_9_errors.hlsl:27:8: error: template argument 2 of 'vector' is 1025, but must be between 1 and 1024
// model_6_9_errors.hlsl:28:8: error: 'uniform_values' lies in a constant buffer, which cannot hold a long vector
// model_6_9_errors.hlsl:29:1: error: 'ConstantBuffer' cannot hold a long vector; of the buffers, only structured and byte-address ones can
// model_6_9_errors.hlsl:30:1: error: a texel holds at most four components and 16 bytes; keep larger elements in a StructuredBuffer
// model_6_9_errors.hlsl:31:27: error: 'groupshared' cannot be used with object type 'dx::HitObject'
// model_6_9_errors.hlsl:32:36: error: a long vector has no swizzles; use a subscript
// model_6_9_errors.hlsl:33:35: error: 'length' takes vectors of at most four components
// model_6_9_errors.hlsl:34:38: error: the last argument of 'CallShader' cannot hold a long vector
// model_6_9_errors.hlsl:35:21: error: RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS as the second argument
//
// ==== -T lib_6_9 -fno-caret-diagnostics -DCASE=5
// model_6_9_errors.hlsl:37:50: error: a long vector cannot pass from one shader to another
//
// ==== -T lib_6_9 -fno-caret-diagnostics -DCASE=6
// model_6_9_errors.hlsl:39:39: error: the pixel shader 'no_rays' comes here, but only raygeneration, closesthit and miss shaders have hit objects
//
// ==== -T lib_6_9 -fno-caret-diagnostics -DCASE=7
// model_6_9_errors.hlsl:44:3: error: only a raygeneration shader has a REORDER_SCOPE
// model_6_9_errors.hlsl:42:42: error: 'Counted' uses its counter, so it cannot be 'reordercoherent'
//
// ==== -T lib_6_9 -fno-caret-diagnostics -DCASE=1 -spirv
// model_6_9_errors.hlsl:11:8: error: vectors of more than four components are not supported in SPIR-V
//
// ==== -T lib_6_10
// error: shader model 6.10 is a preview, and is not supported
