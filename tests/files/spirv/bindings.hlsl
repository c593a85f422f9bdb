// RUN: -T cs_6_6 -spirv
// SHOW: Binding|DescriptorSet
// RUN: -T cs_6_6 -spirv -fvk-t-shift 10 all -fvk-t-shift 20 1 -fvk-u-shift 30 0 -fvk-auto-shift-bindings
// SHOW: Binding
// RUN: -T cs_6_6 -spirv -fvk-bind-globals 7 2 -fvk-bind-resource-heap 0 3 -fspv-preserve-bindings
// SHOW: (Globals|Heap|unused) (Binding|DescriptorSet)
// RUN: -T cs_6_6 -spirv -fspv-reflect
// SHOW: OpDecorateId|OpDecorateString
Texture2D unused;
Buffer<float> by_register : register(t1);
Buffer<float> in_space : register(t1, space1);
[[vk::binding(2), vk::counter_binding(9)]] RWStructuredBuffer<float> by_attribute : register(u5);
AppendStructuredBuffer<float> appended;
float loose;

[numthreads(1, 1, 1)]
void main() {
  Buffer<float> from_heap = ResourceDescriptorHeap[4];
  by_attribute[by_attribute.IncrementCounter()] = by_register[0] + in_space[0] + from_heap[0];
  appended.Append(loose);
}
