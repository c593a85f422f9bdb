// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
struct Vertex { float4 position; };
struct Holder { SamplerState inside; };
struct Undefined;

typedef vector<float, 5> Long;
typedef matrix<Vertex, 2, 2> OfStructs;
typedef vector<4, float> Swapped;
typedef RWTexture2D<> Bare;
typedef Buffer<float, 2> Extra;
typedef Texture2D<Vertex> Structured;
typedef Buffer<double3> Wide;
typedef ConstantBuffer<float> Loose;
typedef StructuredBuffer<Holder> Nested;
typedef ConstantBuffer<Undefined> Incomplete;
typedef InputPatch<Vertex, 33> Large;
typedef RayQuery<RAY_FLAG_FORCE_OMM_2_STATE> Micromaps;
min10float promoted;

// ---- Expected output; `make refresh` rewrites what follows. ----
// template_errors.hlsl:6:9: error: a vector of 5 components needs shader model 6.9
// template_errors.hlsl:7:9: error: 'matrix' needs a scalar type, not 'Vertex'
// template_errors.hlsl:8:9: error: template argument 1 of 'vector' must be a type
// template_errors.hlsl:8:9: error: template argument 2 of 'vector' must be a constant integer
// template_errors.hlsl:9:9: error: 'RWTexture2D' is given too few arguments in '<>'
// template_errors.hlsl:10:9: error: 'Buffer' is given too many arguments in '<>'
// template_errors.hlsl:11:9: error: a texel is a scalar or a vector; keep 'Vertex' in a StructuredBuffer
// template_errors.hlsl:12:9: error: a texel holds at most four components and 16 bytes; keep larger elements in a StructuredBuffer
// template_errors.hlsl:13:9: error: 'ConstantBuffer' needs a struct, not 'float'
// template_errors.hlsl:14:9: error: 'StructuredBuffer' cannot hold 'Holder'
// template_errors.hlsl:15:24: error: this template argument needs a type with a size, and 'Undefined' has none here
// template_errors.hlsl:16:9: error: template argument 2 of 'InputPatch' is 33, but must be between 1 and 32
// template_errors.hlsl:17:9: error: RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS as the second argument
// template_errors.hlsl:18:1: warning: 'min10float' is compiled as 'min16float' [-Wconversion]
