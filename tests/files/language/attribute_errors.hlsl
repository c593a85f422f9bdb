// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -DENTRIES
#ifdef ENTRIES
[shader("compute")] void no_threads() {}
[shader("geometry")] void no_count() {}
[shader("hull")] void no_attributes() {}
[shader("hull")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("absent")] void no_patch() {}
[shader("node")] void graph() {}
[shader("raygeneration")] [RootSignature("")] void rooted() {}
[shader("compute")] [numthreads(1, 1, 1)] [WaveSize(4, 8)] void range() {}
[shader("geometry")] [maxvertexcount(1)] void inputs(line float a[3] : A, point float b[1] : B) {}
void patch(inout float factors[2] : SV_TessFactor) {}
[shader("hull")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("patch")] void updates() {}
#else
float factor;
[numthreads(1, 1)] void few() {}
[numthreads(1, -1, factor > 0)] void odd() {}
[numthreads(1, 1, 1.5)] void real() {}
[numthreads(0, 1, 1)] void none() {}
[shader("fragment")] void unknown() {}
[shader("pixel")] [shader("vertex")] void torn() {}
[domain(3)] void numeric() {}
[maxtessfactor(factor)] void runtime() {}
[WaveSize(5)] void uneven() {}
[WaveSize(16, 8)] void reversed() {}
[WaveSize(4, 8, 16)] void outside() {}
[WaveSize(4)] [WaveSize(8)] void twice() {}
void hints(int i) {
  [loop] [unroll] while (i) {}
  [unroll(-1)] while (i) {}
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// attribute_errors.hlsl:16:2: error: attribute 'numthreads' takes at least 3 argument(s)
// attribute_errors.hlsl:17:16: error: attribute 'numthreads' requires an unsigned 32-bit argument, not -1
// attribute_errors.hlsl:17:27: error: attribute argument must be an integer that is known at compile time
// attribute_errors.hlsl:18:19: warning: attribute 'numthreads' takes integers, so it is ignored [-Wattribute-type]
// attribute_errors.hlsl:19:2: warning: a group cannot have zero threads, so the attribute is ignored [-Wignored-attributes]
// attribute_errors.hlsl:20:2: error: the choices for 'shader' are pixel, vertex, geometry, hull, domain, compute, raygeneration, intersection, anyhit, closesthit, miss, callable, mesh, amplification, node
// attribute_errors.hlsl:21:2: error: the function has two stages, 'pixel' and 'vertex'
// attribute_errors.hlsl:22:2: error: attribute 'domain' requires a string
// attribute_errors.hlsl:23:2: error: attribute 'maxtessfactor' requires a constant
// attribute_errors.hlsl:24:2: error: a wave has 4, 8, 16, 32, 64 or 128 lanes
// attribute_errors.hlsl:25:2: error: minimum WaveSize 16 must not exceed the maximum 8
// attribute_errors.hlsl:26:2: error: preferred WaveSize 16 must be between 4 and 8
// attribute_errors.hlsl:27:2: error: conflicting WaveSize attributes
// attribute_errors.hlsl:27:16: note: the other is here
// attribute_errors.hlsl:29:4: error: this attribute conflicts with the 'unroll' after it
// attribute_errors.hlsl:30:4: error: cannot unroll a loop -1 times
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -DENTRIES
// attribute_errors.hlsl:4:26: error: this compute shader needs [numthreads(...)] before its entry point
// attribute_errors.hlsl:5:27: error: this geometry shader needs [maxvertexcount(...)] before its entry point
// attribute_errors.hlsl:6:23: error: this hull shader needs [outputtopology(...)] before its entry point
// attribute_errors.hlsl:6:23: error: this hull shader needs [outputcontrolpoints(...)] before its entry point
// attribute_errors.hlsl:6:23: error: this hull shader needs [patchconstantfunc(...)] before its entry point
// attribute_errors.hlsl:7:87: error: [patchconstantfunc] names 'absent', but no such function has a body
// attribute_errors.hlsl:8:2: error: a node shader needs shader model 6.8
// attribute_errors.hlsl:8:23: error: a broadcasting node needs either [NodeDispatchGrid] or [NodeMaxDispatchGrid]
// attribute_errors.hlsl:8:23: error: this node shader needs [numthreads(...)] before its entry point
// attribute_errors.hlsl:9:28: error: a ray tracing entry point cannot have a root signature attribute
// attribute_errors.hlsl:10:44: error: this form of [WaveSize] needs shader model 6.8
// attribute_errors.hlsl:11:65: error: this primitive type needs an array of 2 vertices
// attribute_errors.hlsl:11:87: error: the primitive type conflicts with that of an earlier parameter
// attribute_errors.hlsl:12:6: error: each parameter of 'patch' must be 'in' or 'out', since it computes the patch constants
