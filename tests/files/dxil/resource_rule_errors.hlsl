// RUN: -T ps_6_2 -E normalized -enable-16bit-types -Wno-conversion -fno-caret-diagnostics
// RUN: -T ps_6_0 -E coherent_counter -fno-caret-diagnostics
// RUN: -T ps_6_0 -E past_last_register -fno-caret-diagnostics
// RUN: -T ps_6_0 -E compared_doubles -fno-caret-diagnostics
// RUN: -T ps_6_5 -E feedback_size -fno-caret-diagnostics
// RUN: -T ps_6_6 -E early_multisampled -fno-caret-diagnostics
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

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_2 -E normalized -enable-16bit-types -Wno-conversion -fno-caret-diagnostics
// resource_rule_errors.hlsl:7:24: error: DXIL has no 16-bit 'unorm' or 'snorm' texels; declare 'normals' with 'float' components
// resource_rule_errors.hlsl:8:28: error: DXIL has no 16-bit 'unorm' or 'snorm' texels; declare 'coverage' with 'float' components
//
// ==== -T ps_6_0 -E coherent_counter -fno-caret-diagnostics
// resource_rule_errors.hlsl:11:47: error: 'queue' uses its counter, so it cannot be 'globallycoherent'
//
// ==== -T ps_6_0 -E past_last_register -fno-caret-diagnostics
// resource_rule_errors.hlsl:17:18: error: the index of this resource is out of bounds
//
// ==== -T ps_6_0 -E compared_doubles -fno-caret-diagnostics
// resource_rule_errors.hlsl:22:54: error: only a texture of 16- or 32-bit floats can be sampled with a comparison
//
// ==== -T ps_6_5 -E feedback_size -fno-caret-diagnostics
// resource_rule_errors.hlsl:27:12: error: DXIL cannot query the size of a feedback texture
//
// ==== -T ps_6_6 -E early_multisampled -fno-caret-diagnostics
// resource_rule_errors.hlsl:32:7: error: 'early_multisampled' uses a feature that needs shader model 6.7
// resource_rule_errors.hlsl:32:49: note: this needs 'Writeable MSAA Textures'
