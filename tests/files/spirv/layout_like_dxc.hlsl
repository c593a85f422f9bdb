// Where DXC's SPIR-V lays data out unlike its DXIL.
// RUN: -T ps_6_2 -spirv -enable-16bit-types -fvk-use-dx-layout
// SHOW: OpTypeStruct|Offset|ArrayStride
enum Small : uint16_t { kSmall };
enum Mask : uint { kMask };
struct Empty { float one() { return 1; } };
struct Packed {
  uint low : 4;
  uint high : 4;
  int bias : 4;  // Another type, so another word.
  Mask mask : 4;  // Shares that word, but adds one to the stride.
  Small small;
  half after;
};
StructuredBuffer<Packed> packed;

cbuffer Odd {
  float first;
  groupshared float elsewhere;
  Empty nothing[2];
  float4 row;
  float4 next_row;
  double3x3 wide;
};

float before;
Empty functor;
float behind;

float main() : SV_Target {
  return packed[0].bias + (uint)packed[0].small + first + (float)wide._11 + behind + functor.one();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpMemberDecorate %Packed 0 Offset 0
//                OpMemberDecorate %Packed 1 Offset 4
//                OpMemberDecorate %Packed 2 Offset 8
//                OpMemberDecorate %Packed 3 Offset 12
//                OpDecorate %_runtimearr_Packed ArrayStride 20
//                OpMemberDecorate %type_StructuredBuffer_Packed 0 Offset 0
//                OpDecorate %_arr_Empty_uint_2 ArrayStride 16
//                OpMemberDecorate %type_Odd 0 Offset 0
//                OpMemberDecorate %type_Odd 1 Offset 4
//                OpMemberDecorate %type_Odd 2 Offset 16
//                OpMemberDecorate %type_Odd 3 Offset 48
//                OpMemberDecorate %type_Odd 4 Offset 64
//                OpMemberDecorate %type_Odd 5 Offset 96
//                OpMemberDecorate %type__Globals 0 Offset 0
//                OpMemberDecorate %type__Globals 1 Offset 4
//      %Packed = OpTypeStruct %uint %int %int %half
// %type_StructuredBuffer_Packed = OpTypeStruct %_runtimearr_Packed
//       %Empty = OpTypeStruct
//    %type_Odd = OpTypeStruct %float %float %_arr_Empty_uint_2 %v4float %v4float %mat3v3double
// %type__Globals = OpTypeStruct %float %float
