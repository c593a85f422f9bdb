// RUN: -T cs_6_0 -E uses_wave_value
// SHOW: dx.break|^  br
// RUN: -T cs_6_0 -E unrelated
// SHOW: dx.break|^  br
RWBuffer<uint> data;

// The store must run while `first` is the same in every lane, so its block stays in the loop.
[numthreads(4, 1, 1)]
void uses_wave_value(uint i : SV_GroupIndex) {
  for (;;) {
    const uint first = WaveReadLaneFirst(i);
    if (first == i) {
      data[i] = WaveActiveSum(first);
      break;
    }
  }
}

[numthreads(4, 1, 1)]
void unrelated(uint i : SV_GroupIndex) {
  for (;;) {
    if (WaveReadLaneFirst(i) == i) {
      data[i] = 1;
      break;
    }
  }
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -E uses_wave_value
// @dx.break.cond = internal constant [1 x i32] zeroinitializer
//   %2 = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0), align 4
//   br label %5
//   br i1 %7, label %8, label %10
//   br i1 %3, label %11, label %10
//   br label %5
//
// ==== -T cs_6_0 -E unrelated
//   br label %3
//   br i1 %5, label %6, label %3
