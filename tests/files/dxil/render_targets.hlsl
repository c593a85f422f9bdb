// RUN: -T ps_6_0 -fno-caret-diagnostics
// SHOW: warning|call void @dx.op.storeOutput|icmp
void main(uint i : I, out float2 partial : SV_Target0, out float picked[2] : SV_Target2) {
  partial.y = 1;
  picked[0] = 2;
  picked[1] = 3;
  picked[i] = 4;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// render_targets.hlsl:3:44: warning: not every component of SV_Target0 is written [-Winline-asm]
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 1.000000e+00)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0, float %6)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %7)  ; StoreOutput
