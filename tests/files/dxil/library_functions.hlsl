// RUN: -T lib_6_3
// SHOW: ^define|^declare.*\\01|global_ctors|^; (Frame|lookup) .* (cb|t)[0-9]
// RUN: -T lib_6_3 -Od
// SHOW: ^define|^declare.*\\01|global_ctors|^; (Frame|lookup) .* (cb|t)[0-9]
// RUN: -T lib_6_3 -DEXPORT
// SHOW: ^define|^declare.*\\01|global_ctors|^; (Frame|lookup) .* (cb|t)[0-9]
// RUN: -T lib_6_3 -DVIEW
// SHOW: ^define|global_ctors|^; (Frame|lookup) .* (cb|t)[0-9]
// A library lists a function for its statics only if an export reads them, and none whose last call was optimised away.
cbuffer Frame : register(b2) { float time; };
Buffer<float> lookup : register(t4);
RWBuffer<float> result : register(u0);
static float phase = sin(time);
static const float steps[2] = {time, 2 * time};

float elsewhere(float x);
[noinline] float never_called(float x) { return lookup[x]; }

[shader("raygeneration")]
void generate() {
  float sum = phase + steps[DispatchRaysIndex().x];
  [unroll] for (int i = 0; i < 2; ++i) {
    if (i == 2) sum += elsewhere(sum) + never_called(sum);
  }
  result[0] = sum;
}

#ifdef EXPORT
export float current_phase() { return phase; }
#endif

#ifdef VIEW
static const struct {
  float seconds;
  Buffer<float> table;
} view = {time, lookup};
export float through_view() { return view.table[view.seconds]; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_3
// ; Frame                             cbuffer      NA          NA     CB0            cb2     1
// define void @"\01?generate@@YAXXZ"() #0 {
//
// ==== -T lib_6_3 -Od
// ; Frame                             cbuffer      NA          NA     CB0            cb2     1
// define void @"\01?generate@@YAXXZ"() #0 {
//
// ==== -T lib_6_3 -DEXPORT
// ; Frame                             cbuffer      NA          NA     CB0            cb2     1
// @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 65535, void ()* @_GLOBAL__sub_I_library_functions.hlsl, i8* null }]
// define void @"\01?generate@@YAXXZ"() #0 {
// define float @"\01?current_phase@@YAMXZ"() #0 {
// define internal void @_GLOBAL__sub_I_library_functions.hlsl() #0 {
//
// ==== -T lib_6_3 -DVIEW
// ; Frame                             cbuffer      NA          NA     CB0            cb2     1
// ; lookup                            texture     f32         buf      T0             t4     1
// define void @"\01?generate@@YAXXZ"() #0 {
// define float @"\01?through_view@@YAMXZ"() #0 {
