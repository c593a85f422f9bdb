// RUN: -T cs_6_0
// SHOW: ^  (br|switch|ret|  i32)|phi|label>|controlflow.hints"|unroll
RWBuffer<uint> data;

[numthreads(1, 1, 1)]
void main() {
  uint sum = 0;
  [loop] for (uint i = 0; i < data[0]; ++i) {
    [branch] if (data[i] == 7) break;
    switch (data[i + 1]) {
      case 1:
      case 2: sum += data[2];
      case 3: data[3] = sum; break;
      default: continue;
    }
    sum *= 3;
  }
  data[1] = sum;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   br label %2
// ; <label>:2                                       ; preds = %0, %23
//   %3 = phi i32 [ 0, %0 ], [ %25, %23 ]
//   %4 = phi i32 [ 0, %0 ], [ %24, %23 ]
//   br i1 %7, label %8, label %26
// ; <label>:8                                       ; preds = %2
//   br i1 %11, label %26, label %12, !dx.controlflow.hints !11
// ; <label>:12                                      ; preds = %8
//   switch i32 %15, label %23 [
//     i32 1, label %16
//     i32 2, label %16
//     i32 3, label %20
// ; <label>:16                                      ; preds = %12, %12
//   br label %20
// ; <label>:20                                      ; preds = %12, %16
//   %21 = phi i32 [ %4, %12 ], [ %19, %16 ]
//   br label %23
// ; <label>:23                                      ; preds = %12, %20
//   %24 = phi i32 [ %4, %12 ], [ %22, %20 ]
//   br label %2, !llvm.loop !12
// ; <label>:26                                      ; preds = %2, %8
//   ret void
// !11 = distinct !{!11, !"dx.controlflow.hints", i32 1}
// !13 = !{!"llvm.loop.unroll.disable"}
