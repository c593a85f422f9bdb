// RUN: -T cs_6_0 -E wide_texel
// SHOW: ^; +Typed UAV|^define
// RUN: -T cs_6_0 -E wide_texels
// SHOW: ^; +Typed UAV|^define
// RUN: -T cs_6_0 -E wide_texel -validator-version 1.0
// SHOW: ^; +Typed UAV|^define
// RUN: -T ps_6_8 -E comparison_last
// SHOW: ^; +SampleCmp with|^define
// RUN: -T ps_6_8 -E comparison_first
// SHOW: ^; +SampleCmp with|^define
// RUN: -T ps_6_0 -E clamp_at_zero
// SHOW: ^; +Tiled|^define
// RUN: -T ps_6_1 -E barycentrics -validator-version 1.6
// SHOW: ^; +Barycentrics|^define
// RUN: -T ps_6_1 -E barycentrics -validator-version 1.5
// SHOW: ^; +Barycentrics|^define
// RUN: -T ps_6_5 -E feedback -validator-version 1.9
// SHOW: ^; +Sampler feedback|^define
// RUN: -T ps_6_5 -E feedback -validator-version 1.8
// SHOW: ^; +Sampler feedback|^define
// RUN: -T lib_6_6 -Wno-misplaced-attributes
// SHOW: ^; +64-bit Atomics
// RUN: -T lib_6_6 -validator-version 1.7 -DPIPELINE -Wno-misplaced-attributes
// SHOW: ^; +Raytracing tier
// The flags must be those that the validator of each version derives, even where it sees too much or too little.
RWBuffer<double> depths;
RWBuffer<uint64_t2> pairs;
RWStructuredBuffer<uint64_t> totals[4];
Texture2D<float> shadows;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> requests;
SamplerState plain;
SamplerComparisonState comparing;

[numthreads(1, 1, 1)] void wide_texel() { depths[0] = depths[1]; }
[numthreads(1, 1, 1)] void wide_texels() { pairs[0] = pairs[1]; }
float comparison_last(float2 uv : UV) : SV_Target {
  return shadows.SampleCmpBias(comparing, uv, shadows.Sample(plain, uv), 1);
}
float comparison_first(float2 uv : UV) : SV_Target {
  return shadows.Sample(plain, shadows.SampleCmpBias(comparing, uv, 0.5, 1));
}
float clamp_at_zero(float2 uv : UV) : SV_Target { return shadows.Sample(plain, uv, 0, -0.0); }
float3 barycentrics(float3 weights : SV_Barycentrics) : SV_Target { return weights; }
void feedback(float2 uv : UV) { requests.WriteSamplerFeedback(shadows, plain, uv); }
export void count(uint slot) { InterlockedAdd(totals[slot][0], 1); }
#ifdef PIPELINE
RaytracingPipelineConfig1 pipeline = {1, 0};
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -E wide_texel
// define void @wide_texel() #0 {
//
// ==== -T cs_6_0 -E wide_texels
// ;       Typed UAV Load Additional Formats
// define void @wide_texels() #0 {
//
// ==== -T cs_6_0 -E wide_texel -validator-version 1.0
// ;       Typed UAV Load Additional Formats
// define void @wide_texel() #0 {
//
// ==== -T ps_6_8 -E comparison_last
// ;       SampleCmp with gradient or bias
// define void @comparison_last() #0 {
//
// ==== -T ps_6_8 -E comparison_first
// define void @comparison_first() #0 {
//
// ==== -T ps_6_0 -E clamp_at_zero
// define void @clamp_at_zero() #0 {
//
// ==== -T ps_6_1 -E barycentrics -validator-version 1.6
// ;       Barycentrics
// define void @barycentrics() #0 {
//
// ==== -T ps_6_1 -E barycentrics -validator-version 1.5
// define void @barycentrics() #0 {
//
// ==== -T ps_6_5 -E feedback -validator-version 1.9
// ;       Sampler feedback
// define void @feedback() #0 {
//
// ==== -T ps_6_5 -E feedback -validator-version 1.8
// define void @feedback() #0 {
//
// ==== -T lib_6_6 -Wno-misplaced-attributes
// ;       64-bit Atomics on Heap Resources
//
// ==== -T lib_6_6 -validator-version 1.7 -DPIPELINE -Wno-misplaced-attributes
// ;       Raytracing tier 1.1 features
