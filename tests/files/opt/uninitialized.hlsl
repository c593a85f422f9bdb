// Only arithmetic that bears on a result is reported.
// RUN: -T ps_6_0 -E summed -fno-caret-diagnostics
// SHOW: = fadd|call .*storeOutput
// RUN: -T ps_6_0 -E unread -WX
// SHOW: call .*storeOutput
// RUN: -T ps_6_0 -E certain -fno-caret-diagnostics
// RUN: -T ps_6_0 -E certain -fno-caret-diagnostics -Wno-error=uninitialized
// SHOW: call .*storeOutput
// RUN: -T ps_6_0 -E beside_constant -fno-caret-diagnostics -WX
// SHOW: call .*storeOutput
// RUN: -T ps_6_0 -E among_themselves -fno-caret-diagnostics -WX
// SHOW: call .*FMax
// RUN: -T ps_6_0 -E in_vector -fno-caret-diagnostics
// RUN: -T ps_6_0 -E in_matrix -fno-caret-diagnostics
// RUN: -T ps_6_0 -E in_last_lane -fno-caret-diagnostics
// RUN: -T ps_6_0 -E in_last_lane -fno-caret-diagnostics -WX -Od
// SHOW: ^define
// RUN: -T ps_6_0 -E passed_by_dxc -fno-caret-diagnostics -WX
// SHOW: ^define
float summed(float x : X) : SV_Target {
  float sum;
  [unroll] for (int i = 0; i < 2; ++i) sum += sin(x + i);
  return sum;
}

float unread(float x : X) : SV_Target {
  float2 half_set, never_set;
  half_set.x = 1;
  half_set += x;
  never_set *= x;
  return half_set.x;
}

float certain(float x : X) : SV_Target {
  float offset;
  return x + offset;
}

float beside_constant() : SV_Target {
  float scale;
  return scale * 2;
}

float among_themselves(float x : X) : SV_Target {
  float knots[2];
  return max(x, mad(knots[1], -1, knots[0] * 0.5));
}

float4 in_vector(float4 x : X) : SV_Target {
  float4 sum;
  sum += x;
  return sum;
}

float2 in_matrix(float2x2 x : X) : SV_Target {
  float2x2 scale;
  return (x * scale)[1];
}

float4 in_last_lane(float4 x : X, float4 y : Y) : SV_Target {
  float4 colour;
  colour.rgb = x.rgb;
  return colour * y;
}

float2 passed_by_dxc(float2 x : X) : SV_Target {
  int count;
  float2 part;
  part.x = x.y;
  return count * x + fmod(part, x);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -E summed -fno-caret-diagnostics
// uninitialized.hlsl:22:44: warning: this computes with a value that was never set, and takes it as 0 [-Wuninitialized]
//   %3 = fadd fast float %1, 1.000000e+00
//   %5 = fadd fast float %2, %4
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %5)  ; StoreOutput
//
// ==== -T ps_6_0 -E unread -WX
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %2)  ; StoreOutput
//
// ==== -T ps_6_0 -E certain -fno-caret-diagnostics
// uninitialized.hlsl:36:12: error: this computes with a value that was never set, and takes it as 0 [-Werror,-Wuninitialized]
//
// ==== -T ps_6_0 -E certain -fno-caret-diagnostics -Wno-error=uninitialized
// uninitialized.hlsl:36:12: warning: this computes with a value that was never set, and takes it as 0 [-Wuninitialized]
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %1)  ; StoreOutput
//
// ==== -T ps_6_0 -E beside_constant -fno-caret-diagnostics -WX
// uninitialized.hlsl:41:16: warning: this computes with a value that was never set, and takes it as 0 [-Wuninitialized]
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 0.000000e+00)  ; StoreOutput
//
// ==== -T ps_6_0 -E among_themselves -fno-caret-diagnostics -WX
// uninitialized.hlsl:46:44: warning: this computes with a value that was never set, and takes it as 0 [-Wuninitialized]
// uninitialized.hlsl:46:17: warning: this computes with a value that was never set, and takes it as 0 [-Wuninitialized]
//   %2 = call float @dx.op.binary.f32(i32 35, float %1, float 0.000000e+00)  ; FMax
//
// ==== -T ps_6_0 -E in_vector -fno-caret-diagnostics
// uninitialized.hlsl:51:7: error: this computes with a value that was never set, and takes it as 0 [-Werror,-Wuninitialized]
//
// ==== -T ps_6_0 -E in_matrix -fno-caret-diagnostics
// uninitialized.hlsl:57:13: error: this computes with a value that was never set, and takes it as 0 [-Werror,-Wuninitialized]
//
// ==== -T ps_6_0 -E in_last_lane -fno-caret-diagnostics
// uninitialized.hlsl:63:17: error: this computes with a value that was never set, and takes it as 0 [-Werror,-Wuninitialized]
//
// ==== -T ps_6_0 -E in_last_lane -fno-caret-diagnostics -WX -Od
// uninitialized.hlsl:63:17: warning: this computes with a value that was never set, and takes it as 0 [-Wuninitialized]
// define void @in_last_lane() #0 {
//
// ==== -T ps_6_0 -E passed_by_dxc -fno-caret-diagnostics -WX
// uninitialized.hlsl:70:22: warning: this computes with a value that was never set, and takes it as 0 [-Wuninitialized]
// define void @passed_by_dxc() #0 {
