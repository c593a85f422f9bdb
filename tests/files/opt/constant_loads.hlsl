// Loads from a constant buffer do not keep a small `if` from becoming a select. For Vulkan, a copy that the source
// makes before a loop stays there.
// RUN: -T ps_6_0 -E depth -spirv
// SHOW: OpLoad|OpSelect|OpBranchConditional
// RUN: -T ps_6_0 -E march -spirv
// SHOW: OpLoad|OpLoopMerge
struct Camera {
  float near, range, product, sum;
  uint is_flat;
};
cbuffer Frame {
  Camera camera;
  uint steps;
};

float linear_depth(float z, Camera seen_by) {
  if (seen_by.is_flat) return seen_by.near + (1 - z) * seen_by.range;
  return seen_by.product / (seen_by.sum - (2 * z - 1) * seen_by.range);
}

float depth(float z : Z) : SV_Target { return linear_depth(z, camera) + linear_depth(z * z, camera); }

float march(float z : Z) : SV_Target {
  const Camera copied = camera;
  for (uint i = 0; i < steps; ++i) z = z * copied.range + copied.near;
  return z;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -E depth -spirv
//           %1 = OpLoad %float %in_var_Z
//           %2 = OpLoad %uint %3
//           %4 = OpLoad %float %5
//           %6 = OpLoad %float %7
//           %8 = OpLoad %float %9
//          %10 = OpLoad %float %11
//          %12 = OpSelect %float %13 %14 %15
//          %16 = OpSelect %float %13 %17 %18
//
// ==== -T ps_6_0 -E march -spirv
//           %1 = OpLoad %float %in_var_Z
//           %2 = OpLoad %float %3
//           %4 = OpLoad %float %5
//           %6 = OpLoad %uint %7
//                OpLoopMerge %8 %9 None
