// Objects are opaque types, and their handles are their values.
// RUN: -T lib_6_9 -Od -Zi -Qembed_debug
// SHOW: = !DI(CompositeType|LocalVariable)|call void @llvm.dbg.value\(metadata %dx
struct [raypayload] Payload {
  float t : read(caller) : write(miss);
};
struct Work {
  uint amount;
};
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;

[shader("raygeneration")]
void trace() {
  Payload payload;
  dx::HitObject hit = dx::HitObject::TraceRay(scene, 0, 255, 0, 1, 0, (RayDesc)0, payload);
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(scene, 0, 255, (RayDesc)0);
  results[0] = hit.IsHit() + query.Proceed();
}

[shader("node")]
[NodeLaunch("thread")]
void pass_on(ThreadNodeInputRecord<Work> input, [MaxRecords(1)] NodeOutput<Work> next) {
  ThreadNodeOutputRecords<Work> sent = next.GetThreadNodeOutputRecords(1);
  sent.Get().amount = input.Get().amount - 1;
  sent.OutputComplete();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   call void @llvm.dbg.value(metadata %dx.types.HitObject %10, i64 0, metadata !50, metadata !78), !dbg !76 ; var:"hit" !DIExpression()
//   call void @llvm.dbg.value(metadata %dx.types.NodeRecordHandle %2, i64 0, metadata !60, metadata !78), !dbg !87 ; var:"input" !DIExpression()
//   call void @llvm.dbg.value(metadata %dx.types.NodeHandle %4, i64 0, metadata !61, metadata !78), !dbg !88 ; var:"next" !DIExpression()
//   call void @llvm.dbg.value(metadata %dx.types.NodeRecordHandle %7, i64 0, metadata !62, metadata !78), !dbg !89 ; var:"sent" !DIExpression()
// !45 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !41, name: "payload", file: !39, line: 15, type: !46)
// !46 = !DICompositeType(tag: DW_TAG_structure_type, name: "Payload", file: !39, line: 4, size: 32, align: 32, elements: !47)
// !50 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !41, name: "hit", file: !39, line: 16, type: !51)
// !51 = !DICompositeType(tag: DW_TAG_class_type, name: "dx::HitObject", size: 32, align: 32, elements: !19)
// !52 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !41, name: "query", file: !39, line: 17, type: !53)
// !53 = !DICompositeType(tag: DW_TAG_class_type, name: "RayQuery<0>", size: 32, align: 32, elements: !19)
// !57 = !DICompositeType(tag: DW_TAG_class_type, name: "ThreadNodeInputRecord<Work>", size: 32, align: 32, elements: !19)
// !58 = !DICompositeType(tag: DW_TAG_class_type, name: "NodeOutput<Work>", size: 32, align: 32, elements: !19)
// !60 = !DILocalVariable(tag: DW_TAG_arg_variable, scope: !54, name: "input", file: !39, line: 24, type: !57, arg: 1)
// !61 = !DILocalVariable(tag: DW_TAG_arg_variable, scope: !54, name: "next", file: !39, line: 24, type: !58, arg: 2)
// !62 = !DILocalVariable(tag: DW_TAG_auto_variable, scope: !54, name: "sent", file: !39, line: 25, type: !63)
// !63 = !DICompositeType(tag: DW_TAG_class_type, name: "ThreadNodeOutputRecords<Work>", size: 32, align: 32, elements: !19)
// !66 = !DICompositeType(tag: DW_TAG_class_type, name: "RaytracingAccelerationStructure", size: 32, align: 32, elements: !19)
// !68 = !DICompositeType(tag: DW_TAG_class_type, name: "RWStructuredBuffer<uint>", size: 32, align: 32, elements: !19)
