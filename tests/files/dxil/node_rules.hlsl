// RUN: -T lib_6_8 -fno-caret-diagnostics
// RUN: -T lib_6_8 -fno-caret-diagnostics -DSEMANTICS
// RUN: -T lib_6_8 -fno-caret-diagnostics -DSCOPES
#define NODE(launch) [Shader("node")] [NodeLaunch(launch)]
struct Item { uint value; };
RWBuffer<float> Out;
groupshared uint tally;

#if defined(SEMANTICS)
NODE("coalescing") [NumThreads(1, 1, 1)] void gridless(uint3 group : SV_GroupID) {}
#elif defined(SCOPES)
NODE("thread") void wide(RWThreadNodeInputRecord<Item> input) { Barrier(input, GROUP_SCOPE); }
#else
NODE("thread") void late([MaxRecords(1)] NodeOutput<Item> output) {
  ThreadNodeOutputRecords<Item> records = output.GetThreadNodeOutputRecords(1);
  if (Out[0] > 0) records.OutputComplete();
  records.Get().value = 1;
}

NODE("thread") void no_group() { Out[0] = tally++; }
NODE("thread") void waits() { GroupMemoryBarrierWithGroupSync(); }
NODE("coalescing") [NumThreads(4, 1, 1)] void slope(uint at : SV_GroupIndex) { Out[at] = ddx(Out[at]); }
[Shader("compute")] [NumThreads(1, 1, 1)] void no_node() { Barrier(NODE_INPUT_MEMORY, GROUP_SCOPE); }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_8 -fno-caret-diagnostics
// node_rules.hlsl:17:23: error: these records may already be complete here, and then cannot be used
// node_rules.hlsl:16:27: note: they are completed here
// node_rules.hlsl:20:48: error: groupshared memory is not available in thread node shaders
// node_rules.hlsl:21:31: error: a thread node shader has no thread group, so its barriers can only order device memory
// node_rules.hlsl:23:60: error: a compute shader has no node memory to order
// node_rules.hlsl:22:90: error: among nodes, only a broadcasting one has derivatives
//
// ==== -T lib_6_8 -fno-caret-diagnostics -DSEMANTICS
// node_rules.hlsl:10:70: error: a node that is launched in this way has no 'SV_GroupID'
//
// ==== -T lib_6_8 -fno-caret-diagnostics -DSCOPES
// node_rules.hlsl:12:65: error: this scope is wider than that of the threads which share a 'RWThreadNodeInputRecord'
