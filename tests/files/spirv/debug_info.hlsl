// RUN: -T ps_6_0 -spirv -fspv-debug=line
// SHOW: OpString|OpLine|= OpF[AM]
// RUN: -T ps_6_0 -spirv -fspv-debug=vulkan
// SHOW: = OpExtInst |= OpF[AM]
float square(float x) {
  return x * x;
}

float main(float x : X) : SV_Target {
  const float squared = square(x);
  return squared + 1;
}
