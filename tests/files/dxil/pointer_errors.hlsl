// RUN: -T lib_6_6 -fno-caret-diagnostics -DCHOSEN_QUERY
// RUN: -T lib_6_6 -fno-caret-diagnostics -DMISSING_PAYLOAD
#ifdef CHOSEN_QUERY
export bool proceed(RayQuery<0> first, RayQuery<0> second, bool takes_second) {
  if (takes_second) first = second;
  return first.Proceed();
}
#endif

#ifdef MISSING_PAYLOAD
struct Payload {
  float value;
};
groupshared Payload payloads[2];
[shader("amplification")] [numthreads(1, 1, 1)]
void dispatch() {
  int index = 2;
  DispatchMesh(1, 1, 1, payloads[index]);
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fno-caret-diagnostics -DCHOSEN_QUERY
// pointer_errors.hlsl:5:27: error: in DXIL, which object this is cannot depend on control flow
//
// ==== -T lib_6_6 -fno-caret-diagnostics -DMISSING_PAYLOAD
// pointer_errors.hlsl:18:3: error: this refers to something that does not exist, such as an element beyond the end of its array
