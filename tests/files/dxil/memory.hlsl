// RUN: -T cs_6_0
// SHOW: ^@|alloca|getelementptr|atomicrmw|cmpxchg
groupshared float2 tile[4][3];
groupshared int counter;
static const uint2 table[2] = {uint2(1, 2), uint2(3, 4)};
RWBuffer<float> data;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  float2 local[3] = {data[0].xx, data[1].xx, data[2].xx};
  local[i].y = 5;
  tile[i][1].y = local[i + 1].y + table[i].x;
  int old;
  InterlockedMin(counter, -1);
  InterlockedCompareExchange(counter, 1, 2, old);
  data[i] = tile[2][1].x + old;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// @table = internal unnamed_addr constant [4 x i32] [i32 1, i32 2, i32 3, i32 4], align 4
// @tile = addrspace(3) global [24 x float] undef, align 4
// @counter = addrspace(3) global i32 undef, align 4
//   %1 = alloca [3 x float], align 4
//   %10 = getelementptr inbounds [3 x float], [3 x float]* %1, i32 0, i32 0
//   %11 = getelementptr inbounds [3 x float], [3 x float]* %1, i32 0, i32 1
//   %12 = getelementptr inbounds [3 x float], [3 x float]* %1, i32 0, i32 2
//   %13 = getelementptr inbounds [3 x float], [3 x float]* %1, i32 0, i32 %3
//   %15 = getelementptr inbounds [3 x float], [3 x float]* %1, i32 0, i32 %14
//   %18 = getelementptr inbounds [4 x i32], [4 x i32]* @table, i32 0, i32 %17
//   %24 = getelementptr inbounds [24 x float], [24 x float] addrspace(3)* @tile, i32 0, i32 %23
//   %25 = atomicrmw min i32 addrspace(3)* @counter, i32 -1 seq_cst
//   %26 = cmpxchg i32 addrspace(3)* @counter, i32 1, i32 2 seq_cst seq_cst
//   %28 = load float, float addrspace(3)* getelementptr inbounds ([24 x float], [24 x float] addrspace(3)* @tile, i32 0, i32 14), align 4
