// A static member may have the type of its own struct. The outputs are 1, 0.5, 2 and infinity.
// RUN: -T ps_6_0
// SHOW: call.*storeOutput
// RUN: -T ps_6_0 -DEARLY -fno-caret-diagnostics
struct Shade {
  float level;
  static const Shade kWhite;
  static Shade recent[2];
#ifdef EARLY
  static const Shade kBlack = {0};
#endif
  float darker() { return kWhite.level - level; }
};
const Shade Shade::kWhite = {1};
Shade Shade::recent[2] = {0.5, 2};

float4 main() : SV_Target {
  return float4(Shade::kWhite.level, Shade::recent[0].darker(), Shade::recent[1].level, 1.0#INFf);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.000000e+00)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 5.000000e-01)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 2.000000e+00)  ; StoreOutput
//   call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float 0x7FF0000000000000)  ; StoreOutput
//
// ==== -T ps_6_0 -DEARLY -fno-caret-diagnostics
// own_type_members.hlsl:10:22: error: this variable needs a type with a size, and 'const Shade' has none here
