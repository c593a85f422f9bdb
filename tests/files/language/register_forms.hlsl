// RUN: -T ps_6_0
// SHOW: Offset:|^; [\w$.]+ +(cbuffer|texture|sampler) 
// RUN: -T ps_6_0 -spirv
// SHOW: Binding|DescriptorSet|Globals . Offset
// RUN: -T ps_6_0 -DFAULTS -fno-caret-diagnostics
// Every binding and offset here is DXC's, but that DXC lays `second` over `first`, and so moves what follows.
Buffer<float> other_stage : register(vs, t3);
Buffer<float> two_stages : register(ps, t4) : register(vs_5_0, t5);
Buffer<float> with_offset : register(t6[2]);
Buffer<float> late_space : register(t7) : register(space2);
int loops : register(i2);
float loose;
#ifdef __spirv__
#define REST 0
#else
cbuffer Outer { float outer; cbuffer Inner { float inner; } }
struct Mixed { float value; Buffer<float> table; };
Mixed first : register(t8);
Mixed second : register(t9) : register(s8);
#define REST outer + inner + first.value + second.value
#endif

#pragma pack_matrix(row_major);
float2x3 still_column_major;
float last;

#ifdef FAULTS
Buffer<float> both : register(ps, t1) : register(t2);
struct Placed { Buffer<float> table : register(t1); };
struct Derived : Placed {};
Derived holder;
cbuffer Packed { struct { float x : packoffset(c1); } inside; }
[vk::binding(1)] Buffer<float> single_brackets;
#endif

float main() : SV_Target {
  return other_stage[0] + two_stages[0] + with_offset[0] + late_space[0] + loops + loose + last + REST;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0
// register_forms.hlsl:23:31: warning: the pragma has no effect, since text follows its ')' [-Wignored-pragmas]
// #pragma pack_matrix(row_major);
//                               ^
// ;   int loops;                                        ; Offset:   32
// ;   float loose;                                      ; Offset:  132
// ;       float value;                                  ; Offset:  128
// ;   } first;                                          ; Offset:  128
// ;       float value;                                  ; Offset:  144
// ;   } second;                                         ; Offset:  144
// ;   column_major float2x3 still_column_major;         ; Offset:  160
// ;   float last;                                       ; Offset:  200
// ;   float inner;                                      ; Offset:    0
// ;   float outer;                                      ; Offset:    0
// ; $Globals                          cbuffer      NA          NA     CB0            cb0     1
// ; Inner                             cbuffer      NA          NA     CB1            cb1     1
// ; Outer                             cbuffer      NA          NA     CB2            cb2     1
// ; other_stage                       texture     f32         buf      T0             t3     1
// ; two_stages                        texture     f32         buf      T1             t5     1
// ; with_offset                       texture     f32         buf      T2             t6     1
// ; late_space                        texture     f32         buf      T3      t7,space2     1
//
// ==== -T ps_6_0 -spirv
// register_forms.hlsl:23:31: warning: the pragma has no effect, since text follows its ')' [-Wignored-pragmas]
// #pragma pack_matrix(row_major);
//                               ^
//                OpMemberDecorate %type__Globals 0 Offset 0
//                OpMemberDecorate %type__Globals 1 Offset 4
//                OpMemberDecorate %type__Globals 2 Offset 16
//                OpMemberDecorate %type__Globals 3 Offset 64
//                OpDecorate %other_stage DescriptorSet 0
//                OpDecorate %other_stage Binding 3
//                OpDecorate %two_stages DescriptorSet 0
//                OpDecorate %two_stages Binding 4
//                OpDecorate %with_offset DescriptorSet 0
//                OpDecorate %with_offset Binding 6
//                OpDecorate %late_space DescriptorSet 0
//                OpDecorate %late_space Binding 7
//                OpDecorate %_Globals DescriptorSet 0
//                OpDecorate %_Globals Binding 0
//
// ==== -T ps_6_0 -DFAULTS -fno-caret-diagnostics
// register_forms.hlsl:23:31: warning: the pragma has no effect, since text follows its ')' [-Wignored-pragmas]
// register_forms.hlsl:28:41: error: this declaration already has another register
// register_forms.hlsl:29:39: error: a field cannot have a register; give it to the variable 'holder'
// register_forms.hlsl:32:37: error: packoffset places members of a cbuffer or tbuffer; move the variable into one, or use register(cN)
// register_forms.hlsl:33:2: error: write this attribute in double brackets, as in [[vk::binding]]
// register_forms.hlsl:33:2: warning: attribute 'binding' has no effect without -spirv [-Wignored-attributes]
