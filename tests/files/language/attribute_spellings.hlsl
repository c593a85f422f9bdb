// As in DXC, a few attributes have one spelling, and a prototype after the definition adds none.
// RUN: -T ps_6_0 -fno-caret-diagnostics
// SHOW: ^; SV_Target +[0-9] +x|Early
// Double brackets need no commas.
// RUN: -T ps_6_0 -spirv -Wno-unknown-attributes
// SHOW: Location|Index|Early
RWBuffer<float> unbound;

[rootsignature("CBV(b0)")]
float4 main([[vk::location(3),, maybe_unused]] float shade : SHADE,
            [[vk::location(0) vk::index(1)]] out float4 blend : SV_Target1) : SV_Target {
  blend = unbound[0];
  return shade;
}

[earlydepthstencil] float4 main(float shade : SHADE, out float4 blend : SV_Target1) : SV_Target2;

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -fno-caret-diagnostics
// attribute_spellings.hlsl:9:2: warning: 'rootsignature' has no effect; write 'RootSignature' [-Wunknown-attributes]
// attribute_spellings.hlsl:10:15: warning: attribute 'location' has no effect without -spirv [-Wignored-attributes]
// attribute_spellings.hlsl:11:15: warning: attribute 'location' has no effect without -spirv [-Wignored-attributes]
// attribute_spellings.hlsl:11:31: warning: attribute 'index' has no effect without -spirv [-Wignored-attributes]
// ; SV_Target                0   xyzw        0   TARGET   float   xyzw
// ; SV_Target                1   xyzw        1   TARGET   float   xyzw
//
// ==== -T ps_6_0 -spirv -Wno-unknown-attributes
//                OpDecorate %out_var_SV_Target Location 0
//                OpDecorate %out_var_SV_Target1 Location 0
//                OpDecorate %out_var_SV_Target1 Index 1
//                OpDecorate %in_var_SHADE Location 3
