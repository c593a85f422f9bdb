// RUN: -T ps_6_0 -Od
// SHOW: alloca|call .*@dx.op.(unary|storeOutput)
// Unrolling frees an array of vectors after DXIL has been made scalar.
float2 main(float2 x : X, bool swaps : S) : SV_Target {
  float2 rows[2];
  [unroll] for (int i = 0; i < 2; ++i) {
    rows[i] = x;
    if (swaps) rows[i].y = sin(x.x + i);
  }
  return rows[0] + rows[1];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %7 = call float @dx.op.unary.f32(i32 13, float %6)  ; Sin
//   %12 = call float @dx.op.unary.f32(i32 13, float %11)  ; Sin
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %15)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %16)  ; StoreOutput
