// Each value is the index of the word that holds it.
#include "prelude.hlsli"

struct Pair {
  uint a;
  uint2 b;
};

[[vk::binding(3)]] cbuffer Constants : register(b3) {
  uint first;
  uint2 fits_behind;
  uint2 starts_a_row;
  uint padded[3];
  uint behind_array;
  uint2x2 columns;
  row_major uint2x3 rows;
  Pair pairs[2];
  uint4 whole;
  uint64_t wide;
};

void test() {
  put(uint3(first, fits_behind));  // = 0 1 2
  put(starts_a_row);               // = 4 5
  put(padded[thread % 3]);         // = 8 | 12 | 16 | 8
  put(behind_array);               // = 17
  put(columns);                    // = 20 24 21 25
  put(columns[thread % 2]);        // = 20 24 | 21 25 | 20 24 | 21 25
  put(rows);                       // = 28 29 30 32 33 34
  put(rows[thread % 2][thread % 3]);  // = 28 | 33 | 30 | 32
  Pair pair = pairs[thread % 2];
  put(uint3(pair.a, pair.b));  // = 36 37 38 | 40 41 42 | 36 37 38 | 40 41 42
  put(whole[thread]);          // = 44 | 45 | 46 | 47
  put(uint2(wide, wide >> 32));  // = 48 49
}
