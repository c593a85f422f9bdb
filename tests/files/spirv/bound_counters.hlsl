// RUN: -T ps_6_0 -spirv -fvk-bind-register u0 0 3 0 -DATTRIBUTE=[[vk::counter_binding(7)]]
// SHOW: Binding
// RUN: -T ps_6_0 -spirv -fvk-bind-register u0 0 3 0 -DATTRIBUTE= -fno-caret-diagnostics
ATTRIBUTE AppendStructuredBuffer<uint> list : register(u0);

void main() { list.Append(1); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -spirv -fvk-bind-register u0 0 3 0 -DATTRIBUTE=[[vk::counter_binding(7)]]
//                OpDecorate %counter_var_list Binding 7
//                OpDecorate %list Binding 3
//
// ==== -T ps_6_0 -spirv -fvk-bind-register u0 0 3 0 -DATTRIBUTE= -fno-caret-diagnostics
// bound_counters.hlsl:4:40: error: with -fvk-bind-register, the counter of 'list' needs [[vk::counter_binding]]
