// RUN: -T ps_6_0 -fno-caret-diagnostics
// SHOW: warning|call void @dx.op.storeOutput|icmp
void main(uint i : I, out float2 partial : SV_Target0, out float picked[2] : SV_Target2) {
  partial.y = 1;
  picked[0] = 2;
  picked[1] = 3;
  picked[i] = 4;
}
