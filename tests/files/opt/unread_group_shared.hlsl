// A permutation may fill a tile that it never reads. As with DXC, only DXIL then keeps the tile and its source.
// RUN: -T cs_6_0 -spirv
// SHOW: Binding|Workgroup
// RUN: -T cs_6_0
// SHOW: ^; [a-z]+ +(texture|UAV)|^@.*addrspace
Texture1D<float> source;
RWTexture1D<float> result;
groupshared float tile[64];

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  tile[thread] = source[thread];
  GroupMemoryBarrierWithGroupSync();
  result[thread] = 1;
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
