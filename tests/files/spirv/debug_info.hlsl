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
//           %4 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeBasic %5 %uint_32 %uint_3 %uint_0
//           %6 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeFunction %uint_3 %4 %4
//           %7 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunction %8 %6 %1 %uint_9 %uint_7 %3 %8 %uint_3 %uint_9
//           %9 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLocalVariable %10 %4 %1 %uint_9 %uint_18 %7 %uint_4 %uint_1
//          %11 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLocalVariable %12 %4 %1 %uint_10 %uint_15 %7 %uint_4
//          %13 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugEntryPoint %7 %3 %14 %15
//          %16 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugExpression
//          %17 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeFunction %uint_3 %4 %4
//          %18 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunction %19 %17 %1 %uint_5 %uint_7 %3 %19 %uint_3 %uint_5
//          %20 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLocalVariable %10 %4 %1 %uint_5 %uint_20 %18 %uint_4 %uint_1
//          %21 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugInlinedAt %uint_10 %7
//          %22 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %7
//          %23 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugFunctionDefinition %7 %main
//          %24 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %1 %uint_9 %uint_9 %uint_18 %uint_18
//          %25 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugValue %9 %26 %16
//          %27 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %18 %21
//          %28 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugValue %20 %26 %16
//          %29 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %1 %uint_6 %uint_6 %uint_12 %uint_12
//          %30 = OpFMul %float %26 %26
//          %31 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugScope %7
//          %32 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugValue %11 %30 %16
//          %33 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %1 %uint_11 %uint_11 %uint_18 %uint_18
//          %34 = OpFAdd %float %30 %float_1
//          %35 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLine %1 %uint_9 %uint_9 %uint_7 %uint_7
