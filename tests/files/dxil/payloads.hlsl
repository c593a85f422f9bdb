// RUN: -T as_6_5 -E from_buffer
// SHOW: alloca|call.*dispatchMesh
// RUN: -T as_6_5 -E empty -fno-caret-diagnostics
struct Payload {
  float value;
};
StructuredBuffer<Payload> payloads;

[numthreads(1, 1, 1)]
void from_buffer(uint group : SV_GroupID) { DispatchMesh(1, 1, 1, payloads[group]); }

struct Empty {};

[numthreads(1, 1, 1)]
void empty() {
  Empty nothing;
  DispatchMesh(1, 1, 1, nothing);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T as_6_5 -E from_buffer
//   %1 = alloca %struct.Payload, align 4
//   call void @dx.op.dispatchMesh.struct.Payload(i32 173, i32 1, i32 1, i32 1, %struct.Payload* %1)  ; DispatchMesh
//
// ==== -T as_6_5 -E empty -fno-caret-diagnostics
// payloads.hlsl:17:3: error: the payload of DispatchMesh must hold at least 4 bytes
