// RUN: -T lib_6_6
// SHOW: ^@|^define
cbuffer Blur { float weight; }
RWBuffer<float> output;

[shader("compute")] [numthreads(1, 1, 1)]
void Blur(uint i : SV_GroupIndex) {
  static const float Blur[3] = {1, 5, 7};
  output[0] = Blur[i] * weight;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// @Blur.1 = external constant %dx.types.Handle, align 4
// @output = external constant %dx.types.Handle, align 4
// @Blur.2 = internal unnamed_addr constant [3 x float] [float 1.000000e+00, float 5.000000e+00, float 7.000000e+00], align 4
// define void @Blur() #0 {
