// RUN: -T ps_6_6 -fno-caret-diagnostics -E mixed
// RUN: -T ps_6_6 -fno-caret-diagnostics -E unassigned -w
// RUN: -T ps_6_6 -fno-caret-diagnostics -E chosen_query
// RUN: -T ps_6_6 -fno-caret-diagnostics -E half_assigned -w
// RUN: -T ps_6_6 -E guarded -w
// SHOW: call .*(createHandle|bufferLoad)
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

float guarded(uint i : I) : SV_Target {
  Buffer<float> declared, in_heap;
  if (i > 1) {
    declared = first;
    in_heap = ResourceDescriptorHeap[i];
  }
  return in_heap[0] + (i > 1 ? declared[i] : 0);
}

float chosen_query(uint i : I) : SV_Target {
  RayQuery<0> queries[2];
  return queries[i].CommittedRayT();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E mixed
// resource_errors.hlsl:11:3: error: cannot tell which resource this is: it may come from 'first' or 'second'
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E unassigned -w
// resource_errors.hlsl:17:17: error: cannot tell which resource this is: it is used before it is assigned
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E chosen_query
// resource_errors.hlsl:36:15: error: cannot tell which resource this is: a RayQuery cannot be chosen at run time
//
// ==== -T ps_6_6 -fno-caret-diagnostics -E half_assigned -w
// resource_errors.hlsl:22:3: error: cannot tell which resource this is: it is not assigned on every path
//
// ==== -T ps_6_6 -E guarded -w
//   %1 = call %dx.types.Handle @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind zeroinitializer, i32 0, i1 false)  ; CreateHandleFromBinding
//   %6 = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %5, i1 false, i1 false)  ; CreateHandleFromHeap
//   %8 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %7, i32 0, i32 undef)  ; BufferLoad
//   %11 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %2, i32 %3, i32 undef)  ; BufferLoad
