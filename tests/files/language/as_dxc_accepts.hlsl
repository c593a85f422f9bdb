// What C++ would refuse, but DXC compiles and engines rely on.
// RUN: -T ps_6_2 -enable-16bit-types
// SHOW: call .*storeOutput|^; +float [a-z:]+;
// RUN: -T ps_6_6 -E unpacked
// SHOW: call .*unpack
// RUN: -T lib_6_7 -D RAYS
// SHOW: call .*traceRay
namespace lighting {
cbuffer Sun {
  float strength;
};
}

struct Path {
  float weight;
};
struct Roulette {
  float halve(inout Path path) { return path.weight /= 2; }
};

#ifdef RAYS
RaytracingAccelerationStructure scene;
void trace() {
  Path unqualified = {1};
  TraceRay(scene, 0, 0xFF, 0, 0, 0, (RayDesc)0, unqualified);
}
[shader("raygeneration")] void go() { trace(); }
#elif !defined(__HLSL_ENABLE_16_BIT)
int4 unpacked(uint bytes : BYTES) : SV_Target { return unpack_s8s16(bytes); }
#else
float4 main() : SV_Target {
  const Path fixed = {6};
  Roulette roulette;
  const float halved = roulette.halve(fixed);
  return float4(halved, fixed.weight, asuint16(2), strength);
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_2 -enable-16bit-types
// ;   float strength;                                   ; Offset:    0
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 3.000000e+00)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 6.000000e+00)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 1.638400e+04)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %3)  ; StoreOutput
//
// ==== -T ps_6_6 -E unpacked
//   %2 = call %dx.types.fouri16 @dx.op.unpack4x8.i16(i32 219, i8 1, i32 %1)  ; Unpack4x8
//
// ==== -T lib_6_7 -D RAYS
//   call void @dx.op.traceRay.struct.Path(i32 157, %dx.types.Handle %4, i32 0, i32 255, i32 0, i32 0, i32 0, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, %struct.Path* %1)  ; TraceRay
