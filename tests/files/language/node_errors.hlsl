// RUN: -T lib_6_8 -fno-caret-diagnostics
// RUN: -T lib_6_8 -fno-caret-diagnostics -DENTRIES
// RUN: -T lib_6_7 -fno-caret-diagnostics -DOLD
#define NODE(launch) [Shader("node")] [NodeLaunch(launch)]
#define ONE_GROUP NODE("broadcasting") [NumThreads(1, 1, 1)] [NodeDispatchGrid(1, 1, 1)]
#define SIZED NODE("broadcasting") [NumThreads(1, 1, 1)] [NodeMaxDispatchGrid(4, 4, 4)]

#ifdef OLD
NODE("thread") void too_early() {}
#else
struct Item { uint value; };
struct [NodeTrackRWInputSharing] Tracked { uint value; };
struct Nothing {};
struct TwoGrids { uint a : SV_DispatchGrid; uint b : SV_DispatchGrid; };
struct RealGrid { float3 size : SV_DispatchGrid; };

#ifndef ENTRIES
NODE("scattering") [NumThreads(1, 1, 1)] [NodeDispatchGrid(1, 1, 1)] void launch() {}
NODE("broadcasting") [NumThreads(1, 1, 1)] [NodeDispatchGrid(0, 1, 1)] void empty_grid() {}
NODE("broadcasting") [NumThreads(1, 1, 1)] [NodeDispatchGrid(60000, 60000, 1)] void huge_grid() {}
NODE("thread") [NodeMaxRecursionDepth(33)] void deep() {}
[Shader("compute")] [NumThreads(1, 1, 1)] [NodeIsProgramEntry] void not_a_node() {}
[Shader("compute")] [Shader("pixel")] [NumThreads(1, 1, 1)] void two_stages() {}
ONE_GROUP void untracked(RWDispatchNodeInputRecord<Item> input) { input.FinishedCrossGroupSharing(); }
ONE_GROUP void hollow(NodeOutput<Nothing> output) {}
ONE_GROUP void bare(NodeOutput<uint> output) {}
ONE_GROUP void two_sizes([NodeArraySize(2)] [UnboundedSparseNodes] NodeOutputArray<Item> outputs) {}
ONE_GROUP void two_limits(EmptyNodeOutput a, [MaxRecords(1)] [MaxRecordsSharedWith(a)] EmptyNodeOutput b) {}
static NodeOutput<Item> kept;
#else
// These are found once the whole source is without errors.
NODE("broadcasting") [NumThreads(1, 1, 1)] void no_grid() {}
NODE("coalescing") [NumThreads(1, 1, 1)] [NodeDispatchGrid(1, 1, 1)] void needless_grid() {}
NODE("thread") [NumThreads(2, 1, 1)] void two_threads() {}
NODE("thread") int result() { return 0; }
SIZED void unsized(DispatchNodeInputRecord<Item> input) {}
SIZED void twice(DispatchNodeInputRecord<TwoGrids> input) {}
SIZED void real(DispatchNodeInputRecord<RealGrid> input) {}
ONE_GROUP void wrong_input(ThreadNodeInputRecord<Item> input) {}
ONE_GROUP void two_inputs(DispatchNodeInputRecord<Item> a, DispatchNodeInputRecord<Item> b) {}
ONE_GROUP void read_only(DispatchNodeInputRecord<Tracked> input) {}
ONE_GROUP void records(ThreadNodeOutputRecords<Item> output) {}
ONE_GROUP void counted([MaxRecords(2)] DispatchNodeInputRecord<Item> input) {}
ONE_GROUP void named([NodeID("other")] DispatchNodeInputRecord<Item> input) {}
ONE_GROUP void no_array([NodeArraySize(2)] NodeOutput<Item> output) {}
ONE_GROUP void alone([MaxRecordsSharedWith(a)] EmptyNodeOutput a) {}
#endif
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_8 -fno-caret-diagnostics
// node_errors.hlsl:18:1: error: the choices for 'NodeLaunch' are broadcasting, coalescing, thread
// node_errors.hlsl:4:40: note: in macro 'NODE'
// node_errors.hlsl:19:45: error: a grid has between 1 and 65535 groups along each axis
// node_errors.hlsl:20:45: error: a grid has at most 16777215 groups in all
// node_errors.hlsl:21:17: error: a node can recurse at most 32 levels deep
// node_errors.hlsl:22:44: error: [NodeIsProgramEntry] is for node shaders, and this is a compute shader
// node_errors.hlsl:23:2: error: the function has two stages, 'compute' and 'pixel'
// node_errors.hlsl:24:73: error: 'FinishedCrossGroupSharing' needs [NodeTrackRWInputSharing] on the struct 'Item'
// node_errors.hlsl:25:23: error: 'Nothing' holds nothing; a node that needs no data has an EmptyNodeInput or EmptyNodeOutput
// node_errors.hlsl:26:21: error: 'NodeOutput' needs a struct, not 'uint'
// node_errors.hlsl:27:46: error: this array of nodes is given two sizes
// node_errors.hlsl:28:63: error: give one [MaxRecords] or one [MaxRecordsSharedWith], and no more
// node_errors.hlsl:29:25: error: only a local variable or parameter can hold 'NodeOutput<Item>'
//
// ==== -T lib_6_8 -fno-caret-diagnostics -DENTRIES
// node_errors.hlsl:32:49: error: a broadcasting node needs either [NodeDispatchGrid] or [NodeMaxDispatchGrid]
// node_errors.hlsl:33:43: error: a coalescing node has no grid
// node_errors.hlsl:34:17: error: a thread node has one thread; remove [numthreads]
// node_errors.hlsl:35:20: error: a node shader must return void
// node_errors.hlsl:36:12: error: with [NodeMaxDispatchGrid], the input record must give an SV_DispatchGrid
// node_errors.hlsl:14:54: error: the record already has an SV_DispatchGrid
// node_errors.hlsl:15:33: error: SV_DispatchGrid is one to three 'uint' or 'uint16_t'
// node_errors.hlsl:39:56: error: the input of a broadcasting node is a 'DispatchNodeInputRecord'
// node_errors.hlsl:40:90: error: a node has at most one input
// node_errors.hlsl:41:59: error: a record with [NodeTrackRWInputSharing] arrives as an RWDispatchNodeInputRecord
// node_errors.hlsl:42:54: error: a node gets such records from a NodeOutput; take that instead
// node_errors.hlsl:43:25: error: [MaxRecords] belongs on a node output, or a coalescing node's input
// node_errors.hlsl:44:23: error: this attribute belongs on a node output
// node_errors.hlsl:45:26: error: this attribute belongs on an array of node outputs
// node_errors.hlsl:46:23: error: 'a' is no other output of this node
//
// ==== -T lib_6_7 -fno-caret-diagnostics -DOLD
// node_errors.hlsl:9:1: error: a node shader needs shader model 6.8
// node_errors.hlsl:4:23: note: in macro 'NODE'
