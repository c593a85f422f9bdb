// A geometry shader's input may be a patch: primitive 8 has one control point, so 10 has three.
// RUN: -T gs_6_0
// SHOW: = !\{i32 \d+, i32 7,
struct Vertex {
  float4 position : SV_Position;
};

[maxvertexcount(7)]
void main(InputPatch<Vertex, 3> patch, inout PointStream<Vertex> stream) { stream.Append(patch[2]); }

// ---- Expected output; `make refresh` rewrites what follows. ----
// !12 = !{i32 10, i32 7, i32 1, i32 1, i32 1}
