// With a struct of resources in the shader, even an unused one, each array reserves a binding for every element.
// RUN: -T cs_6_0 -spirv
// SHOW: Binding
// RUN: -T cs_6_0 -spirv -DUNUSED_STRUCT
// SHOW: Binding
// RUN: -T cs_6_0 -spirv -DUSED_STRUCT
// SHOW: Binding|OpName %layers
// RUN: -T cs_6_0 -spirv -DUSED_STRUCT -fspv-flatten-resource-arrays
// SHOW: Binding
// Structs and counters are not shifted, and a sampler's register goes by its letter.
// RUN: -T cs_6_0 -spirv -DUSED_STRUCT -fvk-auto-shift-bindings -fvk-t-shift 100 0 -fvk-u-shift 200 0 -fvk-s-shift 300 0
// SHOW: Binding
struct Layer { Buffer<float> heights[2]; Buffer<float> mask; };
cbuffer OnlyResources { Buffer<float> inside; };
cbuffer OnlyStatics { static const float kScale = 2; };
Buffer<float> cascades[3];
#if defined(UNUSED_STRUCT) || defined(USED_STRUCT)
Layer layers[2][2];
#endif
AppendStructuredBuffer<float> queues[2];
Texture1D<float> paired : register(s40);
Buffer<float> by_profile : register(ps, t50) : register(cs, t51);
RWBuffer<float> last;

[numthreads(1, 1, 1)]
void main() {
  last[0] = inside[0] * kScale + cascades[2][0] + paired[0] + by_profile[0];
  queues[0].Append(1);
#ifdef USED_STRUCT
  last[1] = layers[1][0].heights[1][0] + layers[1][0].mask[0];
#endif
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv
//                OpDecorate %inside Binding 0
//                OpDecorate %cascades Binding 2
//                OpDecorate %paired Binding 40
//                OpDecorate %by_profile Binding 50
//                OpDecorate %last Binding 5
//                OpDecorate %counter_var_queues Binding 4
//                OpDecorate %queues Binding 3
//
// ==== -T cs_6_0 -spirv -DUNUSED_STRUCT
//                OpDecorate %inside Binding 0
//                OpDecorate %cascades Binding 2
//                OpDecorate %paired Binding 40
//                OpDecorate %by_profile Binding 50
//                OpDecorate %last Binding 20
//                OpDecorate %counter_var_queues Binding 19
//                OpDecorate %queues Binding 17
//
// ==== -T cs_6_0 -spirv -DUSED_STRUCT
//                OpName %layers_2__heights "layers[2].heights"
//                OpName %layers_2__mask "layers[2].mask"
//                OpDecorate %inside Binding 0
//                OpDecorate %cascades Binding 2
//                OpDecorate %paired Binding 40
//                OpDecorate %by_profile Binding 50
//                OpDecorate %last Binding 20
//                OpDecorate %counter_var_queues Binding 19
//                OpDecorate %queues Binding 17
//                OpDecorate %layers_2__heights Binding 11
//                OpDecorate %layers_2__mask Binding 13
//
// ==== -T cs_6_0 -spirv -DUSED_STRUCT -fspv-flatten-resource-arrays
//                OpDecorate %inside Binding 0
//                OpDecorate %cascades_2_ Binding 4
//                OpDecorate %paired Binding 40
//                OpDecorate %by_profile Binding 50
//                OpDecorate %last Binding 20
//                OpDecorate %counter_var_queues_0_ Binding 19
//                OpDecorate %queues_0_ Binding 17
//                OpDecorate %layers_2__heights Binding 11
//                OpDecorate %layers_2__mask Binding 13
//
// ==== -T cs_6_0 -spirv -DUSED_STRUCT -fvk-auto-shift-bindings -fvk-t-shift 100 0 -fvk-u-shift 200 0 -fvk-s-shift 300 0
//                OpDecorate %inside Binding 100
//                OpDecorate %cascades Binding 101
//                OpDecorate %paired Binding 340
//                OpDecorate %by_profile Binding 150
//                OpDecorate %last Binding 202
//                OpDecorate %counter_var_queues Binding 13
//                OpDecorate %queues Binding 200
//                OpDecorate %layers_2__heights Binding 7
//                OpDecorate %layers_2__mask Binding 9
