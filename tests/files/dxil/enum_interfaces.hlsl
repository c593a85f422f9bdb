// An application sees a plain enum as `uint`, unless its values need another type.
// RUN: -T ps_6_0
// SHOW: ^; +(u?int\w* \w+;|(KIND|SIDE|SV_\w+) +0 +[xyzw] )
// RUN: -T ps_6_0 -spirv
// SHOW: OpTypeStruct
enum Kind { kOpaque, kMasked };
enum Side { kBack = -1, kFront = 1 };
enum Handle { kNull, kInvalid = 0x100000000 };
enum Padded { kUnknown = -1, kForceWord = 0xFFFFFFFF };
cbuffer Draw { Kind kind; Side side; Handle handle; Padded padded; }

uint main(Kind own : KIND, Side facing : SIDE, Kind layer : SV_RenderTargetArrayIndex, int is_front : SV_IsFrontFace)
    : SV_Target {
  return own == kind && facing == side && handle != kInvalid ? layer : is_front;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0
// ; KIND                     0   x           0     NONE    uint   x
// ; SIDE                     0    y          0     NONE     int    y
// ; SV_RenderTargetArrayIndex     0     z         0  RTINDEX    uint     z
// ; SV_IsFrontFace           0      w        0    FFACE     int      w
// ; SV_Target                0   x           0   TARGET    uint   x
// ;   uint kind;                                        ; Offset:    0
// ;   int side;                                         ; Offset:    4
// ;   uint64_t handle;                                  ; Offset:    8
// ;   int64_t padded;                                   ; Offset:   16
//
// ==== -T ps_6_0 -spirv
//   %type_Draw = OpTypeStruct %int %int %ulong %int
