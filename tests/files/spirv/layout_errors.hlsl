// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics
// RUN: -T ps_6_0 -spirv -fno-caret-diagnostics -DTWO_LAYOUTS
#ifdef TWO_LAYOUTS
struct Tight {
  float pair[2];
  [[vk::offset(8)]] float last;
};
StructuredBuffer<Tight> fits;
ConstantBuffer<Tight> overlaps;
#endif

struct Odd {
  [[vk::offset(6)]] float value;
};
struct Empty {};
struct Hollow {
  Empty nothing[2];
  float value;
};
struct Gigabyte {
  float4x4 matrices[1 << 24];
};
struct Huge {
  Gigabyte a, b, c, d, e;
  float value;
};
StructuredBuffer<Odd> odd;
StructuredBuffer<Hollow> hollow;
StructuredBuffer<Huge> huge;

float3 main() : SV_Target {
#ifdef TWO_LAYOUTS
  return fits[0].last + overlaps.last;
#endif
  return float3(odd[0].value,
                hollow[0].value,
                huge[0].value);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics
// layout_errors.hlsl:13:27: error: 'value' is at offset 6, which is not a multiple of 4
// layout_errors.hlsl:36:27: error: in Vulkan, a buffer cannot hold an array of empty structs
// layout_errors.hlsl:37:25: error: 'Huge' exceeds the limit of 2 GB for a type in a buffer
//
// ==== -T ps_6_0 -spirv -fno-caret-diagnostics -DTWO_LAYOUTS
// layout_errors.hlsl:6:27: error: 'last' at offset 8 overlaps 'pair', which in Vulkan reaches to offset 32
