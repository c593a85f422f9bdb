// RUN: -T ps_6_0
// SHOW: call.*UpdateCounter
RWStructuredBuffer<int> slots;
static uint unnamed = slots.IncrementCounter();

void main() {}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %2 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %1, i8 1)  ; BufferUpdateCounter
