#include "prelude.hlsli"

uint active_mask() { return WaveActiveBitOr(1u << thread); }

uint leave_early() {
  if (thread == 1) return active_mask();
  return active_mask();
}

void test() {
  // The same operation gives another value wherever other lanes are active.
  put(active_mask());  // = 15
  if (thread % 2) {
    put(active_mask());  // = | 10 | | 10
  } else {
    put(active_mask());  // = 5 | | 5 |
  }
  put(leave_early());  // = 13 | 2 | 13 | 13
  put(active_mask());  // = 15

  for (uint i = 0; i < 3; ++i) {
    if (i == thread) continue;
    put(active_mask());  // = 13 11 | 14 11 | 14 13 | 14 13 11
  }

  // Lanes leave one iteration apart, each seeing only itself on its way out.
  uint seen = 0;
  for (uint j = 0; j < opaque(4u); ++j) {
    if (j == thread) {
      seen = active_mask();
      break;
    }
  }
  put(seen);  // = 1 | 2 | 4 | 8

  // The inner loop ends the outer one's body, and its lanes leave it at different times.
  uint round = 0;
  while (round++ < opaque(2u)) {
    put(active_mask());  // = 15 15
    uint step = 0;
    do {
      seen += WaveActiveSum(step);
    } while (++step < thread);
  }
  put(seen);  // = 1 | 2 | 8 | 16

  if (thread == 0) return;
  put(active_mask());  // = | 14 | 14 | 14
}
