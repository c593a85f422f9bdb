// RUN: -T ps_6_0 -spirv -fspv-debug=line
// SHOW: ^ +(%[0-9]+ = )?(OpString|OpLine|OpF[AM])
// RUN: -T ps_6_0 -spirv -fspv-debug=vulkan
// SHOW: = OpExtInst |= OpF[AM]
float square(float x) {
  return x * x;
}

float main(float x : X) : SV_Target {
  const float squared = square(x);
  return squared + 1;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fspv-debug=line
//           %1 = OpString "debug_info.hlsl"
//                OpLine %1 9 18
//                OpLine %1 6 12
//           %2 = OpFMul %float %3 %3
//                OpLine %1 11 18
//           %4 = OpFAdd %float %2 %float_1
//                OpLine %1 9 7
//
// ==== -T ps_6_0 -spirv -fspv-debug=vulkan
//           %1 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugSource %2
//           %3 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugCompilationUnit %uint_1 %uint_4 %1 %uint_5
//           %4 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeFunction %uint_3 %void
//           %5 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunction %6 %4 %1 %uint_9 %uint_7 %3 %6 %uint_3 %uint_9
//           %7 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugEntryPoint %5 %3 %8 %9
//          %10 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeFunction %uint_3 %void
//          %11 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunction %12 %10 %1 %uint_5 %uint_7 %3 %12 %uint_3 %uint_5
//          %13 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugInlinedAt %uint_9 %5
//          %14 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeFunction %uint_3 %void
//          %15 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunction %6 %14 %1 %uint_9 %uint_7 %3 %6 %uint_3 %uint_9
//          %16 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugInlinedAt %uint_10 %15 %13
//          %17 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %5
//          %18 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunctionDefinition %5 %main
//          %19 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %5
//          %20 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %1 %uint_9 %uint_9 %uint_18 %uint_18
//          %21 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %11 %16
//          %22 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %1 %uint_6 %uint_6 %uint_12 %uint_12
//          %23 = OpFMul %float %24 %24
//          %25 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %15 %13
//          %26 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %1 %uint_11 %uint_11 %uint_18 %uint_18
//          %27 = OpFAdd %float %23 %float_1
//          %28 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %5
//          %29 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %1 %uint_9 %uint_9 %uint_7 %uint_7
