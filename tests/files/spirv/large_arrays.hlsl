// RUN: -T cs_6_0 -spirv -DFILL=0
// SHOW: OpConstantNull|OpVariable.*Private
// RUN: -T cs_6_0 -spirv -DFILL=1 -fno-caret-diagnostics
static uint table[66000] = (uint[66000])FILL;
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void main() {
  table[data[0]] = 2;
  data[1] = table[data[2]];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -DFILL=0
//           %1 = OpConstantNull %_arr_uint_uint_66000
//       %table = OpVariable %_ptr_Private__arr_uint_uint_66000 Private %1
//
// ==== -T cs_6_0 -spirv -DFILL=1 -fno-caret-diagnostics
// large_arrays.hlsl:9:18: error: this needs a SPIR-V instruction of more than 65535 words
