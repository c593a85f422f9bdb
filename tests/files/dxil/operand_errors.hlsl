// RUN: -T ps_6_1 -fno-caret-diagnostics -E coverage
// RUN: -T ps_6_1 -fno-caret-diagnostics -E wide_gather
// RUN: -T ps_6_1 -fno-caret-diagnostics -DNARROW_LABELS
uint coverage(nointerpolation uint other : OTHER, uint mask : SV_Coverage) : SV_Target {
  return GetAttributeAtVertex(mask, 1);
}

Texture2D<double> wide;
SamplerState smooth;
float4 wide_gather(float2 uv : UV) : SV_Target { return (float4)wide.GatherRed(smooth, uv, 0, 1, 2, 3); }

#ifdef NARROW_LABELS
void main(min16int selector : SELECTOR) {
  switch (selector) {
    case -1:
    case 65535: break;
  }
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_1 -fno-caret-diagnostics -E coverage
// operand_errors.hlsl:5:10: error: only a value taken directly from a stage input can be evaluated
//
// ==== -T ps_6_1 -fno-caret-diagnostics -E wide_gather
// operand_errors.hlsl:10:70: error: a texel holds at most four 32-bit components
//
// ==== -T ps_6_1 -fno-caret-diagnostics -DNARROW_LABELS
// operand_errors.hlsl:16:5: error: this switch already has a case for 65535
// operand_errors.hlsl:15:5: note: previous case is here
