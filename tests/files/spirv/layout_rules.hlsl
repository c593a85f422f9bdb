// Vulkan's rules for offsets, under each layout option. Only buffers that the shader uses are checked.
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -fvk-use-gl-layout
// RUN: -T cs_6_0 -spirv -fno-caret-diagnostics -fvk-use-gl-layout -fspv-target-env=vulkan1.1
// RUN: -T cs_6_0 -spirv -fvk-use-scalar-layout
// SHOW: MemberDecorate %(Particle|Hit|Bounds) .* Offset
// RUN: -T cs_6_0 -spirv -Vd
// SHOW: MemberDecorate %(Particle|Hit|Bounds) .* Offset
struct Bounds { float near_plane; };
struct MisalignedStruct { float first; [[vk::offset(4)]] Bounds bounds; };
struct MisalignedMatrix { [[vk::offset(8)]] float4x4 world; };
struct MisalignedArray { [[vk::offset(4)]] float2 corners[2]; };
struct MisalignedVector { [[vk::offset(4)]] float2 corner; };
struct AcrossRows { [[vk::offset(8)]] float3 normal; };
struct InPadding { float3 points[2]; [[vk::offset(28)]] float weight; };
// Aligned to 8, so `where` crosses a row in every second Particle, which counts only in a sized array. So does `at`.
struct Hit { uint kind; float2 where; };
struct Particle { Hit hit; float2 speed; };
struct Sample { uint kind; float2 at; };
struct Ray { float2 span; Sample sampled; };
struct Spark { uint kind; float2 origin; uint2 seed; };
struct Burst { Spark sparks[2]; };
struct Unread { float4 color; [[vk::offset(2)]] float alpha; };

ConstantBuffer<MisalignedStruct> a;
[[vk::push_constant]] MisalignedMatrix b;
StructuredBuffer<MisalignedArray> c;
StructuredBuffer<MisalignedVector> d;
TextureBuffer<AcrossRows> e;
StructuredBuffer<InPadding> f;
StructuredBuffer<Particle> particles;
StructuredBuffer<Burst> bursts;
StructuredBuffer<Unread> unread;
RWBuffer<float> results;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
  results[0] = a.first + b.world._11 + c[0].corners[1].x + d[0].corner.x + e.normal.x + f[0].weight;
  results[1] = particles[0].speed.x + bursts[0].sparks[1].origin.x;
  results[2] = vk::RawBufferLoad<Ray>(i).span.x;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics
// layout_rules.hlsl:10:65: error: 'bounds' is at offset 4, which is not a multiple of 16
// layout_rules.hlsl:11:54: error: 'world' is at offset 8, which is not a multiple of 16
// layout_rules.hlsl:12:51: error: 'corners' is at offset 4, which is not a multiple of 8
// layout_rules.hlsl:14:46: error: 'normal' comes to lie across a 16-byte boundary of its buffer; pad or reorder the members, or use -fvk-use-scalar-layout
// layout_rules.hlsl:15:63: error: 'weight' at offset 28 overlaps 'points', which in Vulkan reaches to offset 32
// layout_rules.hlsl:21:34: error: 'origin' comes to lie across a 16-byte boundary of its buffer; pad or reorder the members, or use -fvk-use-scalar-layout
// layout_rules.hlsl:19:35: error: 'at' comes to lie across a 16-byte boundary of its buffer; pad or reorder the members, or use -fvk-use-scalar-layout
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -fvk-use-gl-layout
// layout_rules.hlsl:10:65: error: 'bounds' is at offset 4, which is not a multiple of 16
// layout_rules.hlsl:11:54: error: 'world' is at offset 8, which is not a multiple of 16
// layout_rules.hlsl:12:51: error: 'corners' is at offset 4, which is not a multiple of 8
// layout_rules.hlsl:13:52: error: 'corner' is at offset 4, which is not a multiple of 8
// layout_rules.hlsl:14:46: error: 'normal' is at offset 8, which is not a multiple of 16
// layout_rules.hlsl:15:63: error: 'weight' at offset 28 overlaps 'points', which in Vulkan reaches to offset 32
//
// ==== -T cs_6_0 -spirv -fno-caret-diagnostics -fvk-use-gl-layout -fspv-target-env=vulkan1.1
// layout_rules.hlsl:10:65: error: 'bounds' is at offset 4, which is not a multiple of 16
// layout_rules.hlsl:11:54: error: 'world' is at offset 8, which is not a multiple of 16
// layout_rules.hlsl:12:51: error: 'corners' is at offset 4, which is not a multiple of 8
// layout_rules.hlsl:14:46: error: 'normal' comes to lie across a 16-byte boundary of its buffer; pad or reorder the members, or use -fvk-use-scalar-layout
// layout_rules.hlsl:15:63: error: 'weight' at offset 28 overlaps 'points', which in Vulkan reaches to offset 32
//
// ==== -T cs_6_0 -spirv -fvk-use-scalar-layout
//                OpMemberDecorate %Bounds 0 Offset 0
//                OpMemberDecorate %Hit 0 Offset 0
//                OpMemberDecorate %Hit 1 Offset 4
//                OpMemberDecorate %Particle 0 Offset 0
//                OpMemberDecorate %Particle 1 Offset 12
//
// ==== -T cs_6_0 -spirv -Vd
//                OpMemberDecorate %Bounds 0 Offset 0
//                OpMemberDecorate %Hit 0 Offset 0
//                OpMemberDecorate %Hit 1 Offset 4
//                OpMemberDecorate %Particle 0 Offset 0
//                OpMemberDecorate %Particle 1 Offset 16
