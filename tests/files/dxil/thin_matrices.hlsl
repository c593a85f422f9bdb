// RUN: -T ps_6_2 -enable-16bit-types -Wno-conversion
// SHOW: Offset:
// RUN: -T ps_6_2 -enable-16bit-types -Wno-conversion -Zpr
// SHOW: Offset:
// RUN: -T ps_6_2 -enable-16bit-types -Wno-conversion -E unaligned
// SHOW: cbufferLoadLegacy.*CBufferLoad|extractvalue|shl|makeDouble.*MakeDouble
// RUN: -T ps_6_0 -E precisions -Wno-conversion
// SHOW: Offset:
// In a struct, the command line's orientation decides whether a matrix of one row or column starts a row of 16 bytes.
struct Thin {
  float a;
  row_major float1x2 one_row;
  float4 full;
  half b;
  column_major half3x1 one_column;
#pragma pack_matrix(row_major)
  float1x1 single;
  double1x1 wide;
  float2x1 two_rows[2];
};
ConstantBuffer<Thin> thin;

// In a `cbuffer` its own orientation decides, and it is not aligned.
cbuffer Block {
  half first;
  row_major float1x2 after_half;
  float4 row;
  float second;
  double1x1 after_float;
};

float main() : SV_Target { return thin.a + first; }
float unaligned() : SV_Target { return after_half._12 + after_float; }

// An array does not end a run of minimum precision.
cbuffer Precisions {
  min16float low;
  float list[1];
  float high;
};
float precisions() : SV_Target { return high; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_2 -enable-16bit-types -Wno-conversion
// ;       float a;                                      ; Offset:    0
// ;       row_major float1x2 one_row;                   ; Offset:   16
// ;       float4 full;                                  ; Offset:   32
// ;       float16_t b;                                  ; Offset:   48
// ;       column_major float16_t3x1 one_column;         ; Offset:   50
// ;       row_major float1x1 single;                    ; Offset:   64
// ;       row_major double1x1 wide;                     ; Offset:   72
// ;       row_major float2x1 two_rows[2];               ; Offset:   80
// ;   } thin;                                           ; Offset:    0
// ;   float16_t first;                                  ; Offset:    0
// ;   row_major float1x2 after_half;                    ; Offset:    2
// ;   float4 row;                                       ; Offset:   16
// ;   float second;                                     ; Offset:   32
// ;   row_major double1x1 after_float;                  ; Offset:   36
//
// ==== -T ps_6_2 -enable-16bit-types -Wno-conversion -Zpr
// ;       float a;                                      ; Offset:    0
// ;       row_major float1x2 one_row;                   ; Offset:    4
// ;       float4 full;                                  ; Offset:   16
// ;       float16_t b;                                  ; Offset:   32
// ;       column_major float16_t3x1 one_column;         ; Offset:   48
// ;       row_major float1x1 single;                    ; Offset:   60
// ;       row_major double1x1 wide;                     ; Offset:   64
// ;       row_major float2x1 two_rows[2];               ; Offset:   80
// ;   } thin;                                           ; Offset:    0
// ;   float16_t first;                                  ; Offset:    0
// ;   row_major float1x2 after_half;                    ; Offset:    2
// ;   float4 row;                                       ; Offset:   16
// ;   float second;                                     ; Offset:   32
// ;   row_major double1x1 after_float;                  ; Offset:   36
//
// ==== -T ps_6_2 -enable-16bit-types -Wno-conversion -E unaligned
//   %2 = call %dx.types.CBufRet.i16.8 @dx.op.cbufferLoadLegacy.i16(i32 59, %dx.types.Handle %1, i32 0)  ; CBufferLoadLegacy
//   %3 = extractvalue %dx.types.CBufRet.i16.8 %2, 3
//   %4 = extractvalue %dx.types.CBufRet.i16.8 %2, 4
//   %6 = shl i32 %5, 16
//   %11 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 2)  ; CBufferLoadLegacy
//   %12 = extractvalue %dx.types.CBufRet.i32 %11, 1
//   %13 = extractvalue %dx.types.CBufRet.i32 %11, 2
//   %14 = call double @dx.op.makeDouble.f64(i32 101, i32 %12, i32 %13)  ; MakeDouble
//
// ==== -T ps_6_0 -E precisions -Wno-conversion
// ;   min16float low;                                   ; Offset:    0
// ;   float list[1];                                    ; Offset:   16
// ;   float high;                                       ; Offset:   32
