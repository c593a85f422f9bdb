#include "prelude.hlsli"

struct Base {
  int id;
};

struct Light : Base {
  float3 color;
  bool is_on;
  double range;
  int pair[2];

  float brighten(float by) {
    color *= by;
    put(color.x);  // this.color = 2 4 6; this.Base.id = 1; by = 2
    return color.y;
  }
};

struct Packed {
  uint low : 4;
  uint high : 6;
  int negative : 5;
  float behind;
};

template <typename T, int N>
struct Box {
  T items[N];
};

struct View {
  float scale;
  RWByteAddressBuffer buffer;
  int shift;
};

Light make(int id) {
  Light made;
  made.id = id;
  put(made.id);  // made = 1 ? ? ? ? ? ? ?
  made.color = float3(1, 2, 3) * id;
  made.is_on = true;
  made.range = 0.5;
  made.pair[0] = 8;
  made.pair[1] = id + 8;
  return made;
}

void test() {
  const int one = opaque(1);
  Light light = make(one);
  put(light.color.z + light.pair[1]);  // light = 1 1 2 3 1 0.5 8 9
  const Light before = light;
  const float green = light.brighten(2);
  put(green + before.color.z + light.color.z);  // light.color = 2 4 6; before.color = 1 2 3; green = 4

  Packed packed = (Packed)0;
  packed.low = 9 * one;
  packed.high = 33;
  packed.negative = -3;
  packed.behind = one;
  put(packed.high);  // packed = 9 33 -3 1

  Box<float2, 2> box = {1, 2, 3, 4 * one};
  box.items[0] = box.items[1].yx;
  View view = {0.5 * one, Records, 3};
  put(box.items[0].x * view.scale);  // box = 4 3 3 4; view = 0.5 3
}
