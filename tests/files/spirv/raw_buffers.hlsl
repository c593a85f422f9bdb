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
//          %10 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_0
//          %11 = OpLoad %uint %10
//          %13 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_1
//          %14 = OpLoad %uint %13
//          %16 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_2
//                OpStore %16 %11
//          %18 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_3
//                OpStore %18 %14
//          %23 = OpShiftLeftLogical %uint %uint_16384 %uint_16
//          %24 = OpBitwiseOr %uint %uint_15360 %23
//          %25 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_4
//                OpStore %25 %24
//          %27 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_6
//          %28 = OpLoad %uint %27
//          %29 = OpShiftRightLogical %uint %28 %uint_16
//          %32 = OpBitwiseAnd %uint %29 %uint_65535
//          %33 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_5
//          %34 = OpLoad %uint %33
//          %36 = OpShiftRightLogical %uint %uint_4294901760 %uint_16
//          %37 = OpBitwiseAnd %uint %34 %36
//          %38 = OpShiftLeftLogical %uint %32 %uint_16
//          %39 = OpBitwiseOr %uint %38 %37
//                OpStore %33 %39
//          %42 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_14
//          %43 = OpLoad %uint %42
//          %48 = OpAccessChain %_ptr_Uniform_uint %data %uint_0 %uint_8
//                OpStore %48 %46
