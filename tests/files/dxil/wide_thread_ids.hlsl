// A value that an operation gives converts to any type.
// RUN: -T cs_6_0
// SHOW: threadId.i32\(i32 93|zext
// RUN: -T cs_6_0 -spirv
// SHOW: OpUConvert
RWStructuredBuffer<uint64_t> ids;

[numthreads(8, 1, 1)]
void main(uint64_t id : SV_DispatchThreadID) { ids[0] = id; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0
//   %2 = call i32 @dx.op.threadId.i32(i32 93, i32 0)  ; ThreadId
//   %3 = zext i32 %2 to i64
//
// ==== -T cs_6_0 -spirv
//           %1 = OpUConvert %ulong %2
