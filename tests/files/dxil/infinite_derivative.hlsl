// RUN: -T ps_6_0 -Gis
// SHOW: = fsub|call.*unary
float main(float a : A) : SV_Target { return a + ddx(1.#INF); }
