// RUN: -T cs_6_9 -enable-16bit-types
// SHOW: ^  |^@
// RUN: -T cs_6_9 -enable-16bit-types --explain-flags
// SHOW: ^@
// A long vector stays whole. A short one is taken apart, but for its trips to a buffer.
RWByteAddressBuffer Data;
RWStructuredBuffer<float3> Points;
groupshared vector<int, 6> counts;

[numthreads(1, 1, 1)]
void main(uint at : SV_GroupID) {
  vector<half, 8> v = Data.Load<vector<half, 8> >(at * 16);
  v = select(isnan(v), 0, max(v, 0.5h) * 2);
  Data.Store(0, v);
  counts += (vector<int, 6>)v;
  Points[at] = Points[at + 1] * dot(v, v) + any(counts > 3);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_9 -enable-16bit-types
// @counts = addrspace(3) global <6 x i32> undef, align 4
//   %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 0, i32 0, i8 1 }, i32 0, i1 false)  ; CreateHandleFromBinding
//   %2 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4107, i32 0 })  ; AnnotateHandle
//   %3 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 1, i32 1, i32 0, i8 1 }, i32 1, i1 false)  ; CreateHandleFromBinding
//   %4 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 4108, i32 12 })  ; AnnotateHandle
//   %5 = call i32 @dx.op.groupId.i32(i32 94, i32 0)  ; GroupId
//   %6 = mul i32 %5, 16
//   %7 = call %dx.types.ResRet.v8f16 @dx.op.rawBufferVectorLoad.v8f16(i32 303, %dx.types.Handle %2, i32 %6, i32 undef, i32 2)  ; RawBufferVectorLoad
//   %8 = extractvalue %dx.types.ResRet.v8f16 %7, 0
//   %9 = call <8 x i1> @dx.op.isSpecialFloat.v8f16(i32 8, <8 x half> %8)  ; IsNaN
//   %10 = call <8 x half> @dx.op.binary.v8f16(i32 35, <8 x half> %8, <8 x half> <half 0xH3800, half 0xH3800, half 0xH3800, half 0xH3800, half 0xH3800, half 0xH3800, half 0xH3800, half 0xH3800>)  ; FMax
//   %11 = fmul fast <8 x half> %10, <half 0xH4000, half 0xH4000, half 0xH4000, half 0xH4000, half 0xH4000, half 0xH4000, half 0xH4000, half 0xH4000>
//   %12 = select <8 x i1> %9, <8 x half> zeroinitializer, <8 x half> %11
//   call void @dx.op.rawBufferVectorStore.v8f16(i32 304, %dx.types.Handle %2, i32 0, i32 undef, <8 x half> %12, i32 2)  ; RawBufferVectorStore
//   %13 = shufflevector <8 x half> %12, <8 x half> undef, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
//   %14 = fptosi <6 x half> %13 to <6 x i32>
//   %15 = load <6 x i32>, <6 x i32> addrspace(3)* @counts, align 4
//   %16 = add <6 x i32> %14, %15
//   store <6 x i32> %16, <6 x i32> addrspace(3)* @counts, align 4
//   %17 = add i32 %5, 1
//   %18 = call %dx.types.ResRet.v3f32 @dx.op.rawBufferVectorLoad.v3f32(i32 303, %dx.types.Handle %4, i32 %17, i32 0, i32 4)  ; RawBufferVectorLoad
//   %19 = extractvalue %dx.types.ResRet.v3f32 %18, 0
//   %20 = extractelement <3 x float> %19, i32 0
//   %21 = extractelement <3 x float> %19, i32 1
//   %22 = extractelement <3 x float> %19, i32 2
//   %23 = call half @dx.op.dot.v8f16(i32 311, <8 x half> %12, <8 x half> %12)  ; FDot
//   %24 = fpext half %23 to float
//   %25 = fmul fast float %20, %24
//   %26 = fmul fast float %21, %24
//   %27 = fmul fast float %22, %24
//   %28 = icmp sgt <6 x i32> %16, <i32 3, i32 3, i32 3, i32 3, i32 3, i32 3>
//   %29 = call i1 @dx.op.vectorReduce.v6i1(i32 310, <6 x i1> %28)  ; VectorReduceOr
//   %30 = uitofp i1 %29 to float
//   %31 = fadd fast float %25, %30
//   %32 = fadd fast float %26, %30
//   %33 = fadd fast float %27, %30
//   %34 = insertelement <3 x float> undef, float %31, i32 0
//   %35 = insertelement <3 x float> %34, float %32, i32 1
//   %36 = insertelement <3 x float> %35, float %33, i32 2
//   call void @dx.op.rawBufferVectorStore.v3f32(i32 304, %dx.types.Handle %4, i32 %5, i32 0, <3 x float> %36, i32 4)  ; RawBufferVectorStore
//   ret void
//
// ==== -T cs_6_9 -enable-16bit-types --explain-flags
// Raw and structured buffers: long_vectors.hlsl:6:21: RWByteAddressBuffer Data;
// Use native low precision: long_vectors.hlsl:16:33: Points[at] = Points[at + 1] * dot(v, v) + any(counts > 3);
// Resources may not alias: long_vectors.hlsl:12:23: vector<half, 8> v = Data.Load<vector<half, 8> >(at * 16);
// @counts = addrspace(3) global <6 x i32> undef, align 4
