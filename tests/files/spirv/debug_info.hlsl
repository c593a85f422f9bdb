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
//          %10 = OpFMul %float %9 %9
//                OpLine %1 11 18
//          %12 = OpFAdd %float %10 %float_1
//                OpLine %1 9 7
//
// ==== -T ps_6_0 -spirv -fspv-debug=vulkan
//           %3 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugSource %1
//           %9 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugCompilationUnit %uint_1 %uint_4 %3 %uint_5
//          %14 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeFunction %uint_3 %void
//          %17 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunction %15 %14 %3 %uint_9 %uint_7 %9 %15 %uint_3 %uint_9
//          %22 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugEntryPoint %17 %9 %20 %21
//          %32 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeFunction %uint_3 %void
//          %34 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunction %33 %32 %3 %uint_5 %uint_7 %9 %33 %uint_3 %uint_5
//          %35 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugInlinedAt %uint_9 %17
//          %37 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeFunction %uint_3 %void
//          %38 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunction %15 %37 %3 %uint_9 %uint_7 %9 %15 %uint_3 %uint_9
//          %39 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugInlinedAt %uint_10 %38 %35
//          %18 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %17
//          %19 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunctionDefinition %17 %main
//          %28 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %17
//          %30 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %3 %uint_9 %uint_9 %uint_18 %uint_18
//          %40 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %34 %39
//          %43 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %3 %uint_6 %uint_6 %uint_12 %uint_12
//          %44 = OpFMul %float %31 %31
//          %46 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %38 %35
//          %48 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %3 %uint_11 %uint_11 %uint_18 %uint_18
//          %49 = OpFAdd %float %44 %float_1
//          %50 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %17
//          %51 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %3 %uint_9 %uint_9 %uint_7 %uint_7
