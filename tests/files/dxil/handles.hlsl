// RUN: -T ps_6_0
// SHOW: call.*Handle[A-Za-z.]*\(| add 
// RUN: -T ps_6_6 -DHEAP
// SHOW: call.*Handle[A-Za-z.]*\(| add 
// RUN: -T lib_6_3
// SHOW: createHandleForLib.*\(i32 160|getelementptr
Buffer<float> many[] : register(t3, space1);
RWStructuredBuffer<uint> counted : register(u2);

[shader("pixel")]
float main(uint i : I) : SV_Target {
  float sum = many[NonUniformResourceIndex(i)][0];
  // One handle serves both branches.
  if (i > 1) {
    counted[counted.IncrementCounter()] = 1;
  } else {
    counted[0] = 2;
  }
#ifdef HEAP
  Texture2D<int2> heap = ResourceDescriptorHeap[i];
  sum += heap[uint2(0, 0)].x;
#endif
  return sum;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0
//   %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)  ; CreateHandle
//   %3 = add i32 %2, 3
//   %4 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %3, i1 true)  ; CreateHandle
//
// ==== -T ps_6_6 -DHEAP
//   %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 2, i32 2, i32 0, i8 1 }, i32 2, i1 false)  ; CreateHandleFromBinding
//   %2 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 36876, i32 4 })  ; AnnotateHandle
//   %4 = add i32 %3, 3
//   %5 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 3, i32 -1, i32 1, i8 0 }, i32 %4, i1 true)  ; CreateHandleFromBinding
//   %6 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %5, %dx.types.ResourceProperties { i32 10, i32 265 })  ; AnnotateHandle
//   %14 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %3, i1 false, i1 false)  ; CreateHandleFromHeap
//   %15 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %14, %dx.types.ResourceProperties { i32 2, i32 516 })  ; AnnotateHandle
//
// ==== -T lib_6_3
//   %2 = call %dx.types.Handle @"dx.op.createHandleForLib.class.RWStructuredBuffer<unsigned int>"(i32 160, %"class.RWStructuredBuffer<unsigned int>" %1)  ; CreateHandleForLib
//   %4 = getelementptr inbounds [0 x %"class.Buffer<float>"], [0 x %"class.Buffer<float>"]* @many, i32 0, i32 %3, !dx.nonuniform !26
//   %6 = call %dx.types.Handle @"dx.op.createHandleForLib.class.Buffer<float>"(i32 160, %"class.Buffer<float>" %5)  ; CreateHandleForLib
