// RUN: -T lib_6_8
// SHOW: ^define|^  |^!\d
// RUN: -T lib_6_8 -Od
// SHOW: ^define
// RUN: -T lib_6_8 -spirv -fspv-target-env=vulkan1.3
// RUN: -T lib_6_8 -spirv -fspv-target-env=vulkan1.3 -Od
// SHOW: OpEntryPoint
// RUN: -T lib_6_8 -spirv -fno-caret-diagnostics
// Each way to launch a node, and each kind of input and output.
struct [NodeTrackRWInputSharing] Job { uint2 grid : SV_DispatchGrid; uint done; };
struct Item { float2 weight; uint value; };
RWBuffer<uint> Out;

void send(NodeOutput<Item> output, uint value) {
  ThreadNodeOutputRecords<Item> records = output.GetThreadNodeOutputRecords(1);
  records.Get().value = value;
  records.OutputComplete();
}

[Shader("node")] [NodeLaunch("broadcasting")] [NodeIsProgramEntry] [NodeID("start", 2)]
[NodeMaxDispatchGrid(8, 8, 1)] [NumThreads(4, 1, 1)] [NodeLocalRootArgumentsTableIndex(3)]
void spread(globallycoherent RWDispatchNodeInputRecord<Job> job, uint at : SV_DispatchThreadID,
            [MaxRecords(4)] [NodeArraySize(2)] [AllowSparseNodes] NodeOutputArray<Item> gather,
            [MaxRecordsSharedWith(gather)] [NodeID("count")] EmptyNodeOutput tick) {
#ifndef __spirv__
  InterlockedAdd(job.Get().done, 1);
#endif
  Barrier(job, DEVICE_SCOPE | GROUP_SYNC);
  if (job.FinishedCrossGroupSharing()) tick.GroupIncrementOutputCount(1);
  if (gather[at & 1].IsValid()) send(gather[at & 1], at);
}

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(2, 1, 1)]
void gather([MaxRecords(2)] GroupNodeInputRecords<Item> items, uint at : SV_GroupIndex,
            [MaxRecords(2)] NodeOutput<Item> descend) {
  GroupNodeOutputRecords<Item> records = descend.GetGroupNodeOutputRecords(items.Count());
  if (at < items.Count()) records[at] = items[at];
  records.OutputComplete();
}

[Shader("node")] [NodeLaunch("thread")] [NodeMaxRecursionDepth(4)] [NodeShareInputOf("gather")]
void descend(ThreadNodeInputRecord<Item> item) { Out[item.Get().value] = GetRemainingRecursionLevels(); }

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(1, 1, 1)]
void count([MaxRecords(9)] EmptyNodeInput ticks) { Out[0] = ticks.Count(); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_8
// define void @spread() #0 {
//   %1 = call i32 @dx.op.threadId.i32(i32 93, i32 0)  ; ThreadId
//   %2 = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 0)  ; CreateNodeOutputHandle
//   %3 = call %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle %2, %dx.types.NodeInfo { i32 22, i32 12 })  ; AnnotateNodeHandle
//   %4 = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 1)  ; CreateNodeOutputHandle
//   %5 = call %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle %4, %dx.types.NodeInfo { i32 10, i32 0 })  ; AnnotateNodeHandle
//   %6 = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)  ; CreateNodeInputRecordHandle
//   %7 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %6, %dx.types.NodeRecordInfo { i32 869, i32 12 })  ; AnnotateNodeRecordHandle
//   %8 = call %struct.Job addrspace(6)* @dx.op.getNodeRecordPtr.struct.Job(i32 239, %dx.types.NodeRecordHandle %7, i32 0)  ; GetNodeRecordPtr
//   %9 = getelementptr inbounds %struct.Job, %struct.Job addrspace(6)* %8, i32 0, i32 1
//   %10 = atomicrmw add i32 addrspace(6)* %9, i32 1 seq_cst
//   call void @dx.op.barrierByNodeRecordHandle(i32 246, %dx.types.NodeRecordHandle %7, i32 5)  ; BarrierByNodeRecordHandle
//   %11 = call i1 @dx.op.finishedCrossGroupSharing(i32 243, %dx.types.NodeRecordHandle %7)  ; FinishedCrossGroupSharing
//   br i1 %11, label %12, label %13
//   call void @dx.op.incrementOutputCount(i32 240, %dx.types.NodeHandle %5, i32 1, i1 false)  ; IncrementOutputCount
//   br label %13
//   %14 = and i32 %1, 1
//   %15 = call %dx.types.NodeHandle @dx.op.indexNodeHandle(i32 248, %dx.types.NodeHandle %3, i32 %14)  ; IndexNodeHandle
//   %16 = call %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle %15, %dx.types.NodeInfo { i32 6, i32 12 })  ; AnnotateNodeHandle
//   %17 = call i1 @dx.op.nodeOutputIsValid(i32 252, %dx.types.NodeHandle %16)  ; NodeOutputIsValid
//   br i1 %17, label %18, label %23
//   %19 = call %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32 238, %dx.types.NodeHandle %16, i32 1, i1 true)  ; AllocateNodeOutputRecords
//   %20 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %19, %dx.types.NodeRecordInfo { i32 38, i32 12 })  ; AnnotateNodeRecordHandle
//   %21 = call %struct.Item addrspace(6)* @dx.op.getNodeRecordPtr.struct.Item(i32 239, %dx.types.NodeRecordHandle %20, i32 0)  ; GetNodeRecordPtr
//   %22 = getelementptr inbounds %struct.Item, %struct.Item addrspace(6)* %21, i32 0, i32 1
//   store i32 %1, i32 addrspace(6)* %22, align 4
//   call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %20)  ; OutputComplete
//   br label %23
//   ret void
// define void @gather() #0 {
//   %1 = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)  ; CreateNodeInputRecordHandle
//   %2 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %1, %dx.types.NodeRecordInfo { i32 65, i32 12 })  ; AnnotateNodeRecordHandle
//   %3 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)  ; FlattenedThreadIdInGroup
//   %4 = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 0)  ; CreateNodeOutputHandle
//   %5 = call %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle %4, %dx.types.NodeInfo { i32 6, i32 12 })  ; AnnotateNodeHandle
//   %6 = call i32 @dx.op.getInputRecordCount(i32 242, %dx.types.NodeRecordHandle %2)  ; GetInputRecordCount
//   %7 = call %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32 238, %dx.types.NodeHandle %5, i32 %6, i1 false)  ; AllocateNodeOutputRecords
//   %8 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %7, %dx.types.NodeRecordInfo { i32 70, i32 12 })  ; AnnotateNodeRecordHandle
//   %9 = icmp ult i32 %3, %6
//   br i1 %9, label %10, label %22
//   %11 = call %struct.Item addrspace(6)* @dx.op.getNodeRecordPtr.struct.Item(i32 239, %dx.types.NodeRecordHandle %2, i32 %3)  ; GetNodeRecordPtr
//   %12 = call %struct.Item addrspace(6)* @dx.op.getNodeRecordPtr.struct.Item(i32 239, %dx.types.NodeRecordHandle %8, i32 %3)  ; GetNodeRecordPtr
//   %13 = getelementptr inbounds %struct.Item, %struct.Item addrspace(6)* %11, i32 0, i32 0, i32 0
//   %14 = getelementptr inbounds %struct.Item, %struct.Item addrspace(6)* %11, i32 0, i32 0, i32 1
//   %15 = load float, float addrspace(6)* %13, align 4
//   %16 = load float, float addrspace(6)* %14, align 4
//   %17 = getelementptr inbounds %struct.Item, %struct.Item addrspace(6)* %12, i32 0, i32 0, i32 0
//   %18 = getelementptr inbounds %struct.Item, %struct.Item addrspace(6)* %12, i32 0, i32 0, i32 1
//   store float %15, float addrspace(6)* %17, align 4
//   store float %16, float addrspace(6)* %18, align 4
//   %19 = getelementptr inbounds %struct.Item, %struct.Item addrspace(6)* %12, i32 0, i32 1
//   %20 = getelementptr inbounds %struct.Item, %struct.Item addrspace(6)* %11, i32 0, i32 1
//   %21 = load i32, i32 addrspace(6)* %20, align 4
//   store i32 %21, i32 addrspace(6)* %19, align 4
//   br label %22
//   call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %8)  ; OutputComplete
//   ret void
// define void @descend() #0 {
//   %1 = load %dx.types.Handle, %dx.types.Handle* @Out, align 4
//   %2 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)  ; CreateHandleForLib
//   %3 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 4106, i32 261 })  ; AnnotateHandle
//   %4 = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)  ; CreateNodeInputRecordHandle
//   %5 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %4, %dx.types.NodeRecordInfo { i32 33, i32 12 })  ; AnnotateNodeRecordHandle
//   %6 = call i32 @dx.op.getRemainingRecursionLevels(i32 253)  ; GetRemainingRecursionLevels
//   %7 = call %struct.Item addrspace(6)* @dx.op.getNodeRecordPtr.struct.Item(i32 239, %dx.types.NodeRecordHandle %5, i32 0)  ; GetNodeRecordPtr
//   %8 = getelementptr inbounds %struct.Item, %struct.Item addrspace(6)* %7, i32 0, i32 1
//   %9 = load i32, i32 addrspace(6)* %8, align 4
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %3, i32 %9, i32 undef, i32 %6, i32 %6, i32 %6, i32 %6, i8 15)  ; BufferStore
//   ret void
// define void @count() #0 {
//   %1 = load %dx.types.Handle, %dx.types.Handle* @Out, align 4
//   %2 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %1)  ; CreateHandleForLib
//   %3 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 4106, i32 261 })  ; AnnotateHandle
//   %4 = call %dx.types.NodeRecordHandle @dx.op.createNodeInputRecordHandle(i32 250, i32 0)  ; CreateNodeInputRecordHandle
//   %5 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %4, %dx.types.NodeRecordInfo { i32 9, i32 0 })  ; AnnotateNodeRecordHandle
//   %6 = call i32 @dx.op.getInputRecordCount(i32 242, %dx.types.NodeRecordHandle %5)  ; GetInputRecordCount
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %3, i32 0, i32 undef, i32 %6, i32 %6, i32 %6, i32 %6, i8 15)  ; BufferStore
//   ret void
// !0 = !{!"Sheen"}
// !1 = !{i32 1, i32 8}
// !2 = !{i32 1, i32 10}
// !3 = !{!"lib", i32 6, i32 8}
// !4 = !{null, !5, null, null}
// !5 = !{!6}
// !6 = !{i32 0, %"class.RWBuffer<unsigned int>"* bitcast (%dx.types.Handle* @Out to %"class.RWBuffer<unsigned int>"*), !"Out", i32 -1, i32 -1, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
// !7 = !{i32 0, i32 5}
// !8 = !{i32 1, void ()* @spread, !9, void ()* @gather, !9, void ()* @descend, !9, void ()* @count, !9}
// !9 = !{!10}
// !10 = !{i32 0, !11, !11}
// !11 = !{}
// !12 = !{null, !"", null, !4, !13}
// !13 = !{i32 0, i64 8589934592}
// !14 = !{void ()* @count, !"count", null, null, !15}
// !15 = !{i32 8, i32 15, i32 13, i32 2, i32 15, !16, i32 16, i32 -1, i32 20, !17, i32 4, !19, i32 5, !20}
// !16 = !{!"count", i32 0}
// !17 = !{!18}
// !18 = !{i32 1, i32 9, i32 3, i32 9}
// !19 = !{i32 1, i32 1, i32 1}
// !20 = !{i32 0}
// !21 = !{void ()* @descend, !"descend", null, null, !22}
// !22 = !{i32 8, i32 15, i32 13, i32 3, i32 15, !23, i32 16, i32 -1, i32 17, !24, i32 19, i32 4, i32 20, !25, i32 4, !19, i32 5, !20}
// !23 = !{!"descend", i32 0}
// !24 = !{!"gather", i32 0}
// !25 = !{!26}
// !26 = !{i32 1, i32 33, i32 2, !27}
// !27 = !{i32 0, i32 12, i32 2, i32 4}
// !28 = !{void ()* @gather, !"gather", null, null, !29}
// !29 = !{i32 8, i32 15, i32 13, i32 2, i32 15, !24, i32 16, i32 -1, i32 20, !30, i32 21, !32, i32 4, !34, i32 5, !20}
// !30 = !{!31}
// !31 = !{i32 1, i32 65, i32 2, !27, i32 3, i32 2}
// !32 = !{!33}
// !33 = !{i32 1, i32 6, i32 2, !27, i32 3, i32 2, i32 0, !23}
// !34 = !{i32 2, i32 1, i32 1}
// !35 = !{void ()* @spread, !"spread", null, null, !36}
// !36 = !{i32 8, i32 15, i32 13, i32 1, i32 14, i1 true, i32 15, !37, i32 16, i32 3, i32 22, !38, i32 20, !39, i32 21, !43, i32 4, !46, i32 5, !20}
// !37 = !{!"start", i32 2}
// !38 = !{i32 8, i32 8, i32 1}
// !39 = !{!40}
// !40 = !{i32 1, i32 869, i32 2, !41}
// !41 = !{i32 0, i32 12, i32 1, !42, i32 2, i32 4}
// !42 = !{i32 0, i32 5, i32 2}
// !43 = !{!44, !45}
// !44 = !{i32 1, i32 22, i32 2, !27, i32 3, i32 4, i32 5, i32 2, i32 6, i1 true, i32 0, !24}
// !45 = !{i32 1, i32 10, i32 3, i32 0, i32 4, i32 0, i32 0, !16}
// !46 = !{i32 4, i32 1, i32 1}
//
// ==== -T lib_6_8 -Od
// define void @spread() #0 {
// define void @gather() #0 {
// define void @descend() #0 {
// define void @count() #0 {
//
// ==== -T lib_6_8 -spirv -fspv-target-env=vulkan1.3
// ; SPIR-V
// ; Version: 1.6
// ; Bound: 91
//                OpCapability ShaderEnqueueAMDX
//                OpCapability ImageBuffer
//                OpCapability VulkanMemoryModel
//                OpExtension "SPV_AMDX_shader_enqueue"
//                OpMemoryModel Logical Vulkan
//                OpEntryPoint GLCompute %spread "spread" %in_var_job %gl_GlobalInvocationId
//                OpEntryPoint GLCompute %gather "gather" %in_var_items %gl_LocalInvocationIndex
//                OpEntryPoint GLCompute %descend "descend" %in_var_item %gl_RemainingRecursionLevelsAMDX %Out
//                OpEntryPoint GLCompute %count "count" %Out %in_var_ticks
//                OpExecutionMode %spread LocalSize 4 1 1
//                OpExecutionModeId %spread ShaderIndexAMDX %uint_2
//                OpExecutionModeId %spread MaxNumWorkgroupsAMDX %uint_8 %uint_8 %uint_1
//                OpExecutionMode %gather LocalSize 2 1 1
//                OpExecutionMode %gather CoalescingAMDX
//                OpExecutionModeId %gather ShaderIndexAMDX %uint_0
//                OpExecutionMode %descend LocalSize 1 1 1
//                OpExecutionMode %descend CoalescingAMDX
//                OpExecutionModeId %descend ShaderIndexAMDX %uint_0
//                OpExecutionModeId %descend SharesInputWithAMDX %1 %uint_0
//                OpExecutionModeId %descend MaxNodeRecursionAMDX %uint_4
//                OpExecutionMode %count LocalSize 1 1 1
//                OpExecutionMode %count CoalescingAMDX
//                OpExecutionModeId %count ShaderIndexAMDX %uint_0
//                OpSource HLSL 680
//                OpName %Job "Job"
//                OpMemberName %Job 0 "grid"
//                OpMemberName %Job 1 "done"
//                OpName %in_var_job "in.var.job"
//                OpName %Item "Item"
//                OpMemberName %Item 0 "weight"
//                OpMemberName %Item 1 "value"
//                OpName %spread "spread"
//                OpName %in_var_items "in.var.items"
//                OpName %gather "gather"
//                OpName %in_var_item "in.var.item"
//                OpName %Out "Out"
//                OpName %descend "descend"
//                OpName %in_var_ticks "in.var.ticks"
//                OpName %count "count"
//                OpMemberDecorate %Job 0 Offset 0
//                OpMemberDecorate %Job 0 PayloadDispatchIndirectAMDX
//                OpMemberDecorate %Job 1 Offset 8
//                OpDecorate %Job TrackFinishWritingAMDX
//                OpDecorateId %2 NodeMaxPayloadsAMDX %uint_1
//                OpMemberDecorate %Item 0 Offset 0
//                OpMemberDecorate %Item 1 Offset 8
//                OpDecorateId %3 NodeMaxPayloadsAMDX %uint_4
//                OpDecorateId %3 PayloadNodeNameAMDX %1
//                OpDecorateId %3 PayloadNodeArraySizeAMDX %uint_2
//                OpDecorate %3 PayloadNodeSparseArrayAMDX
//                OpDecorateId %4 NodeMaxPayloadsAMDX %uint_1
//                OpDecorateId %4 PayloadNodeNameAMDX %5
//                OpDecorateId %4 NodeSharesPayloadLimitsWithAMDX %3
//                OpDecorate %gl_GlobalInvocationId BuiltIn GlobalInvocationId
//                OpDecorateId %6 NodeMaxPayloadsAMDX %uint_2
//                OpDecorateId %7 NodeMaxPayloadsAMDX %uint_2
//                OpDecorateId %7 PayloadNodeNameAMDX %8
//                OpDecorate %gl_LocalInvocationIndex BuiltIn LocalInvocationIndex
//                OpDecorateId %9 NodeMaxPayloadsAMDX %uint_1
//                OpDecorate %gl_RemainingRecursionLevelsAMDX BuiltIn RemainingRecursionLevelsAMDX
//                OpDecorateId %10 NodeMaxPayloadsAMDX %uint_9
//                OpDecorate %Out DescriptorSet 0
//                OpDecorate %Out Binding 0
//        %uint = OpTypeInt 32 0
//      %v2uint = OpTypeVector %uint 2
//         %Job = OpTypeStruct %v2uint %uint
//      %uint_1 = OpConstant %uint 1
//           %2 = OpTypeNodePayloadArrayAMDX %Job
// %_ptr_NodePayloadAMDX_7 = OpTypePointer NodePayloadAMDX %2
//  %in_var_job = OpVariable %_ptr_NodePayloadAMDX_7 NodePayloadAMDX
//           %1 = OpConstantStringAMDX "gather"
//      %uint_2 = OpConstant %uint 2
//       %float = OpTypeFloat 32
//     %v2float = OpTypeVector %float 2
//        %Item = OpTypeStruct %v2float %uint
//      %uint_4 = OpConstant %uint 4
//           %3 = OpTypeNodePayloadArrayAMDX %Item
//           %5 = OpConstantStringAMDX "count"
//          %11 = OpTypeStruct
//           %4 = OpTypeNodePayloadArrayAMDX %11
//      %v3uint = OpTypeVector %uint 3
// %_ptr_Input_v3uint = OpTypePointer Input %v3uint
// %gl_GlobalInvocationId = OpVariable %_ptr_Input_v3uint Input
//      %uint_5 = OpConstant %uint 5
//  %uint_28680 = OpConstant %uint 28680
//        %bool = OpTypeBool
//      %uint_0 = OpConstant %uint 0
// %_ptr_NodePayloadAMDX_19 = OpTypePointer NodePayloadAMDX %4
// %_ptr_Function_16 = OpTypePointer Function %3
// %_ptr_NodePayloadAMDX_16 = OpTypePointer NodePayloadAMDX %3
// %_ptr_NodePayloadAMDX_uint = OpTypePointer NodePayloadAMDX %uint
//        %void = OpTypeVoid
//          %12 = OpTypeFunction %void
//      %uint_8 = OpConstant %uint 8
//           %6 = OpTypeNodePayloadArrayAMDX %Item
// %_ptr_NodePayloadAMDX_49 = OpTypePointer NodePayloadAMDX %6
// %in_var_items = OpVariable %_ptr_NodePayloadAMDX_49 NodePayloadAMDX
//           %8 = OpConstantStringAMDX "descend"
//           %7 = OpTypeNodePayloadArrayAMDX %Item
// %_ptr_Input_uint = OpTypePointer Input %uint
// %gl_LocalInvocationIndex = OpVariable %_ptr_Input_uint Input
// %_ptr_NodePayloadAMDX_53 = OpTypePointer NodePayloadAMDX %7
// %_ptr_NodePayloadAMDX_v2float = OpTypePointer NodePayloadAMDX %v2float
//           %9 = OpTypeNodePayloadArrayAMDX %Item
// %_ptr_NodePayloadAMDX_72 = OpTypePointer NodePayloadAMDX %9
// %in_var_item = OpVariable %_ptr_NodePayloadAMDX_72 NodePayloadAMDX
// %gl_RemainingRecursionLevelsAMDX = OpVariable %_ptr_Input_uint Input
//  %type_image = OpTypeImage %uint Buffer 2 0 0 2 R32ui
// %_ptr_UniformConstant_type_image = OpTypePointer UniformConstant %type_image
//         %Out = OpVariable %_ptr_UniformConstant_type_image UniformConstant
//      %uint_9 = OpConstant %uint 9
//          %10 = OpTypeNodePayloadArrayAMDX %11
// %_ptr_NodePayloadAMDX_86 = OpTypePointer NodePayloadAMDX %10
// %in_var_ticks = OpVariable %_ptr_NodePayloadAMDX_86 NodePayloadAMDX
//      %spread = OpFunction %void None %12
//          %13 = OpLabel
//          %14 = OpVariable %_ptr_Function_16 Function
//          %15 = OpLoad %v3uint %gl_GlobalInvocationId
//          %16 = OpCompositeExtract %uint %15 0
//                OpControlBarrier %uint_2 %uint_5 %uint_28680
//          %17 = OpFinishWritingNodePayloadAMDX %bool %in_var_job
//                OpSelectionMerge %18 None
//                OpBranchConditional %17 %19 %18
//          %19 = OpLabel
//          %20 = OpAllocateNodePayloadsAMDX %_ptr_NodePayloadAMDX_19 %uint_2 %uint_1 %uint_0
//                OpBranch %18
//          %18 = OpLabel
//          %21 = OpBitwiseAnd %uint %16 %uint_1
//          %22 = OpIsNodePayloadValidAMDX %bool %14 %21
//                OpSelectionMerge %23 None
//                OpBranchConditional %22 %24 %23
//          %24 = OpLabel
//          %25 = OpAllocateNodePayloadsAMDX %_ptr_NodePayloadAMDX_16 %uint_4 %uint_1 %21
//          %26 = OpAccessChain %_ptr_NodePayloadAMDX_uint %25 %uint_0 %uint_1
//                OpStore %26 %16
//                OpEnqueueNodePayloadsAMDX %25
//                OpBranch %23
//          %23 = OpLabel
//                OpReturn
//                OpFunctionEnd
//      %gather = OpFunction %void None %12
//          %27 = OpLabel
//          %28 = OpLoad %uint %gl_LocalInvocationIndex
//          %29 = OpNodePayloadArrayLengthAMDX %uint %in_var_items
//          %30 = OpAllocateNodePayloadsAMDX %_ptr_NodePayloadAMDX_53 %uint_2 %29 %uint_0
//          %31 = OpULessThan %bool %28 %29
//                OpSelectionMerge %32 None
//                OpBranchConditional %31 %33 %32
//          %33 = OpLabel
//          %34 = OpAccessChain %_ptr_NodePayloadAMDX_v2float %in_var_items %28 %uint_0
//          %35 = OpLoad %v2float %34
//          %36 = OpAccessChain %_ptr_NodePayloadAMDX_v2float %30 %28 %uint_0
//                OpStore %36 %35
//          %37 = OpAccessChain %_ptr_NodePayloadAMDX_uint %in_var_items %28 %uint_1
//          %38 = OpLoad %uint %37
//          %39 = OpAccessChain %_ptr_NodePayloadAMDX_uint %30 %28 %uint_1
//                OpStore %39 %38
//                OpBranch %32
//          %32 = OpLabel
//                OpEnqueueNodePayloadsAMDX %30
//                OpReturn
//                OpFunctionEnd
//     %descend = OpFunction %void None %12
//          %40 = OpLabel
//          %41 = OpLoad %uint %gl_RemainingRecursionLevelsAMDX
//          %42 = OpAccessChain %_ptr_NodePayloadAMDX_uint %in_var_item %uint_0 %uint_1
//          %43 = OpLoad %uint %42
//          %44 = OpLoad %type_image %Out
//                OpImageWrite %44 %43 %41 NonPrivateTexel
//                OpReturn
//                OpFunctionEnd
//       %count = OpFunction %void None %12
//          %45 = OpLabel
//          %46 = OpNodePayloadArrayLengthAMDX %uint %in_var_ticks
//          %47 = OpLoad %type_image %Out
//                OpImageWrite %47 %uint_0 %46 NonPrivateTexel
//                OpReturn
//                OpFunctionEnd
//
// ==== -T lib_6_8 -spirv -fspv-target-env=vulkan1.3 -Od
//                OpEntryPoint GLCompute %spread "spread" %in_var_job %gl_GlobalInvocationId
//                OpEntryPoint GLCompute %gather "gather" %in_var_items %gl_LocalInvocationIndex
//                OpEntryPoint GLCompute %descend "descend" %in_var_item %gl_RemainingRecursionLevelsAMDX %Out
//                OpEntryPoint GLCompute %count "count" %Out %in_var_ticks
//
// ==== -T lib_6_8 -spirv -fno-caret-diagnostics
// nodes.hlsl:22:6: error: work graphs need -fspv-target-env=vulkan1.3
// nodes.hlsl:34:6: error: work graphs need -fspv-target-env=vulkan1.3
// nodes.hlsl:42:6: error: work graphs need -fspv-target-env=vulkan1.3
// nodes.hlsl:45:6: error: work graphs need -fspv-target-env=vulkan1.3
