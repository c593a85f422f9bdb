// RUN: -T cs_6_0 -spirv
// SHOW: OpStore
// RUN: -T cs_6_0 -D DIRECTLY

struct Instance {
  float4 rows[3];
};
StructuredBuffer<Instance> Instances;
RWStructuredBuffer<float> Out;
static const float2x2 kTurn = {0, 1, -1, 0};
static float beyond = kTurn[2].x;

[numthreads(1, 1, 1)]
void main() {
  Instance instance = Instances[0];
  float4 row = instance.rows[0];
  float2x2 turn = (float2x2)row;
  Out[0] = instance.rows[3][3];
  Out[1] = instance.rows[3].x;
  Out[2] = float2(row[4], 1).x;
  Out[3] = (int)row[4];
  Out[4] = turn[2].x;
  instance.rows[3].x = 1;
  if (false) Out[5] = row[4];
#ifdef DIRECTLY
  row = instance.rows[3];
  row[4] = 1;
  Out[6] = -turn[2][0];
#endif
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv
// stray_indices.hlsl:11:29: warning: the matrix has no row 2 [-Warray-bounds]
// static float beyond = kTurn[2].x;
//                             ^
// stray_indices.hlsl:18:26: warning: the array has no element 3 [-Warray-bounds]
//   Out[0] = instance.rows[3][3];
//                          ^
// stray_indices.hlsl:19:26: warning: the array has no element 3 [-Warray-bounds]
//   Out[1] = instance.rows[3].x;
//                          ^
// stray_indices.hlsl:20:23: warning: the vector has no component 4 [-Warray-bounds]
//   Out[2] = float2(row[4], 1).x;
//                       ^
// stray_indices.hlsl:21:21: warning: the vector has no component 4 [-Warray-bounds]
//   Out[3] = (int)row[4];
//                     ^
// stray_indices.hlsl:22:17: warning: the matrix has no row 2 [-Warray-bounds]
//   Out[4] = turn[2].x;
//                 ^
// stray_indices.hlsl:23:17: warning: the array has no element 3 [-Warray-bounds]
//   instance.rows[3].x = 1;
//                 ^
//                OpStore %1 %2
//                OpStore %3 %2
//                OpStore %4 %2
//                OpStore %5 %float_0
//                OpStore %6 %2
//
// ==== -T cs_6_0 -D DIRECTLY
// stray_indices.hlsl:11:29: warning: the matrix has no row 2 [-Warray-bounds]
// static float beyond = kTurn[2].x;
//                             ^
// stray_indices.hlsl:18:26: warning: the array has no element 3 [-Warray-bounds]
//   Out[0] = instance.rows[3][3];
//                          ^
// stray_indices.hlsl:19:26: warning: the array has no element 3 [-Warray-bounds]
//   Out[1] = instance.rows[3].x;
//                          ^
// stray_indices.hlsl:20:23: warning: the vector has no component 4 [-Warray-bounds]
//   Out[2] = float2(row[4], 1).x;
//                       ^
// stray_indices.hlsl:21:21: warning: the vector has no component 4 [-Warray-bounds]
//   Out[3] = (int)row[4];
//                     ^
// stray_indices.hlsl:22:17: warning: the matrix has no row 2 [-Warray-bounds]
//   Out[4] = turn[2].x;
//                 ^
// stray_indices.hlsl:23:17: warning: the array has no element 3 [-Warray-bounds]
//   instance.rows[3].x = 1;
//                 ^
// stray_indices.hlsl:26:23: error: the array has no element 3
//   row = instance.rows[3];
//                       ^
// stray_indices.hlsl:27:7: error: the vector has no component 4
//   row[4] = 1;
//       ^
// stray_indices.hlsl:28:18: error: the matrix has no row 2
//   Out[6] = -turn[2][0];
//                  ^
