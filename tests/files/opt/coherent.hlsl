// `globallycoherent` belongs to the variable, field, parameter or result, whatever was assigned to it. In a handle's
// properties, 20491 is a coherent raw buffer and 4107 a plain one.
// RUN: -T cs_6_6 -E from_heap
// SHOW: call .*(FromHeap|annotateHandle)
// RUN: -T cs_6_6 -E declared
// SHOW: call .*annotateHandle
// RUN: -T cs_6_6 -E declared -spirv
// SHOW: Coherent
typedef globallycoherent RWByteAddressBuffer Coherent;
struct Queues {
  globallycoherent RWByteAddressBuffer each[2];
};
static Coherent kept;
uint choice;

void store(globallycoherent RWByteAddressBuffer buffer) { buffer.Store(0, 1); }
globallycoherent RWByteAddressBuffer promote(RWByteAddressBuffer buffer) { return buffer; }
void fetch(out RWByteAddressBuffer buffer) { buffer = ResourceDescriptorHeap[4]; }

[numthreads(1, 1, 1)]
void from_heap() {
  RWByteAddressBuffer plain = ResourceDescriptorHeap[1];
  store(plain);
  kept = ResourceDescriptorHeap[2];
  kept.Store(0, 2);
  RWByteAddressBuffer third = ResourceDescriptorHeap[3];
  promote(third).Store(0, 3);
  Coherent filled;
  fetch(filled);
  filled.Store(0, 4);
  Queues queues;
  queues.each[0] = ResourceDescriptorHeap[5];
  queues.each[1] = kept;
  queues.each[choice].Store(0, 5);
  RWByteAddressBuffer untouched = ResourceDescriptorHeap[6];
  untouched.Store(0, 6);
}

RWByteAddressBuffer bound;

[numthreads(1, 1, 1)]
void declared() { store(bound); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_6 -E from_heap
//   %3 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 13, i32 4 })  ; AnnotateHandle
//   %4 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 1, i1 false, i1 false)  ; CreateHandleFromHeap
//   %5 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 20491, i32 0 })  ; AnnotateHandle
//   %6 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 2, i1 false, i1 false)  ; CreateHandleFromHeap
//   %7 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %6, %dx.types.ResourceProperties { i32 20491, i32 0 })  ; AnnotateHandle
//   %8 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 3, i1 false, i1 false)  ; CreateHandleFromHeap
//   %9 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %8, %dx.types.ResourceProperties { i32 20491, i32 0 })  ; AnnotateHandle
//   %10 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 4, i1 false, i1 false)  ; CreateHandleFromHeap
//   %11 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %10, %dx.types.ResourceProperties { i32 20491, i32 0 })  ; AnnotateHandle
//   %18 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %17, i1 false, i1 false)  ; CreateHandleFromHeap
//   %19 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %18, %dx.types.ResourceProperties { i32 20491, i32 0 })  ; AnnotateHandle
//   %20 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 6, i1 false, i1 false)  ; CreateHandleFromHeap
//   %21 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %20, %dx.types.ResourceProperties { i32 4107, i32 0 })  ; AnnotateHandle
//
// ==== -T cs_6_6 -E declared
//   %2 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 20491, i32 0 })  ; AnnotateHandle
//
// ==== -T cs_6_6 -E declared -spirv
//                OpDecorate %bound Coherent
