// RUN: -T ps_6_6
// SHOW: call.*annotateHandle
float4 main() : SV_Target {
  RWTexture2D<unorm float4> normalized = ResourceDescriptorHeap[0];
  RWTexture2D<float4> plain = ResourceDescriptorHeap[0];
  return normalized[uint2(0, 0)] + plain[uint2(0, 0)];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %2 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %1, %dx.types.ResourceProperties { i32 4098, i32 1038 })  ; AnnotateHandle
//   %4 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 4098, i32 1033 })  ; AnnotateHandle
