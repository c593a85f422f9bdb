// Fields lie as in a structured buffer, the elements of arrays and matrices without gaps, and matrices by columns.
// RUN: -T cs_6_0 -spirv
// SHOW: OpAccessChain|OpStore
// RUN: -T cs_6_0 -spirv -fvk-use-dx-layout
// SHOW: OpAccessChain|OpStore
// RUN: -T cs_6_0 -spirv -fvk-use-gl-layout -fspv-use-legacy-buffer-matrix-order
// SHOW: OpAccessChain|OpStore
struct Item {
  uint first;
  uint3 triples[2];
  row_major uint2x2 square;
  uint last;
};
RWByteAddressBuffer Raw;

[numthreads(1, 1, 1)]
void main() {
  const Item item = {100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111};
  Raw.Store<Item>(0, item);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv
//           %1 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_0
//                OpStore %1 %uint_100
//           %2 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_4
//                OpStore %2 %uint_101
//           %3 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_5
//                OpStore %3 %uint_102
//           %4 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_6
//                OpStore %4 %uint_103
//           %5 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_7
//                OpStore %5 %uint_104
//           %6 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_8
//                OpStore %6 %uint_105
//           %7 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_9
//                OpStore %7 %uint_106
//           %8 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_12
//                OpStore %8 %uint_107
//           %9 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_13
//                OpStore %9 %uint_109
//          %10 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_14
//                OpStore %10 %uint_108
//          %11 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_15
//                OpStore %11 %uint_110
//          %12 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_16
//                OpStore %12 %uint_111
//
// ==== -T cs_6_0 -spirv -fvk-use-dx-layout
//           %1 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_0
//                OpStore %1 %uint_100
//           %2 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_1
//                OpStore %2 %uint_101
//           %3 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_2
//                OpStore %3 %uint_102
//           %4 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_3
//                OpStore %4 %uint_103
//           %5 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_4
//                OpStore %5 %uint_104
//           %6 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_5
//                OpStore %6 %uint_105
//           %7 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_6
//                OpStore %7 %uint_106
//           %8 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_7
//                OpStore %8 %uint_107
//           %9 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_8
//                OpStore %9 %uint_109
//          %10 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_9
//                OpStore %10 %uint_108
//          %11 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_10
//                OpStore %11 %uint_110
//          %12 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_11
//                OpStore %12 %uint_111
//
// ==== -T cs_6_0 -spirv -fvk-use-gl-layout -fspv-use-legacy-buffer-matrix-order
//           %1 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_0
//                OpStore %1 %uint_100
//           %2 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_4
//                OpStore %2 %uint_101
//           %3 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_5
//                OpStore %3 %uint_102
//           %4 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_6
//                OpStore %4 %uint_103
//           %5 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_7
//                OpStore %5 %uint_104
//           %6 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_8
//                OpStore %6 %uint_105
//           %7 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_9
//                OpStore %7 %uint_106
//           %8 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_12
//                OpStore %8 %uint_107
//           %9 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_13
//                OpStore %9 %uint_108
//          %10 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_14
//                OpStore %10 %uint_109
//          %11 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_15
//                OpStore %11 %uint_110
//          %12 = OpAccessChain %_ptr_Uniform_uint %Raw %uint_0 %uint_16
//                OpStore %12 %uint_111
