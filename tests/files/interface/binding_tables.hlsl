// A table binds only the resources of its class that name no register.
// RUN: -T ps_6_0 -import-binding-table binding_table.csv
// SHOW: ^; (albedo|fixed|linear_clamp) 
// RUN: -T ps_6_0 -binding-table-define GOOD
// SHOW: ^; (albedo|fixed|linear_clamp) 
// RUN: -T ps_6_0 -binding-table-define SHORT_ROW
// RUN: -T ps_6_0 -binding-table-define NO_REGISTER
// RUN: -T ps_6_0 -binding-table-define NO_SPACE -fno-caret-diagnostics
// RUN: -T ps_6_0 -import-binding-table open_quote.csv -fno-caret-diagnostics
// RUN: -T ps_6_0 -binding-table-define MISSING
// RUN: -T ps_6_0 -import-binding-table binding_tables.hlsl
// RUN: -T ps_6_0 -precise-output sv_target
// SHOW: = fadd
#define HEADINGS "ResourceName, Binding, Space;"
#define GOOD HEADINGS "albedo, t7, 1; linear_clamp, u2, 0"
#define SHORT_ROW HEADINGS "albedo, t7"
#define NO_REGISTER HEADINGS "albedo, 7, 0"
#define NO_SPACE HEADINGS "albedo, t7, first"
Texture2D<float> albedo;
Texture2D<float> fixed : register(t1);
SamplerState linear_clamp;

float main(float2 uv : UV) : SV_Target { return albedo.Sample(linear_clamp, uv) + fixed.Load(0); }

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -import-binding-table binding_table.csv
// ; linear_clamp                      sampler      NA          NA      S0      s8,space2     1
// ; albedo                            texture     f32          2d      T0     t3,space16     1
// ; fixed                             texture     f32          2d      T1             t1     1
//
// ==== -T ps_6_0 -binding-table-define GOOD
// ; linear_clamp                      sampler      NA          NA      S0             s0     1
// ; albedo                            texture     f32          2d      T0      t7,space1     1
// ; fixed                             texture     f32          2d      T1             t1     1
//
// ==== -T ps_6_0 -binding-table-define SHORT_ROW
// binding_tables.hlsl:16:9: error: this row has 2 cells, but the table has 3 columns
// #define SHORT_ROW HEADINGS "albedo, t7"
//         ^
//
// ==== -T ps_6_0 -binding-table-define NO_REGISTER
// binding_tables.hlsl:17:9: error: '7' is not a register such as b0, s1, t2 or u3
// #define NO_REGISTER HEADINGS "albedo, 7, 0"
//         ^
//
// ==== -T ps_6_0 -binding-table-define NO_SPACE -fno-caret-diagnostics
// binding_tables.hlsl:18:9: error: 'first' is not the number of a space
//
// ==== -T ps_6_0 -import-binding-table open_quote.csv -fno-caret-diagnostics
// open_quote.csv:2:1: error: this quote is not closed
//
// ==== -T ps_6_0 -binding-table-define MISSING
// error: the binding table's macro 'MISSING' is not defined
//
// ==== -T ps_6_0 -import-binding-table binding_tables.hlsl
// binding_tables.hlsl:1:1: error: the first row of a binding table must name the column 'ResourceName' once
// // A table binds only the resources of its class that name no register.
// ^
//
// ==== -T ps_6_0 -precise-output sv_target
//   %10 = fadd float %7, %9
