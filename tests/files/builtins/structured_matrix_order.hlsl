// RUN: -T vs_6_6
// SHOW: extractvalue|= call.*BufferLoad
// RUN: -T vs_6_6 -spirv
// SHOW: Major
// _m01 lies 4 bytes in by rows, and 8 by columns. SPIR-V's names for the orientations are the reverse of HLSL's.
StructuredBuffer<row_major float2x2> declared;

float3 main(uint index : INDEX) : VALUES {
  StructuredBuffer<row_major float2x2> from_heap = ResourceDescriptorHeap[0];
  return float3(declared.Load(index)._m01, declared[index + 1]._m01, from_heap[index]._m01);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_6
//   %6 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %2, i32 %3, i32 0, i8 2, i32 4)  ; RawBufferLoad
//   %7 = extractvalue %dx.types.ResRet.f32 %6, 1
//   %9 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %2, i32 %8, i32 8, i8 1, i32 4)  ; RawBufferLoad
//   %10 = extractvalue %dx.types.ResRet.f32 %9, 0
//   %11 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %5, i32 %3, i32 8, i8 1, i32 4)  ; RawBufferLoad
//   %12 = extractvalue %dx.types.ResRet.f32 %11, 0
//
// ==== -T vs_6_6 -spirv
//                OpMemberDecorate %type_StructuredBuffer_mat2v2float 0 ColMajor
//                OpMemberDecorate %type_StructuredBuffer_mat2v2float_27 0 RowMajor
