// RUN: -T cs_6_6 -spirv
// SHOW: Binding|DescriptorSet
// RUN: -T cs_6_6 -spirv -fvk-t-shift 10 all -fvk-t-shift 20 1 -fvk-u-shift 30 0 -fvk-auto-shift-bindings
// SHOW: Binding
// RUN: -T cs_6_6 -spirv -fvk-bind-globals 7 2 -fvk-bind-resource-heap 0 3 -fspv-preserve-bindings
// SHOW: (Globals|Heap|unused) (Binding|DescriptorSet)
// RUN: -T cs_6_6 -spirv -fspv-reflect
// SHOW: OpDecorateId|OpDecorateString
// RUN: -T cs_6_6 -spirv -fvk-t-shift -2 1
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

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_6 -spirv
//                OpDecorate %by_register DescriptorSet 0
//                OpDecorate %by_register Binding 1
//                OpDecorate %in_space DescriptorSet 1
//                OpDecorate %in_space Binding 1
//                OpDecorate %ResourceDescriptorHeap DescriptorSet 0
//                OpDecorate %ResourceDescriptorHeap Binding 6
//                OpDecorate %counter_var_by_attribute DescriptorSet 0
//                OpDecorate %counter_var_by_attribute Binding 9
//                OpDecorate %by_attribute DescriptorSet 0
//                OpDecorate %by_attribute Binding 2
//                OpDecorate %_Globals DescriptorSet 0
//                OpDecorate %_Globals Binding 5
//                OpDecorate %counter_var_appended DescriptorSet 0
//                OpDecorate %counter_var_appended Binding 4
//                OpDecorate %appended DescriptorSet 0
//                OpDecorate %appended Binding 3
//
// ==== -T cs_6_6 -spirv -fvk-t-shift 10 all -fvk-t-shift 20 1 -fvk-u-shift 30 0 -fvk-auto-shift-bindings
//                OpDecorate %by_register Binding 11
//                OpDecorate %in_space Binding 21
//                OpDecorate %ResourceDescriptorHeap Binding 3
//                OpDecorate %counter_var_by_attribute Binding 9
//                OpDecorate %by_attribute Binding 2
//                OpDecorate %_Globals Binding 1
//                OpDecorate %counter_var_appended Binding 0
//                OpDecorate %appended Binding 30
//
// ==== -T cs_6_6 -spirv -fvk-bind-globals 7 2 -fvk-bind-resource-heap 0 3 -fspv-preserve-bindings
//                OpDecorate %ResourceDescriptorHeap DescriptorSet 3
//                OpDecorate %ResourceDescriptorHeap Binding 0
//                OpDecorate %_Globals DescriptorSet 2
//                OpDecorate %_Globals Binding 7
//                OpDecorate %unused DescriptorSet 0
//                OpDecorate %unused Binding 0
//
// ==== -T cs_6_6 -spirv -fspv-reflect
//                OpDecorateString %by_register UserTypeGOOGLE "buffer:<float>"
//                OpDecorateString %in_space UserTypeGOOGLE "buffer:<float>"
//                OpDecorateId %by_attribute CounterBuffer %counter_var_by_attribute
//                OpDecorateString %by_attribute UserTypeGOOGLE "rwstructuredbuffer:<float>"
//                OpDecorateId %appended CounterBuffer %counter_var_appended
//                OpDecorateString %appended UserTypeGOOGLE "appendstructuredbuffer:<float>"
//
// ==== -T cs_6_6 -spirv -fvk-t-shift -2 1
// bindings.hlsl:12:15: error: -fvk-t-shift moves 'in_space' to binding -1, which cannot exist
// Buffer<float> in_space : register(t1, space1);
//               ^
