// A shader keeps its signature, and no other shader's, whatever the two have in common.
// LIBRARY: all -T lib_6_5 -pack-optimized
// RUN: -link all -T hs_6_0 -E second_hull
// SHOW: dx.op.(load|store)\w+.f32\(i32 \d
// RUN: -link all -T gs_6_0 -E second_geometry
// SHOW: dx.op.(storeOutput.f32|emitStream)\(i32 \d
// RUN: -link all -T lib_6_5 -exports left,right=first_geometry;first_hull;second_hull
// SHOW: ^define|emitStream\(i32 \d
// RUN: -link all -T ps_6_0 -E packed
// SHOW: ^; [A-C] +0 +[xyzw ]+\d +NONE

struct Corner { float height : HEIGHT; };
struct Factors { float edges[2] : SV_TessFactor; };
Factors factors(InputPatch<Corner, 2> patch, uint id : SV_PrimitiveID) {
  Factors result = {patch[1].height, id};
  return result;
}

#define HULL [shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")] \
  [outputcontrolpoints(2)] [patchconstantfunc("factors")]
HULL Corner first_hull(InputPatch<Corner, 2> patch) { return patch[0]; }
HULL Corner second_hull(uint id : SV_PrimitiveID, uint at : SV_OutputControlPointID, InputPatch<Corner, 2> patch) {
  return patch[at ^ (id & 1)];
}

void emit(inout PointStream<Corner> stream, float height) {
  Corner corner = {height};
  stream.Append(corner);
}
[shader("geometry")] [maxvertexcount(1)] void first_geometry(point Corner given[1], inout PointStream<Corner> stream) {
  emit(stream, 1);
}
[shader("geometry")] [maxvertexcount(1)] void second_geometry(point Corner given[1], inout PointStream<Corner> stream) {
  emit(stream, 2);
}

[shader("pixel")] float packed(float a : A, float4 b : B, float3 c : C) : SV_Target {
  return a + b.x + c.x;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -link all -T hs_6_0 -E second_hull
//   %5 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 %4)  ; LoadInput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %5)  ; StoreOutput
//   %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 1)  ; LoadInput
//   call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float %1)  ; StorePatchConstant
//   call void @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float %3)  ; StorePatchConstant
//
// ==== -link all -T gs_6_0 -E second_geometry
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 2.000000e+00)  ; StoreOutput
//   call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream
//
// ==== -link all -T lib_6_5 -exports left,right=first_geometry;first_hull;second_hull
// define void @left() #0 {
//   call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream
// define void @right() #0 {
//   call void @dx.op.emitStream(i32 97, i8 0)  ; EmitStream
// define void @second_hull() #0 {
// define void @"\01?factors@@YA?AUFactors@@V?$InputPatch@UCorner@@$01@@I@Z"() #0 {
// define void @first_hull() #0 {
//
// ==== -link all -T ps_6_0 -E packed
// ; B                        0   xyzw        0     NONE   float   x
// ; A                        0      w        1     NONE   float      w
// ; C                        0   xyz         1     NONE   float   x
