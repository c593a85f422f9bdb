// RUN: -T ps_6_0 -spirv
// SHOW: OpCapability|OpExtension|OpExecutionMode|BuiltIn|Flat|OpLoad
[[vk::ext_extension("SPV_EXT_fragment_invocation_density")]]
[[vk::ext_capability(5291)]]
[[vk::ext_builtin_input(5292)]]
static const int2 fragment_size;

[[vk::spvexecutionmode(4446)]]
float2 main() : SV_Target { return fragment_size; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpCapability Shader
//                OpCapability FragmentDensityEXT
//                OpCapability SampleMaskPostDepthCoverage
//                OpExtension "SPV_EXT_fragment_invocation_density"
//                OpExtension "SPV_KHR_post_depth_coverage"
//                OpExecutionMode %main OriginUpperLeft
//                OpExecutionMode %main PostDepthCoverage
//                OpDecorate %gl_FragSizeEXT BuiltIn FragSizeEXT
//                OpDecorate %gl_FragSizeEXT Flat
//           %1 = OpLoad %v2int %gl_FragSizeEXT
