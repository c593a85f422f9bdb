// A compute shader that counts pixels by brightness.

static const uint kBins = 256;

Texture2D<float3> scene : register(t0);
RWStructuredBuffer<uint> histogram : register(u1);

groupshared uint counts[kBins];

uint bin_of(float3 colour) {
  const float luminance = dot(colour, float3(0.2126, 0.7152, 0.0722));
  if (luminance < 1e-4) return 0;
  return 1 + uint(saturate(log2(luminance) / 16 + 0.5) * (kBins - 2));
}

[numthreads(16, 16, 1)]
void main(uint2 pixel : SV_DispatchThreadID, uint thread : SV_GroupIndex) {
  counts[thread] = 0;
  GroupMemoryBarrierWithGroupSync();

  uint2 size;
  scene.GetDimensions(size.x, size.y);
  if (all(pixel < size)) InterlockedAdd(counts[bin_of(scene[pixel])], 1);
  GroupMemoryBarrierWithGroupSync();

  if (counts[thread] != 0) InterlockedAdd(histogram[thread], counts[thread]);
}
