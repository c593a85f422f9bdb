// RUN: -T cs_6_7 -enable-16bit-types -all_resources_bound --explain-flags
// SHOW: ^define
// RUN: -T vs_6_0 -E vertex --explain-flags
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
