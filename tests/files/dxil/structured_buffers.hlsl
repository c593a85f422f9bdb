// RUN: -T cs_6_0
// SHOW: call.*(Load|Store|Double)\.
// RUN: -T cs_6_6
// SHOW: call.*(Load|Store|Double)\.
struct Item {
  float4 colour;
  float3x2 turn;
  double weight;
  bool flag;
};
StructuredBuffer<Item> items;
RWStructuredBuffer<Item> results;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
  results[i].colour.z = items[i].colour.y + items[i].colour.w;
  results[i].turn = items[i].turn;
  results[0].turn[2] = 1;
  results[i].weight = items[i].weight;
  results[i].flag = !items[i].flag;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0
//   %4 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 %3, i32 0)  ; BufferLoad
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %2, i32 %3, i32 8, float %7, float undef, float undef, float undef, i8 1)  ; BufferStore
//   %8 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 %3, i32 16)  ; BufferLoad
//   %13 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 %3, i32 32)  ; BufferLoad
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %2, i32 %3, i32 16, float %9, float %10, float %11, float %12, i8 15)  ; BufferStore
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %2, i32 %3, i32 32, float %14, float %15, float undef, float undef, i8 3)  ; BufferStore
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %2, i32 0, i32 24, float 1.000000e+00, float undef, float undef, float undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %2, i32 0, i32 36, float 1.000000e+00, float undef, float undef, float undef, i8 1)  ; BufferStore
//   %16 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 %3, i32 40)  ; BufferLoad
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 %3, i32 40, i32 %17, i32 %18, i32 undef, i32 undef, i8 3)  ; BufferStore
//   %19 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 %3, i32 48)  ; BufferLoad
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %2, i32 %3, i32 48, i32 %22, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//
// ==== -T cs_6_6
//   %6 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %2, i32 %5, i32 0, i8 10, i32 4)  ; RawBufferLoad
//   call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %4, i32 %5, i32 8, float %9, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
//   %10 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %2, i32 %5, i32 16, i8 15, i32 4)  ; RawBufferLoad
//   %15 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %2, i32 %5, i32 32, i8 3, i32 4)  ; RawBufferLoad
//   call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %4, i32 %5, i32 16, float %11, float %12, float %13, float %14, i8 15, i32 4)  ; RawBufferStore
//   call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %4, i32 %5, i32 32, float %16, float %17, float undef, float undef, i8 3, i32 4)  ; RawBufferStore
//   call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %4, i32 0, i32 24, float 1.000000e+00, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
//   call void @dx.op.rawBufferStore.f32(i32 140, %dx.types.Handle %4, i32 0, i32 36, float 1.000000e+00, float undef, float undef, float undef, i8 1, i32 4)  ; RawBufferStore
//   %18 = call %dx.types.ResRet.f64 @dx.op.rawBufferLoad.f64(i32 139, %dx.types.Handle %2, i32 %5, i32 40, i8 1, i32 8)  ; RawBufferLoad
//   call void @dx.op.rawBufferStore.f64(i32 140, %dx.types.Handle %4, i32 %5, i32 40, double %19, double undef, double undef, double undef, i8 1, i32 8)  ; RawBufferStore
//   %20 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %2, i32 %5, i32 48, i8 1, i32 4)  ; RawBufferLoad
//   call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %4, i32 %5, i32 48, i32 %23, i32 undef, i32 undef, i32 undef, i8 1, i32 4)  ; RawBufferStore
