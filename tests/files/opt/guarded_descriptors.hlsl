// A descriptor that is chosen at run time may be invalid unless its guard holds, so no load runs ahead of the branch.
// RUN: -T ps_6_6 -E in_array
// SHOW: br i1|call .*cbufferLoadLegacy.f32
// RUN: -T ps_6_6 -E in_expression
// SHOW: br i1|call .*cbufferLoadLegacy.f32
// RUN: -T ps_6_6 -E in_method
// SHOW: br i1|call .*cbufferLoadLegacy.f32
// RUN: -T ps_6_6 -E in_expression -spirv
// SHOW: OpBranchConditional|OpLoad %float
// RUN: -T ps_6_6 -E behind_discard -spirv
// SHOW: OpBranchConditional|OpKill|OpDemote|OpImageFetch
struct Material {
  float gloss;
  float gloss_or_zero(bool is_valid) { return is_valid ? gloss : 0; }
};
ConstantBuffer<Material> materials[16];
Texture2D<float> textures[16];

float in_array(nointerpolation int slot : SLOT) : SV_Target {
  ConstantBuffer<Material> material = materials[slot];
  float gloss = 1;
  [flatten] if (slot >= 0) gloss = material.gloss;
  return gloss;
}

float in_expression(nointerpolation int slot : SLOT) : SV_Target {
  ConstantBuffer<Material> material = ResourceDescriptorHeap[slot];
  return slot >= 0 && material.gloss > 2 ? material.gloss : 1;
}

float in_method(nointerpolation int slot : SLOT) : SV_Target { return materials[slot].gloss_or_zero(slot >= 0); }

float behind_discard(nointerpolation int slot : SLOT) : SV_Target {
  float early = 0;
  if (slot > 3) early = textures[slot].Load(0);
  if (slot < 0) discard;
  return early + textures[slot].Load(0);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6 -E in_array
//   br i1 %5, label %6, label %9, !dx.controlflow.hints !16
//   %7 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %4, i32 0)  ; CBufferLoadLegacy
//
// ==== -T ps_6_6 -E in_expression
//   br i1 %4, label %5, label %9
//   %6 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %3, i32 0)  ; CBufferLoadLegacy
//   br i1 %10, label %11, label %14
//   %12 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %3, i32 0)  ; CBufferLoadLegacy
//
// ==== -T ps_6_6 -E in_method
//   br i1 %5, label %6, label %9
//   %7 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %4, i32 0)  ; CBufferLoadLegacy
//
// ==== -T ps_6_6 -E in_expression -spirv
//                OpBranchConditional %1 %2 %3
//           %4 = OpLoad %float %5
//                OpBranchConditional %6 %7 %8
//           %9 = OpLoad %float %10
//
// ==== -T ps_6_6 -E behind_discard -spirv
//                OpBranchConditional %1 %2 %3
//           %4 = OpImageFetch %v4float %5 %6 Lod %int_0
//                OpBranchConditional %7 %8 %9
//                OpKill
//          %10 = OpImageFetch %v4float %11 %6 Lod %int_0
