// A linked library keeps what -exports asks for, under DXC's symbols, and can be linked again.
// LIBRARY: first -T lib_6_3 -DFIRST
// LIBRARY: second -T lib_6_3 -denorm ftz
// RUN: -link first second -T lib_6_3
// SHOW: ^(define|declare float @"|attributes.*denorm|@llvm.global_ctors)
// RUN: -link first second -T lib_6_3 -export-shaders-only
// SHOW: ^define
// RUN: -link first second -T lib_6_3 -exports near,far=miss;doubled=\01?twice@tools@@YAMM@Z;paint,draw=paint
// SHOW: ^define
// RUN: -link first second -T lib_6_3 -exports twice;absent
// RUN: -link first second -T lib_6_3 -exports same=scaled;same=\01?offset@@YAMM@Z

struct Payload { float value; };
namespace tools { float twice(float x); }
cbuffer Constants { float scale; };
// Each library has a function of this symbol.
[noinline] static float own(float x) { return x * scale; }

#ifdef FIRST
float later(float x);
export float offset(float x) { return later(own(x)); }
[shader("miss")] void miss(inout Payload payload) { payload.value = tools::twice(payload.value); }
[shader("pixel")] float paint(float x : X) : SV_Target { return tools::twice(x); }
#else
static float squared = scale * scale;
namespace tools {
export float twice(float x) { return x * 2; }
export int twice(int x) { return x * 2; }
}
export float scaled(float x) { return own(x) * squared; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -link first second -T lib_6_3
// @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @_GLOBAL__sub_I_first, i8* null }]
// define internal float @"\01?own@@YAMM@Z.8"(float) #0 {
// define float @"\01?scaled@@YAMM@Z"(float) #1 {
// define float @"\01?twice@tools@@YAMM@Z"(float) #1 {
// define i32 @"\01?twice@tools@@YAHH@Z"(i32) #1 {
// define internal float @"\01?own@@YAMM@Z"(float) #2 {
// define void @"\01?miss@@YAXUPayload@@@Z"(%struct.Payload*) #3 {
// define float @"\01?offset@@YAMM@Z"(float) #3 {
// declare float @"\01?later@@YAMM@Z"(float) #3
// define internal void @_GLOBAL__sub_I_first() #3 {
// define void @paint() #3 {
// attributes #0 = { noinline nounwind "fp32-denorm-mode"="ftz" }
// attributes #1 = { nounwind "fp32-denorm-mode"="ftz" }
//
// ==== -link first second -T lib_6_3 -export-shaders-only
// define void @"\01?miss@@YAXUPayload@@@Z"(%struct.Payload*) #0 {
// define void @paint() #0 {
//
// ==== -link first second -T lib_6_3 -exports near,far=miss;doubled=\01?twice@tools@@YAMM@Z;paint,draw=paint
// define float @"\01?doubled@tools@@YAMM@Z"(float) #0 {
// define void @"\01?near@@YAXUPayload@@@Z"(%struct.Payload*) #1 {
// define void @"\01?far@@YAXUPayload@@@Z"(%struct.Payload*) #1 {
// define void @paint() #1 {
// define void @draw() #1 {
//
// ==== -link first second -T lib_6_3 -exports twice;absent
// error: -exports names 'absent', which no library exports
//
// ==== -link first second -T lib_6_3 -exports same=scaled;same=\01?offset@@YAMM@Z
// error: -exports gives the name 'same' to both 'offset' of 'first' and 'scaled' of 'second'
