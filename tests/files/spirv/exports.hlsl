// RUN: -T lib_6_3 -spirv -fspv-target-env=universal1.5
// RUN: -T lib_6_3 -spirv -fspv-target-env=vulkan1.2
export float twice(float value, out int sign) {
  sign = value < 0;
  return value + value;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3 -spirv -fspv-target-env=universal1.5
// ; SPIR-V
// ; Version: 1.5
// ; Bound: 16
//                OpCapability Shader
//                OpCapability Linkage
//                OpMemoryModel Logical GLSL450
//                OpSource HLSL 630
//                OpName %twice "twice"
//                OpDecorate %twice LinkageAttributes "twice" Export
//       %float = OpTypeFloat 32
//         %int = OpTypeInt 32 1
// %_ptr_Function_int = OpTypePointer Function %int
//     %float_0 = OpConstant %float 0
//        %bool = OpTypeBool
//       %int_1 = OpConstant %int 1
//       %int_0 = OpConstant %int 0
//           %1 = OpTypeFunction %float %float %_ptr_Function_int
//       %twice = OpFunction %float None %1
//           %2 = OpFunctionParameter %float
//           %3 = OpFunctionParameter %_ptr_Function_int
//           %4 = OpLabel
//           %5 = OpFOrdLessThan %bool %2 %float_0
//           %6 = OpSelect %int %5 %int_1 %int_0
//                OpStore %3 %6
//           %7 = OpFAdd %float %2 %2
//                OpReturnValue %7
//                OpFunctionEnd
//
// ==== -T lib_6_3 -spirv -fspv-target-env=vulkan1.2
// error: a SPIR-V library needs an entry point, or exports and -fspv-target-env=universal1.5
