// RUN: -T ps_6_0 -Gis
// SHOW: = fsub|call.*unary
float main(float a : A) : SV_Target { return a + ddx(1.#INF); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %2 = fsub float 0x7FF0000000000000, 0x7FF0000000000000
