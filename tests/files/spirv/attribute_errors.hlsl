// Attributes on variables that Vulkan cannot declare so.
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DPUSHED_ARRAY
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DCONSTANT=int3
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DCONSTANT=float2x2
struct Data { float4 value; };
#if defined(CONSTANT)
[[vk::constant_id(2)]] const CONSTANT kSize = 2;
float4 main() : SV_Target { return (float)kSize; }
#elif defined(PUSHED_ARRAY)
[[vk::push_constant]] ConstantBuffer<Data> pushed[2];
float4 main() : SV_Target { return pushed[1].value; }
#else
[[vk::push_constant]] StructuredBuffer<Data> pushed;
[[vk::shader_record_ext]] ConstantBuffer<Data> record;
[[vk::combinedImageSampler]] RWTexture1D<float4> writable;
[[vk::combinedImageSampler]] Buffer<float4> texels;
[[vk::input_attachment_index(0)]] Texture1D no_attachment;
[[vk::input_attachment_index(1), vk::image_format("rgba8")]] SubpassInput formatted;

float4 main() : SV_Target {
  return pushed[0].value + record.value + writable[0] + texels[0] + no_attachment[0] + formatted.SubpassLoad();
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3
// attribute_errors.hlsl:14:46: error: 'pushed' is a push constant or shader record, so it must be one struct or constant buffer, without resources
// attribute_errors.hlsl:22:35: error: in Vulkan, a shader record is available only in ray-tracing shaders
// attribute_errors.hlsl:16:50: error: 'writable' cannot be sampled, so it cannot be combined with a sampler
// attribute_errors.hlsl:17:45: error: 'texels' cannot be sampled, so it cannot be combined with a sampler
// attribute_errors.hlsl:18:45: error: 'no_attachment' has an attachment index, but is no subpass input
// attribute_errors.hlsl:19:75: error: 'formatted' is a subpass input, whose format only the render pass may give
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DPUSHED_ARRAY
// attribute_errors.hlsl:11:44: error: 'pushed' is a push constant or shader record, so it must be one struct or constant buffer, without resources
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DCONSTANT=int3
// attribute_errors.hlsl:8:39: error: a specialization constant must be one number or boolean; give each component a constant of its own
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DCONSTANT=float2x2
// attribute_errors.hlsl:8:39: error: a specialization constant must be one number or boolean; give each component a constant of its own
