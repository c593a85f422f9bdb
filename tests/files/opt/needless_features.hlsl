// Neither groupshared memory that nothing reads, nor an index that only passes through 64 bits, needs a feature.
// RUN: -T cs_6_6 -Wno-conversion
// SHOW: to i64|double|createHandleFromHeap\(i32 218
// RUN: -T cs_6_6 -Wno-conversion -spirv -fspv-target-env=vulkan1.2
// SHOW: OpCapability
groupshared double unread;

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  unread = thread;
  RWBuffer<float> chosen = ResourceDescriptorHeap[NonUniformResourceIndex(uint64_t(thread))];
  chosen[0] = 1;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_6 -Wno-conversion
//   %2 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %1, i1 false, i1 true)  ; CreateHandleFromHeap
//
// ==== -T cs_6_6 -Wno-conversion -spirv -fspv-target-env=vulkan1.2
//                OpCapability Shader
//                OpCapability ImageBuffer
//                OpCapability RuntimeDescriptorArray
//                OpCapability ShaderNonUniform
//                OpCapability StorageTexelBufferArrayNonUniformIndexing
