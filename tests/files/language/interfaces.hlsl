// An interface lists methods that a struct promises to have.
// RUN: -T ps_6_0 -fsyntax-only -fno-caret-diagnostics
// RUN: -T ps_6_0 -fsyntax-only -fno-caret-diagnostics -DERRORS
interface Light {
  enum Kind { kPoint, kSpot };
  float shine(float distance);
  float shine(float distance, float angle);
};
interface Named { uint tag(); };
struct Placed { float height; };

// It may leave methods to a struct that derives from it.
struct Dimmed : Light {
  float level;
  float shine(float distance) { return level / distance; }
};
class Lamp : Named, Dimmed {
  float shine(float distance, float angle) { return angle * kSpot; }
  uint tag() { return 1; }
};
template <typename Promise>
struct Tagged : Placed, Promise {
  uint tag() { return height; }
};
_Static_assert(sizeof(Lamp) == 4 && sizeof(Tagged<Named>) == 4, "an interface takes no room");

#ifdef ERRORS
interface Derived : Named {};
interface Crowded {
  float field;
  static float make();
  struct Inner {};
  template <typename T> T any_type();
};
struct Twice : Placed, Dimmed {};
struct Wrong : Named { int tag() { return 0; } };
Named global;
struct Holder { Dimmed fields[2]; };
float call(Light light) { return 0; }
Light result() {}
float cast(Lamp lamp) { return ((Dimmed)lamp).level; }
static Tagged<Light> instance;
#endif

float main() : SV_Target {
  Lamp lamp = {2};
  return lamp.shine(1, 2) + lamp.tag();
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -fsyntax-only -fno-caret-diagnostics
// (accepted without a message)
//
// ==== -T ps_6_0 -fsyntax-only -fno-caret-diagnostics -DERRORS
// interfaces.hlsl:28:11: error: an interface cannot derive from another type
// interfaces.hlsl:30:9: error: an interface holds only enums, and methods that are neither static nor templates
// interfaces.hlsl:31:16: error: an interface holds only enums, and methods that are neither static nor templates
// interfaces.hlsl:32:10: error: an interface holds only enums, and methods that are neither static nor templates
// interfaces.hlsl:33:27: error: an interface holds only enums, and methods that are neither static nor templates
// interfaces.hlsl:35:8: error: a struct can derive from only one other, and from interfaces
// interfaces.hlsl:36:28: error: this method must return 'uint', as in its interface
// interfaces.hlsl:37:7: error: this variable cannot have the type 'Named', which does not implement the method 'tag'
// interfaces.hlsl:38:24: error: this field cannot have the type 'Dimmed', which does not implement the method 'shine'
// interfaces.hlsl:39:18: error: this parameter cannot have the type 'Light', which does not implement the method 'shine'
// interfaces.hlsl:40:7: error: the result cannot have the type 'Light', which does not implement the method 'shine'
// interfaces.hlsl:41:33: error: this cast cannot have the type 'Dimmed', which does not implement the method 'shine'
// interfaces.hlsl:42:22: error: this variable cannot have the type 'Tagged<Light>', which does not implement the method 'shine'
