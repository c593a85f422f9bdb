#include "prelude.hlsli"

struct Key { uint pass : 4; uint material : 12; uint depth : 16; };
struct Mixed { uint first; uint low : 4; uint high : 4; float last; };
struct Word { uint all; };

enum Mode { kOpaque, kMasked, kBlended, kAdded };
enum Side { kLeft = -1, kRight = 1 };
enum Level : int { kHighest = 3 };
struct State { Mode mode : 2; Side side : 2; Level level : 2; };

static const Key kKey = (Key)0x30021;

void test() {
  // A cast to or from one scalar moves the whole integer.
  Key key = {opaque(1u), 2, 3};
  put((uint)key);        // = 196641
  put(((Word)key).all);  // = 196641
  Key unpacked = (Key)opaque(0x50043u);
  put(uint3(unpacked.pass, unpacked.material, unpacked.depth));  // = 3 4 5
  put(kKey.material);                                            // = 2
  Mixed mixed = (Mixed)opaque(0x21u);
  put(uint4(mixed.first, mixed.low, mixed.high, mixed.last));  // = 33 1 2 33
  // Any other goes field by field.
  put((uint3)key);  // = 1 2 3

  // An enum has a sign here only if something gives it one.
  State state = {(Mode)opaque(3), (Side)opaque(-1), (Level)opaque(3)};
  put(int3(state.mode, state.side, state.level));  // = 3 -1 -1
  put(uint(state.mode == kAdded));                 // = 1
}
