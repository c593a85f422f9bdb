// As in DXC, the pragma reaches a type that is itself a matrix where it is written, and no other.
// RUN: -T vs_6_0
// SHOW: _major
// RUN: -T vs_6_0 -spirv
// SHOW: Major
typedef float2x3 Matrix;
typedef float2x3 Bones[2];
#pragma pack_matrix(row_major)
template <typename T> struct Holder {
  T given;
  matrix<float, 2, 3> own;
};
cbuffer Frame {
  Matrix named;
  Bones bones;
  Holder<float2x3> holder;
}

float3 main() : POSITION { return named[0] + bones[1][0] + holder.given[0] + holder.own[0]; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0
// ;   row_major float2x3 named;                         ; Offset:    0
// ;   column_major float2x3 bones[2];                   ; Offset:   32
// ;       column_major float2x3 given;                  ; Offset:  128
// ;       row_major float2x3 own;                       ; Offset:  176
//
// ==== -T vs_6_0 -spirv
//                OpMemberDecorate %Holder 0 RowMajor
//                OpMemberDecorate %Holder 1 ColMajor
//                OpMemberDecorate %type_Frame 0 ColMajor
//                OpMemberDecorate %type_Frame 1 RowMajor
