// RUN: -T cs_6_0 -spirv -DFILL=0
// SHOW: OpConstantNull|OpVariable.*Private
// RUN: -T cs_6_0 -spirv -DFILL=1 -fno-caret-diagnostics
static uint table[66000] = (uint[66000])FILL;
RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void main() {
  table[data[0]] = 2;
  data[1] = table[data[2]];
}
