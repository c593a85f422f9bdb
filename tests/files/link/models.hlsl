// The link's shader model decides what is allowed, and only for the code that the shader reaches.
// LIBRARY: all -T lib_6_x -enable-16bit-types
// LIBRARY: debug -T lib_6_x -enable-16bit-types -Zi
// LIBRARY: flushed -T lib_6_3 -DSMALL -denorm ftz
// LIBRARY: small -T lib_6_3 -DSMALL
// LIBRARY: rows -T lib_6_3 -DROWS -Zpr
// RUN: -link all -T ps_6_0 -E plain
// SHOW: !"ps"
// RUN: -link all -T ps_6_1 -E narrow
// RUN: -link all -T ps_6_2 -E narrow
// SHOW: native low precision
// RUN: -link all -T ps_6_8 -E long_vector
// RUN: -link all -T ps_6_9 -E long_vector
// SHOW: fmul
// RUN: -link all -T ps_6_0 -E weights
// RUN: -link all -T cs_6_5 -E wave
// RUN: -link all -T cs_6_5 -E sampled
// RUN: -link debug -T cs_6_5 -E sampled
// RUN: -link all -T lib_6_7 -exports node;reorders
// RUN: -link flushed -T ps_6_0 -E minimum
// RUN: -link all small -T ps_6_2 -E mixed
// RUN: -link small rows -T ps_6_0 -E thin
// RUN: -T lib_6_x -validator-version 1.8

#ifdef SMALL
export float coarse(float x) { return (min16float)x * (min16float)x; }
[shader("pixel")] float minimum(float x : X) : SV_Target { return coarse(x); }
float in_rows();
[shader("pixel")] float thin() : SV_Target { return in_rows(); }
#elif defined(ROWS)
struct Thin { float before; float1x2 line_of_two; };
cbuffer Constants { Thin given; };
export float in_rows() { return given.line_of_two[0][1]; }
#else
Texture2D<float> Image;
SamplerState Linear;
RWStructuredBuffer<float> Out;
RWByteAddressBuffer Raw;
float coarse(float x);
float look(Texture2D<float> image, float2 at) { return image.Sample(Linear, at); }

[shader("pixel")] float plain(float2 at : AT) : SV_Target { return look(Image, at); }
[shader("pixel")] half narrow(half x : X) : SV_Target { return x * x; }
[shader("pixel")] half mixed(half x : X) : SV_Target { return x * (half)coarse(x); }
[shader("pixel")] float weights(float3 w : SV_Barycentrics) : SV_Target { return w.x; }
[shader("pixel")] void long_vector() { Raw.Store(0, Raw.Load<vector<float, 8> >(32) * 3); }
[shader("compute")] [numthreads(4, 1, 1)] [WaveSize(32)] void wave() {}
[shader("compute")] [numthreads(4, 1, 1)] void sampled() { Out[0] = look(Image, 0); }
[shader("node")] [NodeLaunch("thread")] void node() {}
[shader("raygeneration")] void reorders() { Barrier(UAV_MEMORY, REORDER_SCOPE); }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -link all -T ps_6_0 -E plain
// !3 = !{!"ps", i32 6, i32 0}
//
// ==== -link all -T ps_6_1 -E narrow
// all(narrow): error: a 16-bit type needs shader model 6.2
//
// ==== -link all -T ps_6_2 -E narrow
// ;       Use native low precision
//
// ==== -link all -T ps_6_8 -E long_vector
// all(long_vector): error: a long vector needs shader model 6.9
//
// ==== -link all -T ps_6_9 -E long_vector
//   %5 = fmul fast <8 x float> %4, <float 3.000000e+00, float 3.000000e+00, float 3.000000e+00, float 3.000000e+00, float 3.000000e+00, float 3.000000e+00, float 3.000000e+00, float 3.000000e+00>
//
// ==== -link all -T ps_6_0 -E weights
// all(weights): error: semantic 'SV_Barycentrics' needs shader model 6.1
// all: note: 'SV_Barycentrics' is used here
//
// ==== -link all -T cs_6_5 -E wave
// all(wave): error: this form of [WaveSize] needs shader model 6.6
//
// ==== -link all -T cs_6_5 -E sampled
// all(look): error: 'Sample' needs shader model 6.6 in compute shaders
// all(sampled): note: in 'look', called from here
//
// ==== -link debug -T cs_6_5 -E sampled
// models.hlsl:40:62: error: 'Sample' needs shader model 6.6 in compute shaders
// float look(Texture2D<float> image, float2 at) { return image.Sample(Linear, at); }
//                                                              ^
// models.hlsl:48:69: note: in 'look', called from here
// [shader("compute")] [numthreads(4, 1, 1)] void sampled() { Out[0] = look(Image, 0); }
//                                                                     ^
//
// ==== -link all -T lib_6_7 -exports node;reorders
// all(node): error: a node shader needs shader model 6.8
// all(reorders): error: REORDER_SCOPE needs shader model 6.9
//
// ==== -link flushed -T ps_6_0 -E minimum
// flushed(minimum): error: -denorm needs shader model 6.2
//
// ==== -link all small -T ps_6_2 -E mixed
// error: 'mixed' of 'all' has 16-bit types, but 'coarse' of 'small' has minimum precision; compile both with -enable-16bit-types
//
// ==== -link small rows -T ps_6_0 -E thin
// rows(in_rows): error: the offsets in 'Constants' depend on -Zpr or -enable-16bit-types, in which the libraries differ
//
// ==== -T lib_6_x -validator-version 1.8
// error: lib_6_x is linked and never validated, so its -validator-version is 0.0
