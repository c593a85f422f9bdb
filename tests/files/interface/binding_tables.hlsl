// A table binds only the resources of its class that name no register.
// RUN: -T ps_6_0 -import-binding-table binding_table.csv
// SHOW: ^; (albedo|fixed|linear_clamp) 
// RUN: -T ps_6_0 -binding-table-define GOOD
// SHOW: ^; (albedo|fixed|linear_clamp) 
// RUN: -T ps_6_0 -binding-table-define SHORT_ROW
// RUN: -T ps_6_0 -binding-table-define NO_REGISTER
// RUN: -T ps_6_0 -binding-table-define MISSING
// RUN: -T ps_6_0 -import-binding-table binding_tables.hlsl
// RUN: -T ps_6_0 -precise-output sv_target
// SHOW: = fadd
#define HEADINGS "ResourceName, Binding, Space;"
#define GOOD HEADINGS "albedo, t7, 1; linear_clamp, u2, 0"
#define SHORT_ROW HEADINGS "albedo, t7"
#define NO_REGISTER HEADINGS "albedo, 7, 0"
Texture2D<float> albedo;
Texture2D<float> fixed : register(t1);
SamplerState linear_clamp;

float main(float2 uv : UV) : SV_Target { return albedo.Sample(linear_clamp, uv) + fixed.Load(0); }
