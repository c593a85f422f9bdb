// A 64-bit texel is one component, which any device can load, and cutting it down needs no 16-bit type.
// RUN: -T cs_6_6 -enable-16bit-types
// SHOW: call .*annotateHandle|Additional Formats|native low precision| = (and|trunc|shl|ashr)
RWBuffer<uint64_t> texels;
RWStructuredBuffer<int2> results;

[numthreads(1, 1, 1)]
void main() {
  uint64_t texel = texels[0];
  results[0] = int2(uint16_t(texel), int16_t(texel));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %2 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4106, i32 261 })  ; AnnotateHandle
//   %4 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 4108, i32 8 })  ; AnnotateHandle
//   %10 = shl i64 %9, 32
//   %12 = trunc i64 %11 to i32
//   %13 = and i32 %12, 65535
//   %14 = shl i32 %12, 16
//   %15 = ashr i32 %14, 16
