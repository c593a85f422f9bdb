// Vertices that are indexed at run time keep all their members in the interface.
// RUN: -T ds_6_0 -spirv -D INDEX=chosen
// SHOW: Location
// RUN: -T ds_6_0 -spirv -D INDEX=1
// SHOW: Location
struct ControlPoint {
  float4 used : USED;
  float4 unused : UNUSED;
};

uint chosen;

[domain("isoline")]
float4 main(OutputPatch<ControlPoint, 2> patch) : SV_Position { return patch[INDEX].used; }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ds_6_0 -spirv -D INDEX=chosen
//                OpDecorate %in_var_USED Location 1
//                OpDecorate %in_var_UNUSED Location 0
//
// ==== -T ds_6_0 -spirv -D INDEX=1
//                OpDecorate %in_var_USED Location 1
