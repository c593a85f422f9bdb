// RUN: -T ms_6_5 -E mesh
// SHOW: call|^%struct|getelementptr
// RUN: -T as_6_5 -E task
// SHOW: call|^@|store
struct Payload {
  bool flag;
  float2x2 turn;
};
struct Vertex {
  float4 position : SV_Position;
};
struct Primitive {
  bool culled : SV_CullPrimitive;
};

[numthreads(2, 1, 1)]
[outputtopology("line")]
void mesh(uint i : SV_GroupIndex, in payload Payload given, out vertices Vertex ends[2], out indices uint2 lines[1],
          out primitives Primitive extras[1]) {
  SetMeshOutputCounts(2, 1);
  ends[i].position = given.turn[0][1];
  lines[0] = uint2(0, 1);
  extras[0].culled = given.flag;
}

groupshared Payload shared_payload;
[numthreads(1, 1, 1)]
void task() {
  shared_payload.turn[0][1] = 3;
  DispatchMesh(1, 2, 3, shared_payload);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ms_6_5 -E mesh
// %struct.Payload = type { i32, [2 x [2 x float]] }
//   %1 = call %struct.Payload* @dx.op.getMeshPayload.struct.Payload(i32 170)  ; GetMeshPayload
//   %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
//   call void @dx.op.setMeshOutputCounts(i32 168, i32 2, i32 1)  ; SetMeshOutputCounts
//   %3 = getelementptr inbounds %struct.Payload, %struct.Payload* %1, i32 0, i32 1, i32 1, i32 0
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float %4, i32 %2)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float %4, i32 %2)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float %4, i32 %2)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float %4, i32 %2)  ; StoreVertexOutput
//   call void @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 1, i32 undef)  ; EmitIndices
//   %5 = getelementptr inbounds %struct.Payload, %struct.Payload* %1, i32 0, i32 0
//   call void @dx.op.storePrimitiveOutput.i32(i32 172, i32 0, i32 0, i8 0, i32 %8, i32 0)  ; StorePrimitiveOutput
//
// ==== -T as_6_5 -E task
// @shared_payload = addrspace(3) global %struct.Payload undef, align 4
//   store float 3.000000e+00, float addrspace(3)* getelementptr inbounds (%struct.Payload, %struct.Payload addrspace(3)* @shared_payload, i32 0, i32 1, i32 1, i32 0), align 4
//   call void @dx.op.dispatchMesh.struct.Payload(i32 173, i32 1, i32 2, i32 3, %struct.Payload addrspace(3)* @shared_payload)  ; DispatchMesh
