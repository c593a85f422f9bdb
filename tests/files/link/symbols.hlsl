// Each call finds its definition in another library, or says why it cannot.
// LIBRARY: main -T lib_6_3 -DMAIN
// LIBRARY: good -T lib_6_3 -DGOOD
// LIBRARY: again -T lib_6_3 -DGOOD
// LIBRARY: near -T lib_6_3 -DNEAR
// LIBRARY: other_members -T lib_6_3 -DGOOD -DTINT=float3
// LIBRARY: other_result -T lib_6_3 -DOTHER_RESULT
// LIBRARY: loops -T lib_6_3 -DLOOPS
// LIBRARY: calls_shader -T lib_6_3 -DCALLS_SHADER
// LIBRARY: shader -T ps_6_0 -DMAIN -DGOOD
// LIBRARY: stripped -T lib_6_3 -DGOOD -Qstrip_reflect
// LIBRARY: empty -T lib_6_3
// RUN: -link main;good -T ps_6_0
// SHOW: define|fmul|storeOutput.f32\(i32 5
// RUN: -link main -T lib_6_3
// SHOW: ^(define|declare float @")
// RUN: -link main -T lib_6_3 -export-shaders-only
// RUN: -link main near -T ps_6_0
// RUN: -link main good again -T ps_6_0
// RUN: -link main other_members -T ps_6_0
// RUN: -link main other_result -T lib_6_3
// RUN: -link main loops -T ps_6_0
// RUN: -link main calls_shader -T lib_6_3
// RUN: -link main good -T vs_6_0
// RUN: -link main good -T ps_6_0 -E other
// RUN: -link main shader -T ps_6_0
// RUN: -link main stripped -T ps_6_0
// RUN: -link main main -T ps_6_0
// RUN: -link main missing -T ps_6_0
// RUN: -link symbols.hlsl -T ps_6_0
// RUN: -link empty -T lib_6_3
// RUN: -link -T ps_6_0
// RUN: -link main -T ps_6_0 -spirv
// RUN: -link main -T rootsig_1_1
// RUN: -link main good -T ps_6_0 -rootsig-define ROOT
// SHOW: define

#ifndef TINT
#define TINT float
#endif
struct Surface { TINT tint; };

#ifdef GOOD
export float shade(Surface surface) { return surface.tint.x * 2; }
export float fade(float x) { return x * 3; }
#elif defined(NEAR)
export float shade(float tint) { return tint; }
float fade(float x) { return x; }
export float use_fade(float x) { return fade(x); }
#elif defined(OTHER_RESULT)
enum Result : uint { kLit };
export float shade(Surface surface) { return 0; }
export float fade(float x) { return x; }
export Result check() { return kLit; }
#elif defined(LOOPS)
float again(float x);
export float shade(Surface surface) { return 0; }
export float fade(float x) { return again(x); }
#elif defined(CALLS_SHADER)
void trace();
export void call() { trace(); }
#endif

#ifdef MAIN
float shade(Surface surface);
float fade(float x);
export float again(float x) { return fade(x); }
[shader("pixel")] float main(float x : X) : SV_Target {
  Surface surface = {x};
  return fade(shade(surface));
}
#ifndef GOOD
enum Result : int { kLit };
Result check();
export int checked() { return check(); }
[shader("raygeneration")] void trace() {}
#endif
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -link main;good -T ps_6_0
// define void @main() #0 {
//   %2 = fmul fast float %1, 6.000000e+00
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %2)  ; StoreOutput
//
// ==== -link main -T lib_6_3
// define void @"\01?trace@@YAXXZ"() #0 {
// define i32 @"\01?checked@@YAHXZ"() #0 {
// declare float @"\01?fade@@YAMM@Z"(float) #0
// declare float @"\01?shade@@YAMUSurface@@@Z"(%struct.Surface*) #0
// define float @"\01?again@@YAMM@Z"(float) #0 {
// define void @main() #0 {
//
// ==== -link main -T lib_6_3 -export-shaders-only
// error: 'main' calls 'shade' (\01?shade@@YAMUSurface@@@Z), which no library exports
// error: 'main' calls 'fade' (\01?fade@@YAMM@Z), which no library exports
//
// ==== -link main near -T ps_6_0
// error: 'main' calls 'shade' (\01?shade@@YAMUSurface@@@Z), which no library exports
// note: 'near' exports 'shade' (\01?shade@@YAMM@Z), which has another signature
// error: 'main' calls 'fade' (\01?fade@@YAMM@Z), which no library exports
// note: 'near' has a function of that name, but does not export it
//
// ==== -link main good again -T ps_6_0
// error: 'shade' (\01?shade@@YAMUSurface@@@Z) is defined in both 'good' and 'again'
// error: 'fade' (\01?fade@@YAMM@Z) is defined in both 'good' and 'again'
//
// ==== -link main other_members -T ps_6_0
// error: 'shade' (\01?shade@@YAMUSurface@@@Z) has one type in 'main' and another in 'other_members'
// note: the members of 'Surface' differ in name, type, orientation or annotations
//
// ==== -link main other_result -T lib_6_3
// error: 'check' (\01?check@@YA?AW4Result@@XZ) has one type in 'main' and another in 'other_result'
// note: one has 'int' where the other has 'uint'
//
// ==== -link main loops -T ps_6_0
// loops(fade): error: 'fade' calls itself, and a shader has no call stack; write a loop
// main(again): note: through this call
//
// ==== -link main calls_shader -T lib_6_3
// error: 'calls_shader' calls 'trace' (\01?trace@@YAXXZ), which in 'main' is a shader and no function
//
// ==== -link main good -T vs_6_0
// error: 'main' of 'main' is a pixel shader, but the profile asks for a vertex shader
//
// ==== -link main good -T ps_6_0 -E other
// error: no library has a shader named 'other'; name one with -E, and mark it [shader("pixel")]
//
// ==== -link main shader -T ps_6_0
// error: 'shader' is a shader and no library; compile its source with a profile such as lib_6_x
//
// ==== -link main stripped -T ps_6_0
// error: 'stripped' has no link data; compile it again, without -Qstrip_reflect and -Qstrip_link
// note: Sheen's first release, the assembler and DXC's linker write none
//
// ==== -link main main -T ps_6_0
// error: the library 'main' is named twice
//
// ==== -link main missing -T ps_6_0
// error: there is no library 'missing'
//
// ==== -link symbols.hlsl -T ps_6_0
// error: 'symbols.hlsl' is not a DXIL container
//
// ==== -link empty -T lib_6_3
// error: the libraries have nothing to export
//
// ==== -link -T ps_6_0
// error: -link needs the names of libraries
//
// ==== -link main -T ps_6_0 -spirv
// error: only DXIL can be linked; spirv-link links SPIR-V
//
// ==== -link main -T rootsig_1_1
// error: -link makes a shader or a library, and no root signature
//
// ==== -link main good -T ps_6_0 -rootsig-define ROOT
// warning: -rootsig-define and binding tables act on source, so -link ignores them
// define void @main() #0 {
