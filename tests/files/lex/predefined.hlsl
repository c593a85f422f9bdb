// RUN: -P -T cs_6_6 -HV 2018 -enable-16bit-types
// RUN: -P -T vs_6_0 -spirv -fspv-target-env=vulkan1.2
__hlsl_dx_compiler __HLSL_VERSION __HLSL_ENABLE_16_BIT
__SHADER_TARGET_STAGE __SHADER_STAGE_COMPUTE __SHADER_TARGET_MAJOR __SHADER_TARGET_MINOR
__spirv__ __SPIRV_MAJOR_VERSION__ __SPIRV_MINOR_VERSION__

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -P -T cs_6_6 -HV 2018 -enable-16bit-types
// #line 3 "predefined.hlsl"
// 1 2018 1
// 5 5 6 6
// __spirv__ __SPIRV_MAJOR_VERSION__ __SPIRV_MINOR_VERSION__
//
// ==== -P -T vs_6_0 -spirv -fspv-target-env=vulkan1.2
// #line 3 "predefined.hlsl"
// 1 2021 __HLSL_ENABLE_16_BIT
// 1 5 6 0
// 1 1 5
