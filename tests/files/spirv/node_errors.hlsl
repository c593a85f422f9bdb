// RUN: -T lib_6_8 -spirv -fspv-target-env=vulkan1.3 -fno-caret-diagnostics
// RUN: -T lib_6_8 -spirv -fspv-target-env=vulkan1.3 -fno-caret-diagnostics -DATOMIC
struct Item { uint value; };
RWBuffer<uint> Out;

#ifndef ATOMIC
[Shader("node")] [NodeLaunch("thread")]
void chooses(EmptyNodeOutput left, EmptyNodeOutput right) {
  EmptyNodeOutput chosen = left;
  if (Out[0] != 0) chosen = right;
  chosen.ThreadIncrementOutputCount(1);
  ThreadNodeOutputRecords<Item> unassigned;
  unassigned.OutputComplete();
}
#else
[Shader("node")] [NodeLaunch("thread")]
void counts(RWThreadNodeInputRecord<Item> input) { InterlockedAdd(input.Get().value, 1); }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_8 -spirv -fspv-target-env=vulkan1.3 -fno-caret-diagnostics
// node_errors.hlsl:10:27: error: SPIR-V cannot keep a 'EmptyNodeOutput' in a variable
// node_errors.hlsl:11:10: error: in SPIR-V, it must be known at compile time which of the node's outputs this is
// node_errors.hlsl:13:14: error: in SPIR-V, it must be known at compile time which records these are
//
// ==== -T lib_6_8 -spirv -fspv-target-env=vulkan1.3 -fno-caret-diagnostics -DATOMIC
// node_errors.hlsl:17:52: error: SPIR-V's rules allow no atomic operation on a node's record; -Vd lets it through
