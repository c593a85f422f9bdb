// RUN: -T cs_6_0 -spirv -Od -fspv-debug=vulkan
// SHOW: OpString|Debug(Type[^F]|(Local|Global)Variable|LexicalBlock|Value|Declare)
// RUN: -T cs_6_0 -spirv -fspv-debug=vulkan
// SHOW: Debug(Value|Declare)
enum Mode { Off, On = 4 };

template <typename T>
struct Pair {
  T first;
  Mode mode;
};

groupshared float2x2 turn;
RWBuffer<float> results;

[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  Pair<float2> pair = {thread.xx, On};
  if (thread == 1) {
    float cells[2];
    cells[thread] = pair.first.y;
    results[0] = cells[thread / 2];
  }
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -Od -fspv-debug=vulkan
//           %1 = OpString "debug_variables.hlsl"
//           %2 = OpString "uint"
//           %3 = OpString "main"
//           %4 = OpString "thread"
//           %5 = OpString "pair"
//           %6 = OpString "Pair<float2>"
//           %7 = OpString "first"
//           %8 = OpString "float"
//           %9 = OpString "mode"
//          %10 = OpString "Mode"
//          %11 = OpString "int"
//          %12 = OpString "Off"
//          %13 = OpString "On"
//          %14 = OpString ""
//          %15 = OpString "cells"
//          %16 = OpString "Sheen"
//          %17 = OpString " -T cs_6_0 -spirv -Od -fspv-debug=vulkan"
//          %18 = OpString "turn"
//          %19 = OpString "results"
//          %20 = OpString "RWBuffer<float>"
//          %21 = OpString "@RWBuffer<float>"
//          %22 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeBasic %2 %uint_32 %uint_6 %uint_0
//          %23 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLexicalBlock %24 %uint_19 %uint_20 %25
//          %26 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLocalVariable %4 %22 %24 %uint_17 %uint_16 %25 %uint_4 %uint_1
//          %27 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeBasic %8 %uint_32 %uint_3 %uint_0
//          %28 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeVector %27 %uint_2
//          %29 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeMember %7 %28 %24 %uint_9 %uint_5 %uint_0 %uint_64 %uint_3
//          %30 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeBasic %11 %uint_32 %uint_4 %uint_0
//          %31 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeEnum %10 %30 %24 %uint_5 %uint_6 %32 %uint_32 %uint_3 %uint_0 %12 %uint_4 %13
//          %33 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeBasic %10 %uint_32 %uint_4 %uint_0
//          %34 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeMember %9 %33 %24 %uint_10 %uint_8 %uint_64 %uint_32 %uint_3
//          %35 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeComposite %6 %uint_1 %24 %uint_8 %uint_8 %32 %6 %uint_96 %uint_3 %29 %34
//          %36 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeTemplateParameter %14 %28 %37 %24 %uint_8 %uint_8
//          %38 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeTemplate %35 %36
//          %39 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLocalVariable %5 %35 %24 %uint_18 %uint_16 %25 %uint_4
//          %40 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeArray %27 %uint_2
//          %41 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugLocalVariable %15 %40 %24 %uint_20 %uint_11 %23 %uint_4
//          %42 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeVector %27 %uint_2
//          %43 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeMatrix %42 %uint_2 %true
//          %44 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugGlobalVariable %18 %43 %24 %uint_13 %uint_22 %32 %18 %37 %uint_8
//          %45 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugTypeComposite %21 %uint_0 %24 %uint_0 %uint_0 %32 %20 %37 %uint_3
//          %46 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugGlobalVariable %19 %45 %24 %uint_14 %uint_17 %32 %19 %results %uint_8
//          %47 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugValue %26 %48 %49
//          %50 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugValue %39 %51 %49 %uint_0
//          %52 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugValue %39 %int_4 %49 %uint_1
//          %53 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugDeclare %41 %cells_95 %49
//
// ==== -T cs_6_0 -spirv -fspv-debug=vulkan
//           %1 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugValue %2 %3 %4
//           %5 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugValue %6 %7 %4 %uint_0 %uint_1
//           %8 = OpExtInst %void %NonSemantic_Shader_DebugInfo_100 DebugDeclare %9 %cells %4
