// RUN: -T cs_6_8 -fno-caret-diagnostics
// RUN: -T cs_6_8 -spirv -fno-caret-diagnostics
sampler old;
RWStructuredBuffer<float4> result;

float4 never_called(float2 at) { return tex2Dlod(old, at.xyxy); }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  result[0] = tex2D(old, id);
  ProcessIsolineTessFactors(1, 1, result[1].x, result[1].y);
#ifdef __spirv__
  result[2] = vk::RawBufferLoad<float4>(id, 3);
#endif
  abort();
  Barrier(NODE_INPUT_MEMORY, 0);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_8 -fno-caret-diagnostics
// lowering_errors.hlsl:10:15: error: Direct3D 9 texture functions are not supported; call a texture's Sample method instead
// lowering_errors.hlsl:11:3: error: 'ProcessIsolineTessFactors' needs a hull shader, and one partitioning for all in a library
// lowering_errors.hlsl:15:3: error: 'abort' is not supported
// lowering_errors.hlsl:16:3: error: NODE_INPUT_MEMORY and NODE_OUTPUT_MEMORY need a node shader
//
// ==== -T cs_6_8 -spirv -fno-caret-diagnostics
// lowering_errors.hlsl:10:15: error: Direct3D 9 texture functions are not supported; call a texture's Sample method instead
// lowering_errors.hlsl:11:3: error: 'ProcessIsolineTessFactors' needs a hull shader, and one partitioning for all in a library
// lowering_errors.hlsl:13:19: error: the alignment of 'vk::RawBufferLoad' must be a constant power of two
// lowering_errors.hlsl:15:3: error: 'abort' is not supported
// lowering_errors.hlsl:16:3: error: NODE_INPUT_MEMORY and NODE_OUTPUT_MEMORY need a node shader
