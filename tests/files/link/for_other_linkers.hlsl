// What DXC's linker could not be rid of after inlining stays out of calls between libraries: a matrix has one return,
// and only a function's own arrays are indexed at run time. A payload is given back before the shader ends.
// There is no `mad`, and only lib_6_x passes a matrix as a vector.
// RUN: -T lib_6_3 -Vd
// SHOW: ^define.*either|^  ret %class
// RUN: -T lib_6_x
// SHOW: ^define|Mad|fmul|alloca|^  ret |getelementptr.*, i32 %|call void @("|dx.op.ignoreHit)|store .*>\* %|store float .*, float\* %

struct Trail { float2 at; float steps[2]; };
void extend(inout Trail trail);

export float1x2 either(bool first, float1x2 a) {
  [branch] if (first) return a;
  return ddx(a);
}

export void mark(inout Trail trail, uint i) {
  trail.steps[i] = 1;
  if (i == 0) IgnoreHit();
}

export float scale(float a, float b) { return mad(a, b, 1); }

export float walk(uint i) {
  Trail trail = (Trail)0;
  extend(trail);
  return trail.steps[i];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3 -Vd
// define %class.matrix.float.1.2 @"\01?either@@YA?AV?$matrix@M$00$01@@_NV1@@Z"(i1, %class.matrix.float.1.2) #0 {
//   ret %class.matrix.float.1.2 %16
//
// ==== -T lib_6_x
// define <2 x float> @"\01?either@@YA?AV?$matrix@M$00$01@@_NV1@@Z"(i1, <2 x float>) #0 {
//   ret <2 x float> %12
// define void @"\01?mark@@YAXUTrail@@I@Z"(%struct.Trail*, i32) #0 {
//   %3 = alloca [2 x float], align 4
//   store float %10, float* %8, align 4
//   store float %13, float* %11, align 4
//   %14 = getelementptr inbounds [2 x float], [2 x float]* %3, i32 0, i32 %1
//   store float 1.000000e+00, float* %14, align 4
//   store float %6, float* %4, align 4
//   store float %7, float* %5, align 4
//   store float %17, float* %9, align 4
//   store float %18, float* %12, align 4
//   call void @dx.op.ignoreHit(i32 155)  ; IgnoreHit
//   store float %6, float* %4, align 4
//   store float %7, float* %5, align 4
//   store float %20, float* %9, align 4
//   store float %21, float* %12, align 4
//   ret void
// define float @"\01?scale@@YAMMM@Z"(float, float) #0 {
//   %3 = fmul fast float %0, %1
//   ret float %4
// define float @"\01?walk@@YAMI@Z"(i32) #0 {
//   %2 = alloca [2 x float], align 4
//   %3 = alloca %struct.Trail, align 4
//   store float 0.000000e+00, float* %6, align 4
//   store float 0.000000e+00, float* %7, align 4
//   store float 0.000000e+00, float* %8, align 4
//   store float 0.000000e+00, float* %9, align 4
//   call void @"\01?extend@@YAXUTrail@@@Z"(%struct.Trail* %3)
//   store float %10, float* %4, align 4
//   store float %11, float* %5, align 4
//   %12 = getelementptr inbounds [2 x float], [2 x float]* %2, i32 0, i32 %0
//   ret float %13
