// RUN: -T cs_6_6
// PASSES: prepare,optimize
// SHOW: ^(entry|  )
#include "../builtins/check.hlsli"

bool opaque(bool value) { return value; }

[numthreads(1, 1, 1)]
void main() {
  const bool yes = opaque(true);
  const float large = yes ? 0xFFFFFFFF : 0;
  CHECK(large, 4294967296.0f);
  const uint shifted = (yes ? 0xFFFFFFFF : 0) >> 4;
  CHECK(shifted, 0x0FFFFFFFu);
  const uint halved = (yes ? -4 : 2) / 2;
  CHECK(halved, 0xFFFFFFFEu);
  const float truncated = (yes ? 7 : 1) / 2;
  CHECK(truncated, 3.0f);
  const int product = (yes ? 0.5 : 1.5) * 4;
  CHECK(product, 2);
  const uint64_t wide = (yes ? 1 : 2) + 0x100000000;
  CHECK(wide, 0x100000001ull);
  CHECK((yes ? 1 : 2) < 1.5, true);
  CHECK(float2(yes ? 1 : 2, 3), float2(1, 3));
}

// ---- Expected output; `make refresh` rewrites what follows. ----
// entry @main.2() stage=compute {
//   return
