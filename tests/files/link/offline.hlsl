// In lib_6_x every plain function is exported, and may pass resources. A struct that holds some is passed in parts.
// RUN: -T lib_6_x
// SHOW: ^(define|declare.* @")|select|phi|Handle(ForLib.*)?\(i32 \d|!"lib"
// RUN: -T lib_6_x -DUNSIZED
// RUN: -T lib_6_3 -DSTREAM

#ifdef STREAM
struct Corner { float4 position : SV_Position; };
export void emit(inout PointStream<Corner> stream) { stream.Append((Corner)0); }
#else
RWBuffer<float> Banks[];
struct View { RWBuffer<float> bank; uint start; };

void clear(globallycoherent RWStructuredBuffer<float> buffer) { buffer[0] = 0; }
RWBuffer<float> choose(RWBuffer<float> given, uint which) {
  if (which == 0) return given;
  return Banks[which];
}
float read(View view);
float read_first() {
  View view = {Banks[0], 1};
  return read(view);
}
static void unseen() {}
#endif

#ifdef UNSIZED
void fill(RWBuffer<float> banks[]);
void fill_all() { fill(Banks); }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_x
// define void @"\01?clear@@YAXV?$RWStructuredBuffer@M@@@Z"(%dx.types.Handle) #0 {
//   %2 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %0)  ; CreateHandleForLib
//   %3 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %2, %dx.types.ResourceProperties { i32 20492, i32 4 })  ; AnnotateHandle
// define %dx.types.Handle @"\01?choose@@YA?AV?$RWBuffer@M@@V1@I@Z"(%dx.types.Handle, i32) #0 {
// declare float @"\01?read@@YAMUView@@@Z"(%dx.types.Handle*, i32*) #0
// define float @"\01?read_first@@YAMXZ"() #0 {
// !3 = !{!"lib", i32 6, i32 15}
//
// ==== -T lib_6_x -DUNSIZED
// offline.hlsl:29:19: error: passing resources as an unsized array to another library is not supported
// void fill_all() { fill(Banks); }
//                   ^
//
// ==== -T lib_6_3 -DSTREAM
// offline.hlsl:9:13: error: 'emit' takes a stream, so it cannot be exported; make it 'static'
// export void emit(inout PointStream<Corner> stream) { stream.Append((Corner)0); }
//             ^
