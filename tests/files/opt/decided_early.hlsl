// RUN: -T ps_6_0 -HV 2018 -E opposites
// SHOW: ^; \w+ +(texture|cbuffer) |storeOutput.*;
// RUN: -T ps_6_0 -HV 2018 -E unordered
// SHOW: fcmp
// RUN: -T ps_6_0 -E not_a_number
// SHOW: ^; \S+ +cbuffer |storeOutput.*;
// RUN: -T ps_6_0 -E flat_table
// SHOW: ^; \S+ +cbuffer |storeOutput.*;
// RUN: -T ps_6_0 -E never_read
// SHOW: ^; \S+ +cbuffer |storeOutput.*;
// RUN: -T ms_6_5 -E overwritten
// SHOW: groupId|storeVertexOutput.*;
// What cannot bear on the result binds nothing and reads no input, as with DXC.
Buffer<float> near, far;
uint position;
float scale;

float opposites(int depth : DEPTH) : SV_Target {
  Buffer<float> chosen = far;
  if (depth < 7 || depth >= 7) chosen = near;
  return chosen[0] + (depth == 3 && depth != 3 ? far[1] : 0);
}

// Both are false for a NaN, so both stay.
float unordered(float depth : DEPTH) : SV_Target { return depth < 7 || depth >= 7; }

float4 not_a_number() : SV_Target {
  const float nan = asfloat(0x7FC00000);
  return float4(nan * scale + scale, nan - scale, nan / scale, scale / nan);
}

static float halves[2][3] = {0.5, 0.5, 0.5, 0.5, 0.5, 0.5};
float flat_table() : SV_Target { return halves[position & 1][position >> 1]; }

static float trace[4] = {1, 2, 3, 4};
float never_read() : SV_Target {
  trace[position] = scale;
  return 1;
}

struct Vertex { float2 place : PLACE; };
[outputtopology("line")]
[numthreads(1, 1, 1)]
void overwritten(uint group : SV_GroupID, out vertices Vertex corners[2]) {
  SetMeshOutputCounts(2, 0);
  corners[0].place = group;
  corners[0].place = 4;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -HV 2018 -E opposites
// ; near                              texture     f32         buf      T0             t0     1
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %3)  ; StoreOutput
//
// ==== -T ps_6_0 -HV 2018 -E unordered
//   %2 = fcmp fast olt float %1, 7.000000e+00
//   %3 = fcmp fast oge float %1, 7.000000e+00
//
// ==== -T ps_6_0 -E not_a_number
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 0x7FF8000000000000)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 0x7FF8000000000000)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 0x7FF8000000000000)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 0x7FF8000000000000)  ; StoreOutput
//
// ==== -T ps_6_0 -E flat_table
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 5.000000e-01)  ; StoreOutput
//
// ==== -T ps_6_0 -E never_read
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.000000e+00)  ; StoreOutput
//
// ==== -T ms_6_5 -E overwritten
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float 4.000000e+00, i32 0)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float 4.000000e+00, i32 0)  ; StoreVertexOutput
