// RUN: -P -I include
// RUN: -M -I include -Fo "out dir/a#1.dxil"
#include "include\guarded.hlsli"
#include <guarded.hlsli>
#include "include/../include/once.hlsli"
#define NAME "half_guarded.hlsli"
#include NAME
#include NAME
#undef GUARDED
#include <guarded.hlsli>
#line 100 "renamed.hlsl"
__LINE__ __FILE__
