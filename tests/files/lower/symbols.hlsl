// RUN: -T lib_6_3
// SHOW: ^define

namespace geometry {
struct Ray {
  float3 origin;
};
export Ray advance(Ray ray, float3 step, inout Ray previous) { return ray; }
}

enum Mode { kFast };

export void scalars(bool a, int b, uint c, double d, half e, min16float f, uint64_t g, Mode h) {}
export float2x3 arrays(float4 a[2][11], inout float b[100], out int c, out int d) { return c = d = 0; }

struct Payload {
  uint hits;
};

[shader("miss")]
void missed(inout Payload payload) {}

// ---- Expected output; `make refresh` rewrites what follows. ----
// define void @"\01?advance@geometry@@YA?AURay@1@U21@V?$vector@M$02@@U21@@Z"(%"struct.geometry::Ray"*, %"struct.geometry::Ray"*, <3 x float>, %"struct.geometry::Ray"*) #0 {
// define void @"\01?scalars@@YAX_NHIN$halff@$min16f@_KW4Mode@@@Z"(i1, i32, i32, double, float, half, i64, i32) #0 {
// define %class.matrix.float.2.3 @"\01?arrays@@YA?AV?$matrix@M$01$02@@Y11L@V?$vector@M$03@@Y0GE@$$CAMAIAH2@Z"([2 x [11 x <4 x float>]]*, [100 x float]*, i32*, i32*) #0 {
// define void @"\01?missed@@YAXUPayload@@@Z"(%struct.Payload*) #0 {
