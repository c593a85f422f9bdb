// RUN: -T lib_6_3 -DRESOURCE -fno-caret-diagnostics
// RUN: -T lib_6_3 -fno-caret-diagnostics
#ifdef RESOURCE
export float first(Buffer<float> data) { return data[0]; }
#else
[noinline] export float slope(float x) { return ddx(x); }
[shader("vertex")]
float vertex(float x : X) : A { return slope(x); }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3 -DRESOURCE -fno-caret-diagnostics
// linkage_errors.hlsl:4:14: error: 'first' is not inlined, so it cannot take a resource or a node's object, or return any object
//
// ==== -T lib_6_3 -fno-caret-diagnostics
// linkage_errors.hlsl:8:7: error: 'vertex' calls a function that uses what vertex shaders do not have
