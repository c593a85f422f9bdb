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

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -P -I include
// #line 3 "./include/guarded.hlsli"
// guarded
// #line 2 "./include/once.hlsli"
// once 2
// #line 4 "include/half_guarded.hlsli"
// after_guard
// #line 4 "include/half_guarded.hlsli"
// after_guard
// #line 3 "./include/guarded.hlsli"
// guarded
// #line 100 "renamed.hlsl"
// 100 "renamed.hlsl"
//
// ==== -M -I include -Fo "out dir/a#1.dxil"
// out\ dir/a\#1.dxil: includes.hlsl \
//  include/guarded.hlsli \
//  include/once.hlsli \
//  include/half_guarded.hlsli
