// ARGS: -Tcs_6_9 -enable-16bit-types
// DXIL ONLY: SPIR-V has no long vectors.
#include "prelude.hlsli"

typedef vector<float, 6> float6;
typedef vector<int, 5> int5;
typedef vector<uint, 5> uint5;

struct Row {
  uint tag;
  uint5 values;
};

StructuredBuffer<Row> Rows : register(t2);
RWByteAddressBuffer Words : register(u4);
groupshared uint5 shared_rows[4];
static int5 kept = {1, 2, 3, 4, 5};

void halve(inout float6 whole, out float last) {
  whole /= 2;
  last = whole[5];
}

void test() {
  float6 a = opaque(float6(1, -2, 3.5, float3(4, 0.25, -6)));
  int5 n = opaque(int5(7, -7, 0, 12, -1));
  put(a * 2 + 1);                      // = 3 -3 8 9 1.5 -11
  put(-a);                             // = -1 2 -3.5 -4 -0.25 6
  put(n / 2);                          // = 3 -3 0 6 0
  put(n % 4);                          // = 3 -3 0 0 -1
  put(n >> 33);                        // = 3 -4 0 6 -1
  put(a > 1);                          // = 0 0 1 1 0 0
  put(select(n < 0, -n, 9));           // = 9 7 9 9 1
  put((int5)a);                        // = 1 -2 3 4 0
  put((float3)a);                      // = 1 -2 3.5
  put((vector<bool, 5>)n);             // = 1 1 0 1 1
  put((vector<half, 6>)a * 0.5h);      // = 0.5 -1 1.75 2 0.125 -3
  put((vector<int64_t, 5>)n << 32);    // = 30064771072 -30064771072 0 51539607552 -4294967296
  put((vector<double, 6>)a + 0.5);     // = 1.5 -1.5 4 4.5 0.75 -5.5

  put(abs(a));                         // = 1 2 3.5 4 0.25 6
  put(floor(a));                       // = 1 -2 3 4 0 -6
  put(saturate(a));                    // = 1 0 1 1 0.25 0
  put(clamp(n, -2, 8));                // = 7 -2 0 8 -1
  put(sqrt(a * a));                    // = 1 2 3.5 4 0.25 6
  put(exp(a * 0.25));                  // ~ 1.284025 0.606531 2.398875 2.718282 1.064494 0.223130
  put(pow(abs(a), 2));                 // ~ 1 4 12.25 16 0.0625 36
  put(fmod(a, 3));                     // ~ 1 -2 0.5 1 0.25 0
  put(atan2(a, 1));                    // ~ 0.785398 -1.107149 1.292497 1.325818 0.244979 -1.405648
  put(smoothstep(0, 4, a));            // ~ 0.15625 0 0.957031 1 0.011230 0
  put(sign(a));                        // = 1 -1 1 1 1 -1
  put(countbits((uint5)n));            // = 3 30 0 2 32
  put(firstbithigh(n));                // = 2 2 4294967295 3 4294967295
  put(f32tof16(a));                    // = 15360 49152 17152 17408 13312 50688
  put(dot(a, a));                      // = 69.3125
  put(dot(n, n));                      // = 243
  put(any(n == 12));                   // = 1
  put(all(n));                         // = 0
  put(all(a));                         // = 1

  // Subscripts that are known only at run time.
  put(a[thread + 1]);                  // = -2 | 3.5 | 4 | 0.25
  n[thread] = 50;
  put(n);                              // = 50 -7 0 12 -1 | 7 50 0 12 -1 | 7 -7 50 12 -1 | 7 -7 0 50 -1
  kept[thread + 1] *= 10;
  put(dot(kept, 1));                   // = 33 | 42 | 51 | 60
  float last;
  for (uint turn = 0; turn < thread; ++turn) halve(a, last);
  halve(a, last);
  put(last);                           // = -3 | -1.5 | -0.75 | -0.375

  put(Rows[thread].values);            // = 1 2 3 4 5 | 7 8 9 10 11 | 13 14 15 16 17 | 19 20 21 22 23
  put(Rows[1].values[thread]);         // = 7 | 8 | 9 | 10
  Words.Store(thread * 20, Words.Load<uint5>(thread * 20) * 2);
  shared_rows[thread] = Rows[0].values + thread;
  AllMemoryBarrierWithGroupSync();
  put(Words.Load<vector<uint, 7> >(12));  // = 6 8 10 12 14 16 18
  put(shared_rows[3 - thread][4]);     // = 8 | 7 | 6 | 5
  put(WaveActiveSum(shared_rows[thread]));  // = 10 14 18 22 26
  put(WaveReadLaneAt(n, 2));           // = 7 -7 50 12 -1
  put(WaveActiveAllEqual(n));          // = 0 0 0 0 1
}
