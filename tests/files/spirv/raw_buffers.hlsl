// RUN: -T cs_6_2 -spirv -enable-16bit-types
// SHOW: OpCapability|OpAccessChain|OpLoad|OpStore|OpAtomic|OpBit|OpShift|Convert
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
//          %14 = OpShiftLeftLogical %uint %13 %uint_16
//          %15 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_5
//          %16 = OpAtomicAnd %uint %15 %uint_1 %uint_0 %uint_65535
//          %17 = OpAtomicOr %uint %15 %uint_1 %uint_0 %14
//          %18 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_14
//          %19 = OpLoad %uint %18
//          %20 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_8
//                OpStore %20 %21
