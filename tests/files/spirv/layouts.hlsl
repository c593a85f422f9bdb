// RUN: -T cs_6_0 -spirv
// SHOW: Offset|Stride|Major|Block|OpVariable
// RUN: -T cs_6_0 -spirv -fvk-use-dx-layout -fspv-target-env=vulkan1.2
// SHOW: Offset|Stride|Block|OpVariable|OpAccessChain
cbuffer Data {
  bool flag;
  row_major float2x3 rows;
  float1x2 spread;
  int2x3 columns;
};
struct Pushed {
  float a;
  [[vk::offset(32)]] float b;
};
[[vk::push_constant]] Pushed pushed;
RWStructuredBuffer<float3> results;

[numthreads(1, 1, 1)]
void main() { results[0] = float3(spread[0], flag ? pushed.b : rows[1][2]) + columns[1]; }
