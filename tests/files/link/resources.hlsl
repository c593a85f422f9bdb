// Resources of one name become one. Those without a register get theirs in the order of their names, as from DXC.
// LIBRARY: main -T lib_6_3 -DMAIN
// LIBRARY: placed -T lib_6_3 -DMAIN -auto-binding-space 7
// LIBRARY: helper -T lib_6_3
// LIBRARY: other_register -T lib_6_3 -DOUT_AT=u2
// LIBRARY: other_type -T lib_6_3 -DZEBRA=float4
// LIBRARY: other_globals -T lib_6_3 -DLOOSE=bias
// LIBRARY: dead_clash -T lib_6_3 -DOUT_AT=u2 -DWRITES=false
// LIBRARY: shares -T lib_6_3 -DSHARED=
// RUN: -link main helper -T cs_6_0
// SHOW: ^; \S+ +(cbuffer|texture|UAV|sampler) 
// RUN: -link placed helper -T cs_6_0
// SHOW: ^; \S+ +(cbuffer|texture|UAV|sampler) 
// RUN: -link main helper -T lib_6_6
// SHOW: ^; \S+ +(cbuffer|texture|UAV|sampler) 
// RUN: -link main dead_clash -T cs_6_0
// SHOW: ^; Out 
// RUN: -link main other_register -T cs_6_0
// RUN: -link main other_type -T cs_6_0
// RUN: -link main other_globals -T cs_6_0
// RUN: -link main shares -T cs_6_0

#ifndef OUT_AT
#define OUT_AT u1
#endif
#ifndef ZEBRA
#define ZEBRA float
#endif
#ifndef LOOSE
#define LOOSE gain
#endif
#ifndef WRITES
#define WRITES true
#endif
#ifndef SHARED
#define SHARED static
#endif

struct Pair { Buffer<float> first, second; };
struct Material { float weight; Buffer<float> table; };
Buffer<ZEBRA> Zebra;
Pair Both : register(t10);
ConstantBuffer<Material> Chosen;
RWBuffer<float> Out : register(OUT_AT);
float LOOSE;

#ifdef MAIN
Buffer<float> Pinned;
tbuffer Middle { float middle; };
groupshared float cells[4];
float helper(uint i);
[shader("compute")] [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
  cells[i] = i;
  Out[i] = Zebra[i] + Pinned[i] + middle + Both.first[i] + Both.second[i] + gain + Chosen.table[i] + helper(i) + cells[0];
}
#else
Buffer<float> Apple;
Buffer<float> Pinned : register(t5, space2);
SHARED groupshared float cells[4];
bool writes() { return WRITES; }
export float helper(uint i) {
  if (writes()) Out[4] = 1;
  cells[i] = LOOSE;
  Material material = Chosen;
  return Apple[i] + Zebra[i].x + Pinned[i] + material.table[i] * material.weight + cells[1];
}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -link main helper -T cs_6_0
// ; $Globals                          cbuffer      NA          NA     CB0            cb0     1
// ; Chosen                            cbuffer      NA          NA     CB1            cb1     1
// ; Apple                             texture     f32         buf      T0             t0     1
// ; Both.first                        texture     f32         buf      T1            t10     1
// ; Both.second                       texture     f32         buf      T2            t11     1
// ; Chosen.table                      texture     f32         buf      T3             t1     1
// ; Middle                            texture     u32     tbuffer      T4             t2     1
// ; Pinned                            texture     f32         buf      T5      t5,space2     1
// ; Zebra                             texture     f32         buf      T6             t3     1
// ; Out                                   UAV     f32         buf      U0             u1     1
//
// ==== -link placed helper -T cs_6_0
// ; $Globals                          cbuffer      NA          NA     CB0            cb0     1
// ; Chosen                            cbuffer      NA          NA     CB1            cb1     1
// ; Apple                             texture     f32         buf      T0             t1     1
// ; Both.first                        texture     f32         buf      T1            t10     1
// ; Both.second                       texture     f32         buf      T2            t11     1
// ; Chosen.table                      texture     f32         buf      T3             t0     1
// ; Middle                            texture     u32     tbuffer      T4      t2,space7     1
// ; Pinned                            texture     f32         buf      T5      t5,space2     1
// ; Zebra                             texture     f32         buf      T6      t0,space7     1
// ; Out                                   UAV     f32         buf      U0             u1     1
//
// ==== -link main helper -T lib_6_6
// ; $Globals                          cbuffer      NA          NA     CB0   cb4294967295     1
// ; Chosen                            cbuffer      NA          NA     CB1cb4294967295,space4294967295     1
// ; Apple                             texture     f32         buf      T0t4294967295,space4294967295     1
// ; Both.first                        texture     f32         buf      T1            t10     1
// ; Both.second                       texture     f32         buf      T2            t11     1
// ; Chosen.table                      texture     f32         buf      T3    t4294967295     1
// ; Middle                            texture     u32     tbuffer      T4t4294967295,space4294967295     1
// ; Pinned                            texture     f32         buf      T5      t5,space2     1
// ; Zebra                             texture     f32         buf      T6t4294967295,space4294967295     1
// ; Out                                   UAV     f32         buf      U0             u1     1
//
// ==== -link main dead_clash -T cs_6_0
// ; Out                                   UAV     f32         buf      U0             u1     1
//
// ==== -link main other_register -T cs_6_0
// error: resource 'Out' is declared in one way in 'main' and in another in 'other_register'
// note: one is RWBuffer<float> at u1, space 0, and the other RWBuffer<float> at u2, space 0
//
// ==== -link main other_type -T cs_6_0
// error: resource 'Zebra' is declared in one way in 'main' and in another in 'other_type'
// note: one is Buffer<float>, and the other Buffer<float4>
//
// ==== -link main other_globals -T cs_6_0
// error: resource '$Globals' is declared in one way in 'main' and in another in 'other_globals'
// note: what they hold differs in name, type, orientation or annotations
//
// ==== -link main shares -T cs_6_0
// error: groupshared 'cells' is defined in both 'main' and 'shares'; make each 'static', or reach one through exported functions
