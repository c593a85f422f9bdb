// RUN: -T ps_6_6
// SHOW: call.*(storeOutput|createHandleFromHeap)
// RUN: -T ps_6_6 -spirv
// SHOW: Heap
// The outputs are 6, 3, 7 and a sample.
typedef precise float Exact;
groupshared uniform float unused;
struct Counter {
  float (count);
  float next() { return count += 2; }
};
struct Twin { float value; };
struct Ignored { [shader("pixel")] void method() {} };
static const Counter kStart = {1};
void add_five(inout Counter counter) { counter.count += 5; }
shared float (read)(const inout float (values)[2]) { return values[1]; }

float4 main() : SV_Target {
  Twin twin = {1};
  add_five((Counter)twin);
  Exact (pair)[2] = {0, 7};
  SamplerState state = ResourceDescriptorHeap[1];
  Texture2D<float> image = SamplerDescriptorHeap[2];
  return float4(twin.value, kStart.next(), read(pair), image.Sample(state, 0));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6
//   %1 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 1, i1 false, i1 false)  ; CreateHandleFromHeap
//   %3 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 2, i1 true, i1 false)  ; CreateHandleFromHeap
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 6.000000e+00)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 3.000000e+00)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 7.000000e+00)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %6)  ; StoreOutput
//
// ==== -T ps_6_6 -spirv
//                OpName %SamplerDescriptorHeap "SamplerDescriptorHeap"
//                OpName %ResourceDescriptorHeap "ResourceDescriptorHeap"
//                OpDecorate %SamplerDescriptorHeap DescriptorSet 0
//                OpDecorate %SamplerDescriptorHeap Binding 1
//                OpDecorate %ResourceDescriptorHeap DescriptorSet 0
//                OpDecorate %ResourceDescriptorHeap Binding 0
// %SamplerDescriptorHeap = OpVariable %_ptr_UniformConstant__runtimearr_type_image UniformConstant
// %ResourceDescriptorHeap = OpVariable %_ptr_UniformConstant__runtimearr_type_sampler UniformConstant
//           %1 = OpAccessChain %_ptr_UniformConstant_type_image %SamplerDescriptorHeap %uint_2
//           %2 = OpAccessChain %_ptr_UniformConstant_type_sampler %ResourceDescriptorHeap %uint_1
