// RUN: -T cs_6_7 -enable-16bit-types -no-warnings -all_resources_bound --explain-flags
// SHOW: ^define
// RUN: -T vs_6_6 -E vertex --explain-flags
// SHOW: ^define
RWTexture2D<float4> image;
RWBuffer<uint> many[8];
RWByteAddressBuffer bytes;
Texture2D<float> source;
SamplerState point_sampler;
groupshared uint64_t total;
double scale;

[numthreads(2, 2, 1)]
void main(uint2 id : SV_GroupThreadID) {
  float4 colour = image[id];
  colour.x += (float)(1 / scale);
  colour.y *= (half)colour.z * (half)3;
  colour.z += WaveActiveSum(colour.w);
  colour.w += source.Sample(point_sampler, colour.xy, id, 0.5);
  InterlockedAdd(total, 1);
  Buffer<float> heap = ResourceDescriptorHeap[id.x];
  many[id.y][0] = msad4(id.x, id, 0).x + heap[0];
  bytes.Store(0, colour);
}

min16float vertex(min16float a : A, out uint layer : SV_RenderTargetArrayIndex) : B {
  layer = 1;
  bytes.Store(0, 1);
  return a * a;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_7 -enable-16bit-types -no-warnings -all_resources_bound --explain-flags
// Double-precision floating point: flags.hlsl:16:27: colour.x += (float)(1 / scale);
// Raw and structured buffers: flags.hlsl:7:21: RWByteAddressBuffer bytes;
// Double-precision extensions for 11.1: flags.hlsl:16:25: colour.x += (float)(1 / scale);
// Shader extensions for 11.1: flags.hlsl:22:19: many[id.y][0] = msad4(id.x, id, 0).x + heap[0];
// All resources bound: set by an option
// Tiled resources: flags.hlsl:19:22: colour.w += source.Sample(point_sampler, colour.xy, id, 0.5);
// Typed UAV Load Additional Formats: flags.hlsl:15:24: float4 colour = image[id];
// 64 UAV slots: flags.hlsl:6:16: RWBuffer<uint> many[8];
// Wave level operations: flags.hlsl:18:15: colour.z += WaveActiveSum(colour.w);
// 64-Bit integer: flags.hlsl:20:3: InterlockedAdd(total, 1);
// Use native low precision: flags.hlsl:17:28: colour.y *= (half)colour.z * (half)3;
// 64-bit Atomics on Group Shared: flags.hlsl:20:3: InterlockedAdd(total, 1);
// Resource descriptor heap indexing: flags.hlsl:21:46: Buffer<float> heap = ResourceDescriptorHeap[id.x];
// Resources may not alias: flags.hlsl:15:19: float4 colour = image[id];
// Advanced Texture Ops: flags.hlsl:19:22: colour.w += source.Sample(point_sampler, colour.xy, id, 0.5);
// define void @main() #0 {
//
// ==== -T vs_6_6 -E vertex --explain-flags
// Raw and structured buffers: flags.hlsl:7:21: RWByteAddressBuffer bytes;
// Minimum-precision data types: flags.hlsl:26:30: min16float vertex(min16float a : A, out uint layer : SV_RenderTargetArrayIndex) : B {
// SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer: flags.hlsl:26:54: min16float vertex(min16float a : A, out uint layer : SV_RenderTargetArrayIndex) : B {
// UAVs at every shader stage: flags.hlsl:7:21: RWByteAddressBuffer bytes;
// define void @vertex() #0 {
