// SPIR-V's limits on the members of a struct and the cases of a switch.
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DMEMBERS
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -fspv-flatten-resource-arrays
#define TIMES4(each, name) each(name##0) each(name##1) each(name##2) each(name##3)
#define ONE(name) float name;
#define FOUR(name) ONE(name##0) ONE(name##1) ONE(name##2) ONE(name##3)
#define X16(name) FOUR(name##0) FOUR(name##1) FOUR(name##2) FOUR(name##3)
#define X64(name) X16(name##0) X16(name##1) X16(name##2) X16(name##3)
#define X256(name) X64(name##0) X64(name##1) X64(name##2) X64(name##3)
#define X1024(name) X256(name##0) X256(name##1) X256(name##2) X256(name##3)
#define X4096(name) X1024(name##0) X1024(name##1) X1024(name##2) X1024(name##3)
#ifdef MEMBERS
cbuffer Crowded { TIMES4(X4096, m) };
float main() : SV_Target { return m0000000; }
#else
Buffer<float> many[16385];
float main(uint i : INDEX) : SV_Target { return many[i][0]; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DMEMBERS
// universal_limits.hlsl:14:35: error: this needs 16384 members in one struct or buffer, and SPIR-V allows 16383
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -fspv-flatten-resource-arrays
// universal_limits.hlsl:17:56: error: this needs 16384 cases in one switch, and SPIR-V allows 16383
