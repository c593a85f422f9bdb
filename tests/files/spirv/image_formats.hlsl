// RUN: -T cs_6_0 -spirv
// SHOW: OpCapability|OpTypeImage
// RUN: -T cs_6_0 -spirv -fspv-use-unknown-image-format
// SHOW: OpCapability|OpTypeImage
RWBuffer<half2> halves;
RWTexture1D<min16int4> shorts;
RWTexture2D<uint64_t> longs;

[numthreads(1, 1, 1)]
void main() {
  halves[0] = 1;
  shorts[0] = 1;
  longs[uint2(0, 0)] = 1;
}
