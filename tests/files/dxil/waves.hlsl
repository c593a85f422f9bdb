// RUN: -T ps_6_5
// SHOW: call.*(wave|quad|coverage)|ishelper
// RUN: -T ps_6_7
// SHOW: call.*(quad|Helper)
float main(nointerpolation uint2 u : U, float f : F) : SV_Target {
  if (f < 0) discard;
  const uint4 mask = WaveMatch(u);
  return WaveActiveMax(u.x) + WaveActiveBitXor(u.y) + WavePrefixProduct(f) + WaveMultiPrefixSum(f, mask) +
         QuadReadAcrossY(f > 1) + QuadAny(f > 2) + IsHelperLane();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_5
// @dx.ishelper = internal global i32 0, align 4
//   %1 = call i32 @dx.op.coverage.i32(i32 91)  ; Coverage
//   store i32 %3, i32* @dx.ishelper, align 4
//   %9 = load i32, i32* @dx.ishelper, align 4
//   store i32 %10, i32* @dx.ishelper, align 4
//   %12 = call %dx.types.fouri32 @dx.op.waveMatch.i32(i32 165, i32 %4)  ; WaveMatch
//   %17 = call %dx.types.fouri32 @dx.op.waveMatch.i32(i32 165, i32 %5)  ; WaveMatch
//   %26 = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %4, i8 3, i8 1)  ; WaveActiveOp
//   %27 = call i32 @dx.op.waveActiveBit.i32(i32 120, i32 %5, i8 2)  ; WaveActiveBit
//   %30 = call float @dx.op.wavePrefixOp.f32(i32 121, float %6, i8 1, i8 0)  ; WavePrefixOp
//   %32 = call float @dx.op.waveMultiPrefixOp.f32(i32 166, float %6, i32 %19, i32 %21, i32 %23, i32 %25, i8 0, i8 0)  ; WaveMultiPrefixOp
//   %36 = call i32 @dx.op.quadOp.i32(i32 123, i32 %35, i8 1)  ; QuadOp
//   %42 = call i32 @dx.op.quadOp.i32(i32 123, i32 %41, i8 0)  ; QuadOp
//   %44 = call i32 @dx.op.quadOp.i32(i32 123, i32 %41, i8 1)  ; QuadOp
//   %46 = call i32 @dx.op.quadOp.i32(i32 123, i32 %41, i8 2)  ; QuadOp
//   %51 = load i32, i32* @dx.ishelper, align 4
//
// ==== -T ps_6_7
//   %31 = call i32 @dx.op.quadOp.i32(i32 123, i32 %30, i8 1)  ; QuadOp
//   %36 = call i1 @dx.op.quadVote.i1(i32 222, i1 %35, i8 0)  ; QuadVote
//   %39 = call i1 @dx.op.isHelperLane.i1(i32 221)  ; IsHelperLane
