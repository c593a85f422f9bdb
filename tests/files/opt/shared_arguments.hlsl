// A mesh shader's thread stores only what its helpers stored.
// RUN: -T ms_6_5 -E whole_arrays
// SHOW: call void @dx.op.(store|emit)
// RUN: -T ms_6_5 -E whole_arrays -Od
// SHOW: call void @dx.op.(store|emit)
// RUN: -T ms_6_5 -E whole_arrays -spirv -fspv-target-env=vulkan1.3
// SHOW: OpStore|OpLoad
// RUN: -T ms_6_5 -E elements
// SHOW: call void @dx.op.(store|emit)|br
// RUN: -T cs_6_0 -E one_field
// SHOW: call .*@dx.op.buffer
struct Vertex {
  float4 position : SV_Position;
  float2 uv : TEXCOORD;
};

void set_vertex(uint at, out Vertex all[32]) {
  all[at].position = at;
  all[at].uv.y = at;
}

void set_triangle(uint at, inout uint3 all[32]) { all[at] = uint3(0, 1, at); }

[outputtopology("triangle")] [numthreads(32, 1, 1)]
void whole_arrays(uint thread : SV_GroupIndex, out vertices Vertex verts[32], out indices uint3 triangles[32]) {
  SetMeshOutputCounts(32, 32);
  set_vertex(thread, verts);
  set_triangle(thread, triangles);
}

void set_and_read(inout Vertex one) {
  one.uv = 0.5;
  one.position = one.uv.xyxy;
}

void set_by_corners(out uint3 corners) {
  corners.xy = 1;
  corners.z = 2;
}

[outputtopology("triangle")] [numthreads(32, 1, 1)]
void elements(uint thread : SV_GroupIndex, out vertices Vertex verts[32], out indices uint3 triangles[32]) {
  SetMeshOutputCounts(32, 32);
  set_and_read(verts[thread]);
  set_by_corners(triangles[thread]);
}

struct Particle {
  float3 position;
  float3 velocity;
  float age;
};
RWStructuredBuffer<Particle> particles;

void advance(inout Particle particle) {
  particle.position += particle.velocity;
  particle.position *= 2;
}

[numthreads(32, 1, 1)]
void one_field(uint thread : SV_GroupIndex) { advance(particles[thread]); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ms_6_5 -E whole_arrays
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 1, i32 0, i8 1, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.emitIndices(i32 169, i32 %1, i32 0, i32 1, i32 %1)  ; EmitIndices
//
// ==== -T ms_6_5 -E whole_arrays -Od
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 1, i32 0, i8 1, float %2, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.emitIndices(i32 169, i32 %1, i32 0, i32 1, i32 %1)  ; EmitIndices
//
// ==== -T ms_6_5 -E whole_arrays -spirv -fspv-target-env=vulkan1.3
//           %1 = OpLoad %uint %gl_LocalInvocationIndex
//                OpStore %2 %3
//                OpStore %4 %5
//                OpStore %6 %7
//
// ==== -T ms_6_5 -E elements
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float 5.000000e-01, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float 5.000000e-01, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float 5.000000e-01, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float 5.000000e-01, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 1, i32 0, i8 0, float 5.000000e-01, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.storeVertexOutput.f32(i32 171, i32 1, i32 0, i8 1, float 5.000000e-01, i32 %1)  ; StoreVertexOutput
//   call void @dx.op.emitIndices(i32 169, i32 %1, i32 1, i32 1, i32 2)  ; EmitIndices
//
// ==== -T cs_6_0 -E one_field
//   %3 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 %2, i32 0)  ; BufferLoad
//   %7 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %1, i32 %2, i32 12)  ; BufferLoad
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %1, i32 %2, i32 0, float %14, float %15, float %16, float undef, i8 7)  ; BufferStore
