// RUN: -T ps_6_2 -E normalized -enable-16bit-types -Wno-conversion -fno-caret-diagnostics
// RUN: -T ps_6_0 -E coherent_counter -fno-caret-diagnostics
// RUN: -T ps_6_0 -E past_last_register -fno-caret-diagnostics
// RUN: -T ps_6_0 -E compared_doubles -fno-caret-diagnostics
// RUN: -T ps_6_5 -E feedback_size -fno-caret-diagnostics
// RUN: -T ps_6_6 -E early_multisampled -fno-caret-diagnostics
// RUN: -T ps_6_0 -E reflected -Qkeep_reflect_in_dxil -fno-caret-diagnostics
// RUN: -T ps_6_6 -E inner_resource -fno-caret-diagnostics
// RUN: -T ps_6_5 -E both_ways -fno-caret-diagnostics
Texture2D<snorm half2> normals;
RWBuffer<unorm min16float> coverage;
float normalized() : SV_Target { return normals.Load(0).x + coverage[0]; }

globallycoherent AppendStructuredBuffer<uint> queue;
void coherent_counter() { queue.Append(1); }

Buffer<float> bindless[] : register(t8);
float past_last_register() : SV_Target {
  int before = -3;
  return bindless[before][0];
}

Texture2D<double> depths;
SamplerComparisonState comparing;
float compared_doubles() : SV_Target { return depths.SampleCmpLevelZero(comparing, 0, 1); }

FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> requests;
uint2 feedback_size() : SV_Target {
  uint2 size;
  requests.GetDimensions(size.x, size.y);
  return size;
}

RWTexture2DMS<float> samples;
float early_multisampled() : SV_Target { return samples.Load(0, 1); }

cbuffer Packed {
  float4 whole : packoffset(c0);
  float part : packoffset(c0.y);
  float unplaced;
};
float reflected() : SV_Target { return part; }

struct Holder {
  Buffer<float> held;
};
#if __SHADER_TARGET_MINOR >= 6
float inner_resource() : SV_Target {
  ConstantBuffer<Holder> holder = ResourceDescriptorHeap[0];
  return holder.held[0];
}
#endif

RWStructuredBuffer<uint> stack;
uint both_ways() : SV_Target { return stack.IncrementCounter() + stack.DecrementCounter(); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_2 -E normalized -enable-16bit-types -Wno-conversion -fno-caret-diagnostics
// resource_rule_errors.hlsl:10:24: error: DXIL has no 16-bit 'unorm' or 'snorm' texels; declare 'normals' with 'float' components
// resource_rule_errors.hlsl:11:28: error: DXIL has no 16-bit 'unorm' or 'snorm' texels; declare 'coverage' with 'float' components
//
// ==== -T ps_6_0 -E coherent_counter -fno-caret-diagnostics
// resource_rule_errors.hlsl:14:47: error: 'queue' uses its counter, so it cannot be 'globallycoherent'
//
// ==== -T ps_6_0 -E past_last_register -fno-caret-diagnostics
// resource_rule_errors.hlsl:20:18: error: the index of this resource is out of bounds
//
// ==== -T ps_6_0 -E compared_doubles -fno-caret-diagnostics
// resource_rule_errors.hlsl:25:54: error: only a texture of 16- or 32-bit floats can be sampled with a comparison
//
// ==== -T ps_6_5 -E feedback_size -fno-caret-diagnostics
// resource_rule_errors.hlsl:30:12: error: DXIL cannot query the size of a feedback texture
//
// ==== -T ps_6_6 -E early_multisampled -fno-caret-diagnostics
// resource_rule_errors.hlsl:35:7: error: 'early_multisampled' uses a feature that needs shader model 6.7
// resource_rule_errors.hlsl:35:49: note: this needs 'Writeable MSAA Textures'
//
// ==== -T ps_6_0 -E reflected -Qkeep_reflect_in_dxil -fno-caret-diagnostics
// resource_rule_errors.hlsl:39:9: error: with -Qkeep_reflect_in_dxil, 'part' cannot overlap another member
//
// ==== -T ps_6_6 -E inner_resource -fno-caret-diagnostics
// resource_rule_errors.hlsl:50:17: error: a resource inside a buffer needs that buffer to be a global of its own, and constant indices
//
// ==== -T ps_6_5 -E both_ways -fno-caret-diagnostics
// resource_rule_errors.hlsl:55:72: error: the counter of 'stack' may be incremented or decremented, but not both
