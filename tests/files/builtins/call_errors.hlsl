// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
Texture2DArray layers;
Texture2D<int> integers;
Texture2D<float> depths;
SamplerState filter;
RWByteAddressBuffer bytes;
StructuredBuffer<uint> read_only;
RaytracingAccelerationStructure scene;
groupshared float shared_float;
struct Holder { SamplerState inside; };
struct Bits { uint low : 4; };
groupshared Bits shared_bits;

void mismatches(float2 v, float2x2 m, double d) {
  lerp(v, v);
  max(v, m);
  asuint(d);
  asfloat16(1u);
  layers.Sample(filter, v);
  depths[0];
  InterlockedAdd(shared_float, 1);
  InterlockedAdd(shared_bits.low, 1);
  InterlockedAdd(read_only[0], 1);
}

void rules(float2 v, uint3 u, RayDesc ray) {
  integers.Sample(filter, v);
  depths.GatherRaw(filter, v);
  abs<float>(1);
  bytes.Load<Holder>(0);
  AddUint64(u, u);
  TraceRay(scene, 0, 0, 0, 0, 0, ray, v);
  Barrier(16, 0);
  Barrier(UAV_MEMORY, 64);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// call_errors.hlsl:15:3: error: the built-in function 'lerp' does not take these arguments
// call_errors.hlsl:15:3: note: candidate does not take 2 arguments: T<*> lerp(T<*> a, T<*> b, T<*> t)
// call_errors.hlsl:16:3: error: the built-in function 'max' does not take these arguments
// call_errors.hlsl:16:10: note: candidate does not accept this 'float2x2' as argument 2: T<*> max(T<*> a, T<*> b)
// call_errors.hlsl:17:3: error: the built-in function 'asuint' does not take these arguments
// call_errors.hlsl:17:10: note: candidate does not accept this 'double' as argument 1: uint<*> asuint(T<*> x), where T is one of int, uint, float
// call_errors.hlsl:17:3: note: candidate does not take 1 argument: void asuint(double<*> x, out uint<*> low, out uint<*> high)
// call_errors.hlsl:18:3: error: the built-in function 'asfloat16' does not take these arguments
// call_errors.hlsl:18:13: note: candidate does not accept this 'uint' as argument 1: half<*> asfloat16(T<*> x), where T is one of int16_t, uint16_t, half
// call_errors.hlsl:19:10: error: the built-in member function 'Sample' does not take these arguments
// call_errors.hlsl:19:25: note: candidate does not accept this 'float2' as argument 2: E Sample(SamplerState s, float<3> location, int<2> offset?, float clamp?, out uint status?)
// call_errors.hlsl:20:9: error: the built-in member function 'operator[]' does not take these arguments
// call_errors.hlsl:20:10: note: candidate does not accept this 'literal int' as argument 1: E operator[](uint<2> location)
// call_errors.hlsl:21:3: error: the built-in function 'InterlockedAdd' does not take these arguments
// call_errors.hlsl:21:18: note: candidate does not accept this 'float' as argument 1: void InterlockedAdd(ref T target, T value, out T original?), where T is one of int, int64_t, uint, uint64_t
// call_errors.hlsl:22:3: error: the built-in function 'InterlockedAdd' does not take these arguments
// call_errors.hlsl:22:30: note: candidate needs writable memory that is not a bit-field: void InterlockedAdd(ref T target, T value, out T original?), where T is one of int, int64_t, uint, uint64_t
// call_errors.hlsl:23:3: error: the built-in function 'InterlockedAdd' does not take these arguments
// call_errors.hlsl:23:27: note: candidate needs writable memory that is not a bit-field: void InterlockedAdd(ref T target, T value, out T original?), where T is one of int, int64_t, uint, uint64_t
// call_errors.hlsl:27:12: error: cannot Sample from a resource containing int before shader model 6.7
// call_errors.hlsl:28:10: error: cannot GatherRaw from a resource containing float; it needs one unsigned integer
// call_errors.hlsl:29:3: error: 'abs' takes no template arguments
// call_errors.hlsl:30:9: error: 'Load' needs a single type that holds only numbers
// call_errors.hlsl:31:3: error: 'AddUint64' needs uint2 or uint4 operands
// call_errors.hlsl:32:39: error: the last argument of 'TraceRay' must be a struct that holds only numbers, not 'float2'
// call_errors.hlsl:33:11: error: the memory flags of 'Barrier' must be ALL_MEMORY or a combination of UAV_MEMORY, GROUP_SHARED_MEMORY, NODE_INPUT_MEMORY and NODE_OUTPUT_MEMORY
// call_errors.hlsl:34:23: error: the semantic flags of 'Barrier' must be a combination of GROUP_SYNC, GROUP_SCOPE, DEVICE_SCOPE and REORDER_SCOPE
