// RUN: -T lib_6_5
// SHOW: ^define|^%(struct|class.matrix)|call.*(Ray|Hit|ToWorld|outside)|unreachable|element
struct Payload {
  float2x3 turn;
  float2 colour;
};
RaytracingAccelerationStructure scene;
float2 outside(float2 value);

[shader("anyhit")]
void any_hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  payload.turn[1][1] = ObjectToWorld3x4()[2][3];
  if (attributes.barycentrics.y > 0.5) IgnoreHit();
}

[shader("miss")]
void miss(inout Payload payload) {
  payload.colour = outside(RayTCurrent());
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// %struct.Payload = type { %class.matrix.float.2.3, <2 x float> }
// %struct.BuiltInTriangleIntersectionAttributes = type { <2 x float> }
// %class.matrix.float.2.3 = type { [2 x <3 x float>] }
// define void @"\01?any_hit@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z"(%struct.Payload*, %struct.BuiltInTriangleIntersectionAttributes*) #0 {
//   %3 = getelementptr inbounds %struct.BuiltInTriangleIntersectionAttributes, %struct.BuiltInTriangleIntersectionAttributes* %1, i32 0, i32 0, i32 1
//   %5 = call float @dx.op.objectToWorld.f32(i32 151, i32 2, i8 3)  ; ObjectToWorld
//   %6 = getelementptr inbounds %struct.Payload, %struct.Payload* %0, i32 0, i32 0, i32 0, i32 1, i32 0
//   call void @dx.op.ignoreHit(i32 155)  ; IgnoreHit
//   unreachable
// define void @"\01?miss@@YAXUPayload@@@Z"(%struct.Payload*) #0 {
//   %2 = call float @dx.op.rayTCurrent.f32(i32 154)  ; RayTCurrent
//   %3 = insertelement <2 x float> undef, float %2, i32 0
//   %4 = insertelement <2 x float> %3, float %2, i32 1
//   %5 = call <2 x float> @"\01?outside@@YA?AV?$vector@M$01@@V1@@Z"(<2 x float> %4)
//   %6 = extractelement <2 x float> %5, i32 0
//   %7 = extractelement <2 x float> %5, i32 1
//   %8 = getelementptr inbounds %struct.Payload, %struct.Payload* %0, i32 0, i32 1, i32 0
//   %9 = getelementptr inbounds %struct.Payload, %struct.Payload* %0, i32 0, i32 1, i32 1
