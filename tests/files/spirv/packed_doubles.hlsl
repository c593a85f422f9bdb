// A packed row that fills two locations may not name a component.
// RUN: -T vs_6_0 -spirv -pack-optimized
// SHOW: Location|Component
void main(out double3 wide[2] : WIDE, out double narrow[2] : NARROW) {
  wide[0] = wide[1] = 1;
  narrow[0] = narrow[1] = 2;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpDecorate %out_var_WIDE Location 0
//                OpDecorate %out_var_WIDE_7 Location 2
//                OpDecorate %out_var_NARROW Location 4
//                OpDecorate %out_var_NARROW Component 0
//                OpDecorate %out_var_NARROW_10 Location 5
//                OpDecorate %out_var_NARROW_10 Component 0
