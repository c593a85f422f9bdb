// ARGS: -enable-16bit-types
#include "prelude.hlsli"

enum Mode { Off, On = 4 };

void test() {
  const int known = 7;
  int changing = opaque(3);
  const float never_used = changing * 0.5;
  bool is_odd = (changing & 1) != 0;
  Mode mode = is_odd ? On : Off;
  uint unset;
  put(changing);  // known = 7; changing = 3; never_used = 1.5; is_odd = 1; mode = 4; unset = ?
  changing = -changing;
  is_odd = false;
  unset = thread;
  put(changing);  // changing = -3; never_used = 1.5; is_odd = 0; unset = 1
  changing *= 100;
  put(unset);  // changing = -300

  const half narrow = opaque(2.0f) + 0.25;
  const int16_t small = opaque(-5);
  const double wide = narrow * 4.0L;
  const uint64_t large = uint64_t(opaque(1)) << 40;
  put(wide);  // narrow = 2.25; small = -5; wide = 9; large = 1099511627776
  put(large + small);
}
