// RUN: -T lib_6_3 -spirv -fspv-target-env=universal1.5
// RUN: -T lib_6_3 -spirv -fspv-target-env=vulkan1.2
export float twice(float value, out int sign) {
  sign = value < 0;
  return value + value;
}
