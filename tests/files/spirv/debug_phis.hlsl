// RUN: -T cs_6_0 -spirv -Od -fspv-debug=vulkan
// SHOW: OpPhi|OpCopyObject %float
// RUN: -T cs_6_0 -spirv -fspv-debug=vulkan
// SHOW: OpPhi|OpCopyObject %float

// Unoptimised, no phi takes an earlier one of its block, which RenderDoc would already have updated.
RWBuffer<float> results;

[numthreads(1, 1, 1)]
void main() {
  float current = 1, previous = 0;
  while (current < results[0]) {
    const float next = current + previous;
    previous = current;
    current = next;
  }
  results[1] = previous;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -Od -fspv-debug=vulkan
//           %1 = OpPhi %float %float_1 %2 %3 %4
//           %5 = OpPhi %float %float_0 %2 %6 %4
//           %6 = OpCopyObject %float %1
//
// ==== -T cs_6_0 -spirv -fspv-debug=vulkan
//           %1 = OpPhi %float %float_1 %2 %3 %4
//           %5 = OpPhi %float %float_0 %2 %1 %4
