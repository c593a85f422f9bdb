// RUN: -T ms_6_6 -fno-caret-diagnostics -E large_mesh
// RUN: -T ps_6_6 -fno-caret-diagnostics -E misplaced -DMISPLACED -Qkeep_reflect_in_dxil
// RUN: -T ps_6_6 -fno-caret-diagnostics -E large_element
struct Payload {
  float4 data[1024];
};
struct Vertex {
  float4 position : SV_Position;
  float4 rest[7] : REST;
};
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void large_mesh(in payload Payload given, out vertices Vertex corners[248], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(1, 0);
  corners[0].position = given.data[0];
}

#ifdef MISPLACED
struct Empty {};
cbuffer Constants {
  float first;
  Empty list[2];
};
float misplaced() : SV_Target { return first; }
#endif

StructuredBuffer<Payload> payloads;
float4 large_element() : SV_Target { return payloads[0].data[0]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ms_6_6 -fno-caret-diagnostics -E large_mesh
// declaration_errors.hlsl:12:6: error: the payload and outputs have 49152 bytes, but the limit is 48128
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E misplaced -DMISPLACED -Qkeep_reflect_in_dxil
// declaration_errors.hlsl:21:9: error: with -Qkeep_reflect_in_dxil, 'list' must start a row of 16 bytes
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E large_element
// declaration_errors.hlsl:26:27: error: the elements of 'payloads' have 16384 bytes, but the limit is 2048
