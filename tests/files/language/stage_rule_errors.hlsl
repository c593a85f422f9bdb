// RUN: -T ps_6_6 -DSTRAY -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -DPARAMETERS -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -DSUBJECTS -spirv -fsyntax-only -fno-caret-diagnostics
// RUN: -T ps_6_6 -DWEIGHTS -spirv -fno-caret-diagnostics
// RUN: -T lib_6_6 -DOLD -HV 2016 -fsyntax-only -fno-caret-diagnostics
struct Data { float4 value : VALUE; };
#ifdef STRAY
[numthreads(1, 1, 1)]
[maxvertexcount(1)]
[domain("tri")]
[maxtessfactor(2.0)]
void main() {}
void mesh_helper(payload Data data);
#elif defined(PARAMETERS)
cbuffer Overlapping {
  float4 whole : packoffset(c0);
  float part : packoffset(c0.y);
}
struct Holder { Texture2D image; };
[shader("miss")] void by_value(Data data) {}
[shader("miss")] void with_object(inout Holder holder) {}
[shader("anyhit")] void writes_attributes(inout Data data, inout Data hit) {}
[shader("closesthit")] void too_few(inout Data data) {}
[shader("pixel")] void primitive(point float a[1] : A) {}
[shader("domain")] [domain("tri")] void writes_patch(inout OutputPatch<Data, 3> patch) {}
#elif defined(SUBJECTS)
[[vk::counter_binding(0)]] Texture2D uncounted;
[[vk::push_constant]] float loose;
[[vk::shader_record_ext]] Data record;
[[vk::shader_record_ext]] [[vk::binding(0)]] cbuffer Bound { float a; }
[[vk::input_attachment_index(0)]] Texture2D attachment;
[[vk::combinedImageSampler]] Buffer<float> combined;
[[vk::image_format("r32f")]] Texture2D<float> formatted;
[[vk::constant_id(0)]] const float2 pair = 1;
[[vk::constant_id(1)]] const float late = a;
[shader("hull")] [outputtopology("triangle")] void unwound();
#elif defined(WEIGHTS)
float main(float3 a : SV_Barycentrics, float3 b : SV_Barycentrics1) : SV_Target { return a.x + b.x; }
#else
ByteAddressBuffer bytes;
float load() { return bytes.Load<float>(0); }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6 -DSTRAY -fsyntax-only -fno-caret-diagnostics
// stage_rule_errors.hlsl:8:2: error: remove [numthreads], which no pixel shader can have
// stage_rule_errors.hlsl:9:2: error: remove [maxvertexcount], which no pixel shader can have
// stage_rule_errors.hlsl:10:2: error: remove [domain], which no pixel shader can have
// stage_rule_errors.hlsl:11:2: error: remove [maxtessfactor], which no pixel shader can have
// stage_rule_errors.hlsl:13:31: error: a mesh shader reads its payload; declare it 'in payload'
//
// ==== -T lib_6_6 -DPARAMETERS -fsyntax-only -fno-caret-diagnostics
// stage_rule_errors.hlsl:17:9: error: packoffset places 'part' inside 'whole'
// stage_rule_errors.hlsl:20:37: error: declare the payload 'inout'
// stage_rule_errors.hlsl:21:48: error: a ray-tracing shader's parameter may hold only numbers
// stage_rule_errors.hlsl:22:71: error: declare the hit's attributes 'in'
// stage_rule_errors.hlsl:23:29: error: closesthit shader 'too_few' must take a payload and then the hit's attributes
// stage_rule_errors.hlsl:24:46: error: a pixel shader's input has no primitive type
// stage_rule_errors.hlsl:25:81: error: a shader only reads a patch, so declare it 'in'
//
// ==== -T lib_6_6 -DSUBJECTS -spirv -fsyntax-only -fno-caret-diagnostics
// stage_rule_errors.hlsl:27:3: error: [[vk::counter_binding]] belongs on a writable structured buffer
// stage_rule_errors.hlsl:28:3: error: [[vk::push_constant]] belongs on one struct
// stage_rule_errors.hlsl:29:3: error: [[vk::shader_record_ext]] belongs on one cbuffer or ConstantBuffer
// stage_rule_errors.hlsl:30:29: error: a shader record cannot have a 'vk::binding'
// stage_rule_errors.hlsl:31:3: error: [[vk::input_attachment_index]] belongs on a subpass input
// stage_rule_errors.hlsl:32:3: error: [[vk::combinedImageSampler]] belongs on a read-only texture or a sampler
// stage_rule_errors.hlsl:33:3: error: [[vk::image_format]] belongs on a writable texture or a typed buffer
// stage_rule_errors.hlsl:34:3: error: [[vk::constant_id]] belongs on one number or boolean
// stage_rule_errors.hlsl:35:36: error: the default of a specialization constant must be known at compile time
// stage_rule_errors.hlsl:36:19: error: give the winding of a hull shader's triangles: triangle_cw or triangle_ccw
//
// ==== -T ps_6_6 -DWEIGHTS -spirv -fno-caret-diagnostics
// stage_rule_errors.hlsl:38:51: error: of two 'SV_Barycentrics' inputs, exactly one must be 'noperspective'
//
// ==== -T lib_6_6 -DOLD -HV 2016 -fsyntax-only -fno-caret-diagnostics
// stage_rule_errors.hlsl:41:29: error: 'Load' takes a type in '<>' only from -HV 2018
