// RUN: -T vs_6_0 -fno-caret-diagnostics
// RUN: -T lib_6_3 -fno-caret-diagnostics

float elsewhere();
float never_called();
static float scale = elsewhere();

[shader("vertex")]
float main() : RESULT {
  if (false) return never_called();
  return scale;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T vs_6_0 -fno-caret-diagnostics
// undefined_functions.hlsl:6:22: error: function 'elsewhere' is called but never defined
// undefined_functions.hlsl:4:7: note: declared here
//
// ==== -T lib_6_3 -fno-caret-diagnostics
// undefined_functions.hlsl:6:22: error: function 'elsewhere' is called to initialise a static variable but never defined
// undefined_functions.hlsl:4:7: note: declared here
