// RUN: -T lib_6_5
// SHOW: ^%"class|^define|^  |^\}
// RUN: -T lib_6_5 -Od
// SHOW: ^define
// RUN: -T lib_6_5 -DRESULT -fno-caret-diagnostics
// A query passes between a library's functions by address.
typedef RayQuery<RAY_FLAG_FORCE_OPAQUE> Query;
void compare(Query a, Query b);
void advance(inout Query query);

export float distance_of(Query query) { return query.CommittedRayT(); }
export void step(inout Query query) { query.Proceed(); }

export float both() {
  Query near, far;
  compare(near, far);
  advance(far);
  return far.CommittedRayT();
}

#ifdef RESULT
export Query same(Query query) { return query; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_5
// %"class.RayQuery<1, 0>" = type { i32 }
// define float @"\01?distance_of@@YAMV?$RayQuery@$00$0A@@@@Z"(%"class.RayQuery<1, 0>"*) #0 {
//   %2 = getelementptr inbounds %"class.RayQuery<1, 0>", %"class.RayQuery<1, 0>"* %0, i32 0, i32 0
//   %3 = load i32, i32* %2, align 4
//   %4 = call float @dx.op.rayQuery_StateScalar.f32(i32 200, i32 %3)  ; RayQueryCommittedRayT
//   ret float %4
// }
// define void @"\01?step@@YAXV?$RayQuery@$00$0A@@@@Z"(%"class.RayQuery<1, 0>"*) #0 {
//   %2 = getelementptr inbounds %"class.RayQuery<1, 0>", %"class.RayQuery<1, 0>"* %0, i32 0, i32 0
//   %3 = load i32, i32* %2, align 4
//   %4 = call i1 @dx.op.rayQuery_Proceed.i1(i32 180, i32 %3)  ; RayQueryProceed
//   ret void
// }
// define float @"\01?both@@YAMXZ"() #0 {
//   %1 = alloca %"class.RayQuery<1, 0>", align 4
//   %2 = alloca %"class.RayQuery<1, 0>", align 4
//   %3 = alloca %"class.RayQuery<1, 0>", align 4
//   %4 = call i32 @dx.op.allocateRayQuery(i32 178, i32 1)  ; AllocateRayQuery
//   %5 = call i32 @dx.op.allocateRayQuery(i32 178, i32 1)  ; AllocateRayQuery
//   %6 = getelementptr inbounds %"class.RayQuery<1, 0>", %"class.RayQuery<1, 0>"* %1, i32 0, i32 0
//   store i32 %5, i32* %6, align 4
//   %7 = getelementptr inbounds %"class.RayQuery<1, 0>", %"class.RayQuery<1, 0>"* %2, i32 0, i32 0
//   store i32 %4, i32* %7, align 4
//   %8 = getelementptr inbounds %"class.RayQuery<1, 0>", %"class.RayQuery<1, 0>"* %3, i32 0, i32 0
//   store i32 %5, i32* %8, align 4
//   call void @"\01?compare@@YAXV?$RayQuery@$00$0A@@@0@Z"(%"class.RayQuery<1, 0>"* %2, %"class.RayQuery<1, 0>"* %3)
//   call void @"\01?advance@@YAXV?$RayQuery@$00$0A@@@@Z"(%"class.RayQuery<1, 0>"* %1)
//   %9 = getelementptr inbounds %"class.RayQuery<1, 0>", %"class.RayQuery<1, 0>"* %1, i32 0, i32 0
//   %10 = load i32, i32* %9, align 4
//   %11 = call float @dx.op.rayQuery_StateScalar.f32(i32 200, i32 %10)  ; RayQueryCommittedRayT
//   ret float %11
// }
//
// ==== -T lib_6_5 -Od
// define float @"\01?distance_of@@YAMV?$RayQuery@$00$0A@@@@Z"(%"class.RayQuery<1, 0>"*) #0 {
// define void @"\01?step@@YAXV?$RayQuery@$00$0A@@@@Z"(%"class.RayQuery<1, 0>"*) #0 {
// define float @"\01?both@@YAMXZ"() #0 {
//
// ==== -T lib_6_5 -DRESULT -fno-caret-diagnostics
// query_parameters.hlsl:22:14: error: 'same' is not inlined, so it cannot take a resource or a node's object, or return any object
