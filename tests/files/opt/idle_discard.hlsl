// A permutation without an alpha test must not keep a discard, which costs early depth tests.
// RUN: -T ps_6_0 -DALPHA=1
// SHOW: call.*(discard|storeOutput)
// RUN: -T ps_6_0 -DALPHA=1 -spirv
// SHOW: OpKill|OpStore
// RUN: -T ps_6_0 -DALPHA=0
// SHOW: call.*discard
float alpha() { return ALPHA; }

float main() : SV_Target {
  clip(alpha() - 0.5);
  return 1;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -DALPHA=1
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.000000e+00)  ; StoreOutput
//
// ==== -T ps_6_0 -DALPHA=1 -spirv
//                OpStore %out_var_SV_Target %float_1
//
// ==== -T ps_6_0 -DALPHA=0
//   call void @dx.op.discard(i32 82, i1 true)  ; Discard
