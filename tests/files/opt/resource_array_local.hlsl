// RUN: -T ps_6_0
// PASSES: prepare,optimize,legalize-resources
// SHOW: variable|store|handle|fetch
// A local array of one declaration's elements becomes an array of indices.
Buffer<float> buffers[8];

float main(uint i : I, uint j : J) : SV_Target {
  Buffer<float> picked[2] = {buffers[5], buffers[NonUniformResourceIndex(j)]};
  return picked[i][0];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   %2: uint[2]* = variable
//   store %3, 5u
//   store %4, %1
//   %7: Buffer<float> = handle &buffers, %6 !non_uniform
//   %8: float = fetch texture=%7, coordinates=0u
//   store @main, %8
