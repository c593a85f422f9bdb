// The fields of an array of structs alternate, as they do in memory.
// RUN: -T vs_6_0 -spirv
// SHOW: Location
struct Influence {
  float2x2 turn;
  float weight;
};

float4 main(Influence influences[2] : SKIN, float after : AFTER) : SV_Position {
  return float4(influences[0].turn[0] + influences[0].turn[1] + influences[1].turn[0] + influences[1].turn[1],
                influences[0].weight + influences[1].weight, after);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//                OpDecorate %in_var_SKIN Location 0
//                OpDecorate %in_var_SKIN_11 Location 1
//                OpDecorate %in_var_SKIN_15 Location 3
//                OpDecorate %in_var_SKIN_17 Location 4
//                OpDecorate %in_var_SKIN1 Location 2
//                OpDecorate %in_var_SKIN1_23 Location 5
//                OpDecorate %in_var_AFTER Location 6
