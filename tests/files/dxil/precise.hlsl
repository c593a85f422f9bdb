// RUN: -T vs_6_2 -denorm ftz
// SHOW: = f|call.*(unary|tertiary)|^attributes.*denorm
// RUN: -T vs_6_0 -Gis
// SHOW: = f
void main(float a : A, float b : B, out precise float exact : X, out float loose : Y) {
  exact = mad(a, b, 2) - a;
  loose = sin(b) / a;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_2 -denorm ftz
//   %3 = call float @dx.op.tertiary.f32(i32 46, float %1, float %2, float 2.000000e+00), !dx.precise !15  ; FMad
//   %4 = fsub float %3, %1
//   %5 = call float @dx.op.unary.f32(i32 13, float %2)  ; Sin
//   %6 = fdiv fast float %5, %1
// attributes #0 = { nounwind "fp32-denorm-mode"="ftz" }
//
// ==== -T vs_6_0 -Gis
//   %4 = fsub float %3, %1
//   %6 = fdiv float %5, %1
