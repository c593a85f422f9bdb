// RUN: -T vs_6_0 -E vertex
// SHOW: call.*(Input|Output)\.| = (mul|shl|add|select)
// RUN: -T ds_6_0 -E domain
// SHOW: call
// RUN: -T ps_6_1 -E pixel
// SHOW: call
float vertex(float2x3 turns[2] : T, float2 pair : P, uint i : I) : A { return turns[i][1][2] + pair[i]; }

struct Corner {
  float height : H;
};
[domain("tri")]
float domain(const OutputPatch<Corner, 3> patch, float edges[3] : SV_TessFactor, float inside : SV_InsideTessFactor,
             float3 where : SV_DomainLocation, uint id : SV_PrimitiveID) : A {
  return patch[id].height + edges[2] * where.z;
}

float pixel(float2 uv : UV, nointerpolation float id : ID, uint index : SV_SampleIndex, bool front : SV_IsFrontFace)
    : SV_Target {
  return front ? EvaluateAttributeAtSample(uv, index).y : GetAttributeAtVertex(id, 2);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0 -E vertex
//   %1 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)  ; LoadInput
//   %2 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 undef)  ; LoadInput
//   %3 = call i32 @dx.op.loadInput.i32(i32 4, i32 2, i32 0, i8 0, i32 undef)  ; LoadInput
//   %4 = mul i32 %3, 3
//   %5 = add i32 %4, 2
//   %6 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 %5, i8 1, i32 undef)  ; LoadInput
//   %8 = select i1 %7, float %2, float %1
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %9)  ; StoreOutput
//
// ==== -T ds_6_0 -E domain
//   %1 = call float @dx.op.loadPatchConstant.f32(i32 104, i32 0, i32 2, i8 0)  ; LoadPatchConstant
//   %2 = call float @dx.op.domainLocation.f32(i32 105, i8 2)  ; DomainLocation
//   %3 = call i32 @dx.op.primitiveID.i32(i32 108)  ; PrimitiveID
//   %4 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 %3)  ; LoadInput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %6)  ; StoreOutput
//
// ==== -T ps_6_1 -E pixel
//   %1 = call i32 @dx.op.sampleIndex.i32(i32 90)  ; SampleIndex
//   %2 = call i32 @dx.op.loadInput.i32(i32 4, i32 3, i32 0, i8 0, i32 undef)  ; LoadInput
//   %5 = call float @dx.op.evalSampleIndex.f32(i32 88, i32 0, i32 0, i8 1, i32 %1)  ; EvalSampleIndex
//   %7 = call float @dx.op.attributeAtVertex.f32(i32 137, i32 1, i32 0, i8 0, i8 2)  ; AttributeAtVertex
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %9)  ; StoreOutput
