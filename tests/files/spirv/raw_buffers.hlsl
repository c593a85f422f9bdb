// RUN: -T cs_6_2 -spirv -enable-16bit-types
// SHOW: OpCapability|OpAccessChain|OpLoad|OpStore|OpBit|OpShift|Convert
RWByteAddressBuffer data;

[numthreads(1, 1, 1)]
void main() {
  data.Store<double>(8, data.Load<double>(0));
  data.Store<half2>(16, half2(1, 2));
  data.Store<uint16_t>(22, data.Load<uint16_t>(26));
  data.Store(32, data.Load4(48).z);
}
