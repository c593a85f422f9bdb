// A header may declare an array for every type of texel, also for those that Vulkan lacks.
// RUN: -T ps_6_6 -spirv -enable-16bit-types -DUSED=floats
// SHOW: OpTypeImage
// RUN: -T ps_6_6 -spirv -enable-16bit-types -DUSED=halves -fno-caret-diagnostics
Texture2D<float4> floats[];
Texture2D<half4> halves[];

float4 main(nointerpolation uint2 at : AT) : SV_Target { return USED[1][at]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6 -spirv -enable-16bit-types -DUSED=floats
//  %type_image = OpTypeImage %float 2D 2 0 0 1 Unknown
//
// ==== -T ps_6_6 -spirv -enable-16bit-types -DUSED=halves -fno-caret-diagnostics
// unused_half_textures.hlsl:8:72: error: Vulkan has no image with 16-bit float texels; use 'float' or 'min16float'
