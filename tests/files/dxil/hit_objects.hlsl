// RUN: -T lib_6_9
// SHOW: ^define|^  |^[0-9a-z]+:
// RUN: -T lib_6_9 -Od
// SHOW: ^define
struct [raypayload] Payload { float shade : read(caller, closesthit) : write(caller, closesthit, miss); };
RaytracingAccelerationStructure Scene;
reordercoherent RWBuffer<float> Out;

struct Choice { dx::HitObject hit; uint hint; };

[shader("raygeneration")]
void trace() {
  RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 9};
  Payload payload = {0};
  Choice choice;  // A hit object begins as a no-op.
  choice.hint = DispatchRaysIndex().x;
  if (choice.hint > 3) choice.hit = dx::HitObject::TraceRay(Scene, 0, 255, 0, 1, 0, ray, payload);
  Barrier(Out, REORDER_SCOPE);
  dx::MaybeReorderThread(choice.hit, choice.hint, 2);
  if (choice.hit.IsHit()) {
    BuiltInTriangleIntersectionAttributes attributes;
    choice.hit.GetAttributes(attributes);
    choice.hit.SetShaderTableIndex(attributes.barycentrics.x > 0.5);
  }
  dx::HitObject::Invoke(choice.hit, payload);
  Out[0] = payload.shade + choice.hit.GetObjectToWorld3x4()[1][3];
}

[shader("raygeneration")]
void query() {
  RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 9};
  RayQuery<RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> search;
  search.TraceRayInline(Scene, 0, 255, ray);
  dx::HitObject hits[2] = {dx::HitObject::FromRayQuery(search), dx::HitObject::MakeMiss(0, 1, ray)};
  dx::MaybeReorderThread(hits[DispatchRaysIndex().x & 1]);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_9
// define void @"\01?trace@@YAXXZ"() #0 {
//   %1 = alloca %struct.Payload, align 4
//   %2 = alloca %struct.BuiltInTriangleIntersectionAttributes, align 4
//   %3 = load %dx.types.Handle, %dx.types.Handle* @Scene, align 4
//   %4 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %3)  ; CreateHandleForLib
//   %5 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %4, %dx.types.ResourceProperties { i32 16, i32 0 })  ; AnnotateHandle
//   %6 = load %dx.types.Handle, %dx.types.Handle* @Out, align 4
//   %7 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %6)  ; CreateHandleForLib
//   %8 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 69642, i32 265 })  ; AnnotateHandle
//   %9 = getelementptr inbounds %struct.Payload, %struct.Payload* %1, i32 0, i32 0
//   store float 0.000000e+00, float* %9, align 4
//   %10 = call %dx.types.HitObject @dx.op.hitObject_MakeNop(i32 266)  ; HitObjectMakeNop
//   %11 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0)  ; DispatchRaysIndex
//   %12 = icmp ugt i32 %11, 3
//   br i1 %12, label %13, label %15
//   %14 = call %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.Payload(i32 262, %dx.types.Handle %5, i32 0, i32 255, i32 0, i32 1, i32 0, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 1.000000e+00, float 9.000000e+00, %struct.Payload* %1)  ; HitObjectTraceRay
//   br label %15
//   %16 = phi %dx.types.HitObject [ %10, %0 ], [ %14, %13 ]
//   call void @dx.op.barrierByMemoryHandle(i32 245, %dx.types.Handle %8, i32 8)  ; BarrierByMemoryHandle
//   call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %16, i32 %11, i32 2)  ; MaybeReorderThread
//   %17 = call i1 @dx.op.hitObject_StateScalar.i1(i32 270, %dx.types.HitObject %16)  ; HitObjectIsHit
//   br i1 %17, label %18, label %24
//   call void @dx.op.hitObject_Attributes.struct.BuiltInTriangleIntersectionAttributes(i32 289, %dx.types.HitObject %16, %struct.BuiltInTriangleIntersectionAttributes* %2)  ; HitObjectAttributes
//   %19 = getelementptr inbounds %struct.BuiltInTriangleIntersectionAttributes, %struct.BuiltInTriangleIntersectionAttributes* %2, i32 0, i32 0, i32 0
//   %20 = load float, float* %19, align 4
//   %21 = fcmp fast ogt float %20, 5.000000e-01
//   %22 = zext i1 %21 to i32
//   %23 = call %dx.types.HitObject @dx.op.hitObject_SetShaderTableIndex(i32 287, %dx.types.HitObject %16, i32 %22)  ; HitObjectSetShaderTableIndex
//   br label %24
//   %25 = phi %dx.types.HitObject [ %16, %15 ], [ %23, %18 ]
//   call void @dx.op.hitObject_Invoke.struct.Payload(i32 267, %dx.types.HitObject %25, %struct.Payload* %1)  ; HitObjectInvoke
//   %26 = load float, float* %9, align 4
//   %27 = call float @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject %25, i32 1, i32 3)  ; HitObjectObjectToWorld3x4
//   %28 = fadd fast float %26, %27
//   call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %8, i32 0, i32 undef, float %28, float %28, float %28, float %28, i8 15)  ; BufferStore
//   ret void
// define void @"\01?query@@YAXXZ"() #0 {
//   %1 = alloca [2 x %dx.types.HitObject], align 4
//   %2 = load %dx.types.Handle, %dx.types.Handle* @Scene, align 4
//   %3 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %2)  ; CreateHandleForLib
//   %4 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 16, i32 0 })  ; AnnotateHandle
//   %5 = call i32 @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 1)  ; AllocateRayQuery2
//   call void @dx.op.rayQuery_TraceRayInline(i32 179, i32 %5, %dx.types.Handle %4, i32 0, i32 255, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 1.000000e+00, float 9.000000e+00)  ; RayQueryTraceRayInline
//   %6 = call %dx.types.HitObject @dx.op.hitObject_FromRayQuery(i32 263, i32 %5)  ; HitObjectFromRayQuery
//   %7 = call %dx.types.HitObject @dx.op.hitObject_MakeMiss(i32 265, i32 0, i32 1, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 1.000000e+00, float 9.000000e+00)  ; HitObjectMakeMiss
//   %8 = getelementptr inbounds [2 x %dx.types.HitObject], [2 x %dx.types.HitObject]* %1, i32 0, i32 0
//   store %dx.types.HitObject %6, %dx.types.HitObject* %8, align 4
//   %9 = getelementptr inbounds [2 x %dx.types.HitObject], [2 x %dx.types.HitObject]* %1, i32 0, i32 1
//   store %dx.types.HitObject %7, %dx.types.HitObject* %9, align 4
//   %10 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0)  ; DispatchRaysIndex
//   %11 = and i32 %10, 1
//   %12 = getelementptr inbounds [2 x %dx.types.HitObject], [2 x %dx.types.HitObject]* %1, i32 0, i32 %11
//   %13 = load %dx.types.HitObject, %dx.types.HitObject* %12, align 4
//   call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %13, i32 0, i32 0)  ; MaybeReorderThread
//   ret void
//
// ==== -T lib_6_9 -Od
// define void @"\01?trace@@YAXXZ"() #0 {
// define void @"\01?query@@YAXXZ"() #0 {
