// RUN: -T ps_6_0
// SHOW: Offset:|^; X .*(linear|nointerp)|= f(add|mul)
// RUN: -T ps_6_0 -spirv
// SHOW: Binding|Flat
[[row_major]] float2x3 before;
float2x3 after [[ROW_MAJOR]];
#if defined(__spirv__) && __has_cpp_attribute(vk::binding) && !__has_cpp_attribute(vk::nothing)
[[vk::Binding(5)]]
#endif
Buffer<float> table;

void twice([[inout]] float x) { x += x; }

float main([[nointerpolation]] float x : X) : SV_Target {
  twice(x);
  [[precise]] float y = x * after._11;
  return y + table[0];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0
// ; X                        0        nointerpolation
// ;   row_major float2x3 before;                        ; Offset:    0
// ;   row_major float2x3 after;                         ; Offset:   32
//   %4 = fadd float %3, %3
//   %7 = fmul float %4, %6
//   %10 = fadd fast float %7, %9
//
// ==== -T ps_6_0 -spirv
//                OpDecorate %in_var_X Flat
//                OpDecorate %_Globals Binding 0
//                OpDecorate %table Binding 5
