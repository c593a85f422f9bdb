// RUN: -T lib_6_5 -fno-caret-diagnostics
// RUN: -T vs_6_0 -DUNSIZED -fno-caret-diagnostics
struct Textured {
  Texture2D image : IMAGE;
};
struct Face {
  linear float shade : SHADE;
};

#ifdef UNSIZED
void main(float weights[] : WEIGHTS) {}
#else
[shader("vertex")] Textured resource_field() {
  Textured result;
  return result;
}
[shader("compute")] [numthreads(1, 1, 1)] void compute_output(out float result : RESULT) { result = 0; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void blended_face(out primitives Face faces[1], out indices uint2 lines[1]) {}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_5 -fno-caret-diagnostics
// port_errors.hlsl:4:13: error: 'image' has type 'Texture2D<float4>', which cannot pass between stages
// port_errors.hlsl:17:48: error: a compute shader cannot have 'RESULT' as this kind of input or output
// port_errors.hlsl:17:82: note: 'RESULT' is used here
// port_errors.hlsl:19:6: error: 'SHADE' belongs to a primitive, so it cannot be interpolated
// port_errors.hlsl:7:24: note: 'SHADE' is used here
//
// ==== -T vs_6_0 -DUNSIZED -fno-caret-diagnostics
// port_errors.hlsl:11:17: error: 'weights' passes between stages, so its array needs a size
