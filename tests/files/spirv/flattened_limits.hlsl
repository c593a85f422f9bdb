// RUN: -T ps_6_0 -spirv -fspv-flatten-resource-arrays
// SHOW: InputAttachmentIndex|Binding
// RUN: -T ps_6_0 -spirv -fspv-flatten-resource-arrays -E every_pair -fno-caret-diagnostics
[[vk::input_attachment_index(4)]] SubpassInput inputs[2];
Texture2D behind;

float4 main() : SV_Target {
  float4 sum = behind[uint2(0, 0)];
  [unroll] for (int i = 0; i < 3; ++i) sum += inputs[i].SubpassLoad();
  return sum;
}

Texture2D textures[2000];
SamplerState samplers[2000];

float4 every_pair(uint2 index : INDEX) : SV_Target { return textures[index.x].Sample(samplers[index.y], 0); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fspv-flatten-resource-arrays
//                OpDecorate %inputs_0_ InputAttachmentIndex 4
//                OpDecorate %inputs_1_ InputAttachmentIndex 5
//                OpDecorate %behind Binding 2
//                OpDecorate %inputs_0_ Binding 0
//                OpDecorate %inputs_1_ Binding 1
//
// ==== -T ps_6_0 -spirv -fspv-flatten-resource-arrays -E every_pair -fno-caret-diagnostics
// flattened_limits.hlsl:16:79: error: indexing flattened arrays at run time exceeds the limit of 1000000 copies of instructions
