// What passes the checker, and shows to be impossible only where a shader reaches it.
// RUN: -T hs_6_0 -fno-caret-diagnostics -w -E calls_patch_function
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -E bare_mips
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -E one_subscript
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -E computed_level
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -E atomic_on_part_of_texel
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -E reads_string
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -E huge_cast
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -E huge_load
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -spirv -D VULKAN -E chosen_format
// RUN: -T ps_6_0 -fno-caret-diagnostics -w -D MANY_RESOURCES -E huge_cast
// RUN: -T lib_6_6 -fno-caret-diagnostics -w -D LIBRARY
struct Factors {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};
Factors factors() { return (Factors)1; }

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")]
float4 calls_patch_function() : PLACE { return factors().inside; }

Texture2D image;
void bare_mips() { image.mips; }
void one_subscript() { image.mips[0]; }
float4 computed_level(uint i : I) : SV_Target { return (i, image.mips[0])[uint2(0, 0)]; }

RWTexture2D<uint2> pairs;
void atomic_on_part_of_texel() { InterlockedAdd(pairs[uint2(0, 0)].x, 1); }

struct Huge {
  float values[2000000];
};
ByteAddressBuffer bytes;
float huge_cast(uint i : I) : SV_Target { return ((Huge)i).values[i]; }
float huge_load(uint i : I) : SV_Target { return bytes.Load<Huge>(0).values[i]; }

#ifdef VULKAN
void chosen_format(uint i : I) { printf(i ? "one" : "other"); }
#else
string text;
void reads_string() { text; }
#endif

#ifdef MANY_RESOURCES
struct Many {
  Texture2D textures[20000];
};
Many many;
#endif

#ifdef LIBRARY
static Texture2D held;
export void hold() { held = image; }
export float4 use() { return held[uint2(0, 0)]; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T hs_6_0 -fno-caret-diagnostics -w -E calls_patch_function
// refusals.hlsl:21:8: error: the hull shader 'calls_patch_function' and its patch function 'factors' must not call one another
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -E bare_mips
// refusals.hlsl:24:26: error: '.mips' and '.sample' need two subscripts
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -E one_subscript
// refusals.hlsl:25:34: error: '.mips' and '.sample' need two subscripts
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -E computed_level
// refusals.hlsl:26:58: error: keeping '.mips' or '.sample' in a variable is not supported
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -E atomic_on_part_of_texel
// refusals.hlsl:29:68: error: this argument cannot be passed by reference
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -E reads_string
// refusals.hlsl:42:23: error: 'text' cannot be used in a shader
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -E huge_cast
// refusals.hlsl:35:57: error: 'Huge' is too large to convert component by component: the limit is 1048576
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -E huge_load
// refusals.hlsl:36:56: error: a raw buffer access may move at most 1048576 components
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -spirv -D VULKAN -E chosen_format
// refusals.hlsl:39:34: error: the format of 'printf' must be a constant string
//
// ==== -T ps_6_0 -fno-caret-diagnostics -w -D MANY_RESOURCES -E huge_cast
// refusals.hlsl:49:6: error: a struct variable may hold at most 16384 resources
//
// ==== -T lib_6_6 -fno-caret-diagnostics -w -D LIBRARY
// refusals.hlsl:54:27: error: cannot tell which resource this is: it is kept in memory that outlives the call
