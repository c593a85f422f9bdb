// RUN: -T cs_6_2 -spirv -enable-16bit-types
// SHOW: OpCapability|OpAccessChain|OpLoad|OpStore|OpBit|OpShift|Convert
RWByteAddressBuffer data;

[numthreads(1, 1, 1)]
void main() {
  data.Store<double>(8, data.Load<double>(0));
  data.Store<half2>(16, half2(1, 2));
  data.Store<uint16_t>(22, data.Load<uint16_t>(26));
  data.Store(32, data.Load4(48).z);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpCapability Shader
//           %1 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_0
//           %2 = OpLoad %uint %1
//           %3 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_1
//           %4 = OpLoad %uint %3
//           %5 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_2
//                OpStore %5 %2
//           %6 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_3
//                OpStore %6 %4
//           %7 = OpShiftLeftLogical %uint %uint_16384 %uint_16
//           %8 = OpBitwiseOr %uint %uint_15360 %7
//           %9 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_4
//                OpStore %9 %8
//          %10 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_6
//          %11 = OpLoad %uint %10
//          %12 = OpShiftRightLogical %uint %11 %uint_16
//          %13 = OpBitwiseAnd %uint %12 %uint_65535
//          %14 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_5
//          %15 = OpLoad %uint %14
//          %16 = OpShiftRightLogical %uint %uint_4294901760 %uint_16
//          %17 = OpBitwiseAnd %uint %15 %16
//          %18 = OpShiftLeftLogical %uint %13 %uint_16
//          %19 = OpBitwiseOr %uint %18 %17
//                OpStore %14 %19
//          %20 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_14
//          %21 = OpLoad %uint %20
//          %22 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_8
//                OpStore %22 %23
