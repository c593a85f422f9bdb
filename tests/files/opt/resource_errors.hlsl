// RUN: -T ps_6_0 -fno-caret-diagnostics -E mixed
// RUN: -T ps_6_0 -fno-caret-diagnostics -E unassigned -w
// RUN: -T ps_6_5 -fno-caret-diagnostics -E chosen_query
// RUN: -T ps_6_0 -fno-caret-diagnostics -E half_assigned -w
Buffer<float> first, second;

float mixed(uint i : I) : SV_Target {
  Buffer<float> chosen = first;
  if (i > 1) chosen = second;
  return chosen[i];
}

float unassigned(uint i : I) : SV_Target {
  Buffer<float> nothing;
  return nothing[i];
}

float half_assigned(uint i : I) : SV_Target {
  Buffer<float> maybe;
  if (i > 1) maybe = first;
  return maybe[i];
}

float chosen_query(uint i : I) : SV_Target {
  RayQuery<0> queries[2];
  return queries[i].CommittedRayT();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -fno-caret-diagnostics -E mixed
// resource_errors.hlsl:9:3: error: cannot tell which resource this is: it may come from 'first' or 'second'
//
// ==== -T ps_6_0 -fno-caret-diagnostics -E unassigned -w
// resource_errors.hlsl:15:17: error: cannot tell which resource this is: it is used before it is assigned
//
// ==== -T ps_6_5 -fno-caret-diagnostics -E chosen_query
// resource_errors.hlsl:25:15: error: cannot tell which resource this is: a RayQuery cannot be chosen at run time
//
// ==== -T ps_6_0 -fno-caret-diagnostics -E half_assigned -w
// resource_errors.hlsl:20:3: error: cannot tell which resource this is: it is not assigned on every path
