// Attributes on variables that Vulkan cannot declare so.
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DPUSHED_ARRAY
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DCONSTANT=int3
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DCONSTANT=float2x2
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3 -DRECORD
struct Data { float4 value; };
#if defined(CONSTANT)
[[vk::constant_id(2)]] const CONSTANT kSize = 2;
float4 main() : SV_Target { return (float)kSize; }
#elif defined(PUSHED_ARRAY)
[[vk::push_constant]] ConstantBuffer<Data> pushed[2];
float4 main() : SV_Target { return pushed[1].value; }
#elif defined(RECORD)
[[vk::shader_record_ext]] ConstantBuffer<Data> record;
float4 main() : SV_Target { return record.value; }
#else
[[vk::push_constant]] StructuredBuffer<Data> pushed;
[[vk::combinedImageSampler]] RWTexture1D<float4> writable;
[[vk::combinedImageSampler]] Buffer<float4> texels;
[[vk::input_attachment_index(0)]] Texture1D no_attachment;
[[vk::input_attachment_index(1), vk::image_format("rgba8")]] SubpassInput formatted;

float4 main() : SV_Target {
  return pushed[0].value + writable[0] + texels[0] + no_attachment[0] + formatted.SubpassLoad();
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3
// attribute_errors.hlsl:18:3: error: [[vk::push_constant]] belongs on one struct
// attribute_errors.hlsl:19:3: error: [[vk::combinedImageSampler]] belongs on a read-only texture or a sampler
// attribute_errors.hlsl:20:3: error: [[vk::combinedImageSampler]] belongs on a read-only texture or a sampler
// attribute_errors.hlsl:21:3: error: [[vk::input_attachment_index]] belongs on a subpass input
// attribute_errors.hlsl:22:34: error: [[vk::image_format]] belongs on a writable texture or a typed buffer
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DPUSHED_ARRAY
// attribute_errors.hlsl:12:3: error: [[vk::push_constant]] belongs on one struct
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DCONSTANT=int3
// attribute_errors.hlsl:9:3: error: [[vk::constant_id]] belongs on one number or boolean
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DCONSTANT=float2x2
// attribute_errors.hlsl:9:3: error: [[vk::constant_id]] belongs on one number or boolean
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -fspv-target-env=vulkan1.3 -DRECORD
// attribute_errors.hlsl:16:43: error: in Vulkan, a shader record is available only in ray-tracing shaders
