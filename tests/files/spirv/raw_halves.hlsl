// A 16-bit store must leave the other half of its word to whichever thread stores that.
// RUN: -T cs_6_2 -spirv -enable-16bit-types -Wno-conversion -E lone
// SHOW: OpAtomic|OpStore|OpLoad %uint
// Whole words need no atomics, nor do halves whose neighbour belongs to the same struct.
// RUN: -T cs_6_2 -spirv -enable-16bit-types -Wno-conversion -E aligned
// SHOW: OpAtomic|OpStore
// RUN: -T cs_6_2 -spirv -enable-16bit-types -Wno-conversion -E in_struct
// SHOW: OpAtomic|OpStore
// RUN: -T cs_6_2 -spirv -enable-16bit-types -Wno-conversion -E anywhere
// SHOW: OpAtomic|OpStore|OpBranch
RWByteAddressBuffer data;
struct Mixed { half weight; uint index; };

[numthreads(64, 1, 1)] void lone(uint3 id : SV_DispatchThreadID) { data.Store<uint16_t>(id.x * 2, id.y); }
[numthreads(64, 1, 1)] void aligned(uint3 id : SV_DispatchThreadID) { data.Store<half4>(id.x * 8 + 4, id.y); }
[numthreads(64, 1, 1)] void in_struct(uint3 id : SV_DispatchThreadID) { data.Store<Mixed>(id.x, (Mixed)id.y); }
[numthreads(64, 1, 1)] void anywhere(uint3 id : SV_DispatchThreadID) { data.Store<half2>(id.x, id.y); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_2 -spirv -enable-16bit-types -Wno-conversion -E lone
//           %1 = OpAtomicAnd %uint %2 %uint_1 %uint_0 %3
//           %4 = OpAtomicOr %uint %2 %uint_1 %uint_0 %5
//
// ==== -T cs_6_2 -spirv -enable-16bit-types -Wno-conversion -E aligned
//                OpStore %1 %2
//                OpStore %3 %4
//
// ==== -T cs_6_2 -spirv -enable-16bit-types -Wno-conversion -E in_struct
//                OpStore %1 %2
//                OpStore %3 %4
//
// ==== -T cs_6_2 -spirv -enable-16bit-types -Wno-conversion -E anywhere
//                OpBranchConditional %1 %2 %3
//                OpStore %4 %5
//                OpBranch %6
//           %7 = OpAtomicAnd %uint %8 %uint_1 %uint_0 %uint_65535
//           %9 = OpAtomicOr %uint %8 %uint_1 %uint_0 %10
//          %11 = OpAtomicAnd %uint %12 %uint_1 %uint_0 %uint_4294901760
//          %13 = OpAtomicOr %uint %12 %uint_1 %uint_0 %14
//                OpBranch %6
