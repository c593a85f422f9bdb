// The names that engines find by reflection are DXC's.
// RUN: -T vs_6_0 -spirv -fspv-reflect
// SHOW: OpName|OpMemberName|OpDecorateString|%in_var_KIND = 
namespace scene {
template <typename T> struct Range { T low; };
[[vk::constant_id(3)]] const uint kLightCount = 4;
ConstantBuffer<Range<float> > range;
struct { float gain; } unnamed;
}
struct Draw { uint first; };
[[vk::push_constant]] ConstantBuffer<Draw> draw;
[[vk::constant_id(1)]] const float kBias = 0.5;
StructuredBuffer<float3x2> frames;
StructuredBuffer<uint64_t2> addresses;
enum Kind : uint { kFirst };
struct Skin { float4 weights[2]; float blend; };

float4 main(Skin skin : SKIN, Kind kinds[2] : KIND) : SV_Position {
  return skin.weights[1] * skin.blend + scene::kLightCount + scene::range.low + scene::unnamed.gain + draw.first +
         kBias + frames[0]._11 + addresses[(uint)kinds[1]].x;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpName %in_var_SKIN "in.var.SKIN"
//                OpName %in_var_SKIN1 "in.var.SKIN1"
//                OpName %in_var_KIND "in.var.KIND"
//                OpName %kLightCount "kLightCount"
//                OpName %type_ConstantBuffer_Range "type.ConstantBuffer.Range"
//                OpMemberName %type_ConstantBuffer_Range 0 "low"
//                OpName %range "range"
//                OpName %1 ""
//                OpMemberName %1 0 "gain"
//                OpName %type__Globals "type.$Globals"
//                OpMemberName %type__Globals 0 "unnamed"
//                OpName %_Globals "$Globals"
//                OpName %type_ConstantBuffer_Draw "type.ConstantBuffer.Draw"
//                OpMemberName %type_ConstantBuffer_Draw 0 "first"
//                OpName %draw "draw"
//                OpName %kBias "kBias"
//                OpName %type_StructuredBuffer_mat3v2float "type.StructuredBuffer.mat3v2float"
//                OpName %frames "frames"
//                OpName %type_StructuredBuffer_v2uint64 "type.StructuredBuffer.v2uint64"
//                OpName %addresses "addresses"
//                OpName %main "main"
//                OpDecorateString %gl_Position UserSemantic "SV_Position"
//                OpDecorateString %in_var_SKIN UserSemantic "SKIN"
//                OpDecorateString %in_var_SKIN1 UserSemantic "SKIN1"
//                OpDecorateString %in_var_KIND UserSemantic "KIND"
//                OpDecorateString %range UserTypeGOOGLE "constantbuffer:<scene::Range<float>>"
//                OpDecorateString %frames UserTypeGOOGLE "structuredbuffer:<float3x2>"
//                OpDecorateString %addresses UserTypeGOOGLE "structuredbuffer:<uint64_t2>"
// %in_var_KIND = OpVariable %_ptr_Input__arr_int_uint_2 Input
