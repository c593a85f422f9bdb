// RUN: -T ps_6_6 -spirv -fno-caret-diagnostics -DHEAP -fvk-bind-register s0 0 0 0
// RUN: -T ps_6_6 -spirv -fno-caret-diagnostics -DPUSHED_TEXTURE
// RUN: -T ps_6_6 -spirv -fno-caret-diagnostics -DFEEDBACK
// RUN: -T ps_6_6 -spirv -fno-caret-diagnostics -DCOMBINED
// RUN: -T ps_6_6 -spirv -fno-caret-diagnostics -DFORMATS
// RUN: -T ps_6_6 -spirv -fno-caret-diagnostics -DATOMICS
// RUN: -T ps_6_7 -spirv -fno-caret-diagnostics -DRAW_GATHER
// RUN: -T lib_6_6 -spirv -fspv-target-env=universal1.5 -fno-caret-diagnostics -DPARAMETER
// RUN: -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -fno-caret-diagnostics -DTWO_HITS
struct Data {
  float value;
};
SamplerState smooth : register(s0);

#ifdef HEAP
float main() : SV_Target {
  Buffer<float> numbers = ResourceDescriptorHeap[0];
  return numbers[0];
}
#endif

#ifdef PUSHED_TEXTURE
struct Material {
  Texture2D<float> image;
};
[[vk::push_constant]] Material pushed;
float main() : SV_Target { return pushed.image[uint2(0, 0)]; }
#endif

#ifdef FEEDBACK
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback;
uint main() : SV_Target {
  uint width, height;
  feedback.GetDimensions(width, height);
  return width;
}
#endif

#ifdef COMBINED
[[vk::combinedImageSampler]] [[vk::binding(3)]] SamplerState joined;
Texture2D<float> image;
float main() : SV_Target { return image.Sample(joined, 0); }
#endif

#ifdef FORMATS
[[vk::image_format("rgb9")]] RWTexture2D<float4> misspelt;
Buffer<double> wide;
void main() {}
#endif

#ifdef ATOMICS
[[vk::image_format("unknown")]] RWTexture2D<uint> counts;
RWStructuredBuffer<float> sums;
static uint own;
uint main() : SV_Target {
  InterlockedAdd(counts[uint2(0, 0)], 1);
  InterlockedCompareStoreFloatBitwise(sums[0], 0, 1);
  InterlockedAdd(own, 1);
  return own;
}
#endif

#ifdef RAW_GATHER
Texture2D<uint> image;
uint4 main() : SV_Target { return image.GatherRaw(smooth, 0); }
#endif

#ifdef PARAMETER
export float take(Texture2D<float> image) { return 1; }
#endif

#ifdef TWO_HITS
struct Other {
  uint number;
};
[shader("intersection")]
void intersect() {
  Data data = {1};
  Other other = {2};
  ReportHit(1, 0, data);
  ReportHit(2, 1, other);
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6 -spirv -fno-caret-diagnostics -DHEAP -fvk-bind-register s0 0 0 0
// error: with -fvk-bind-register, a descriptor heap needs -fvk-bind-resource-heap
//
// ==== -T ps_6_6 -spirv -fno-caret-diagnostics -DPUSHED_TEXTURE
// resource_errors.hlsl:26:32: error: 'pushed.image' is a resource, which a push constant or shader record cannot hold
//
// ==== -T ps_6_6 -spirv -fno-caret-diagnostics -DFEEDBACK
// resource_errors.hlsl:34:12: error: Vulkan has no 'FeedbackTexture2D'
//
// ==== -T ps_6_6 -spirv -fno-caret-diagnostics -DCOMBINED
// resource_errors.hlsl:42:41: error: a combined sampler works only with its own texture
// resource_errors.hlsl:40:62: error: combined sampler 'joined' needs a [[vk::combinedImageSampler]] texture at binding 3 of set 0
//
// ==== -T ps_6_6 -spirv -fno-caret-diagnostics -DFORMATS
// resource_errors.hlsl:46:50: error: unknown image format 'rgb9'
// resource_errors.hlsl:47:16: error: Vulkan has no image with texels of type 'double'
//
// ==== -T ps_6_6 -spirv -fno-caret-diagnostics -DATOMICS
// resource_errors.hlsl:56:3: error: in Vulkan, an atomic operation needs an image whose format is one 32-bit or 64-bit component
// resource_errors.hlsl:57:3: error: on a float, the only atomic operation in Vulkan is an exchange
// resource_errors.hlsl:58:3: error: an atomic operation needs groupshared memory or a writable resource
//
// ==== -T ps_6_7 -spirv -fno-caret-diagnostics -DRAW_GATHER
// resource_errors.hlsl:65:41: error: Vulkan has no raw gather
//
// ==== -T lib_6_6 -spirv -fspv-target-env=universal1.5 -fno-caret-diagnostics -DPARAMETER
// resource_errors.hlsl:69:14: error: SPIR-V cannot keep a 'Texture2D<float>' in a variable
//
// ==== -T lib_6_6 -spirv -fspv-target-env=vulkan1.2 -fno-caret-diagnostics -DTWO_HITS
// resource_errors.hlsl:81:3: error: in Vulkan, all the hits that a shader reports must have attributes of one type
