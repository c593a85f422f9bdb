// A permutation may fill a tile that it never reads. As with DXC, only DXIL then keeps the tile and its source.
// RUN: -T cs_6_0 -spirv
// SHOW: Binding|Workgroup
// RUN: -T cs_6_0
// SHOW: ^; [a-z]+ +(texture|UAV)|^@.*addrspace
// Or it reads the tile for a term that its options leave out.
// RUN: -T cs_6_0 -spirv -DWEIGHT=0
// SHOW: Binding|Workgroup
// RUN: -T cs_6_0 -spirv -DWEIGHT=2
// SHOW: Binding|OpVariable.*Workgroup
Texture1D<float> source;
RWTexture1D<float> result;
groupshared float tile[64];

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  tile[thread] = source[thread];
  GroupMemoryBarrierWithGroupSync();
#ifdef WEIGHT
  result[thread] = 1 + tile[63 - thread] * WEIGHT;
#else
  result[thread] = 1;
#endif
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv
//                OpDecorate %result Binding 1
//
// ==== -T cs_6_0
// ; source                            texture     f32          1d      T0             t0     1
// ; result                                UAV     f32          1d      U0             u0     1
// @tile = addrspace(3) global [64 x float] undef, align 4
//
// ==== -T cs_6_0 -spirv -DWEIGHT=0
//                OpDecorate %result Binding 1
//
// ==== -T cs_6_0 -spirv -DWEIGHT=2
//                OpDecorate %source Binding 0
//                OpDecorate %result Binding 1
//        %tile = OpVariable %_ptr_Workgroup__arr_float_uint_64 Workgroup
