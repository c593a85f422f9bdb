// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
struct Light { float intensity; static int count(); float get() { return intensity; } static float bad() { return intensity; } };
namespace scene { static float exposure; }
Ligth misspelt;
using namespace Light;
using exposure;
int Light::missing = 1;
void Light::absent() {}
float count, count;
DispatchNodeInputRecord<Light> record;
Texture2D image;
Texture2D ResourceDescriptorHeap[];

void uses(Light light, float brightness) {
  float brightness;
  brightnes = normalise(1);
  light.intensty = scene::exposur;
  image.Lod(0);
  image.Load;
  light.get;
  brightness = scene;
  brightness = float::max;
  brightness other;
  this.x = 1;
  Light::get();
  struct Local { float peek() { return brightness; } };
}
dx::HitObject hit;

// ---- Expected output; `make refresh` rewrites what follows. ----
// name_errors.hlsl:2:115: error: use of a non-static member of 'Light' without an object
// name_errors.hlsl:4:1: error: there is no type named 'Ligth'; did you mean 'Light'?
// name_errors.hlsl:5:17: error: 'using namespace' must name a namespace
// name_errors.hlsl:6:7: error: say where the name comes from, as in 'using Space::name;'
// name_errors.hlsl:7:12: error: 'missing' is not a static member that has been declared
// name_errors.hlsl:8:13: error: 'absent' does not match any earlier declaration
// name_errors.hlsl:9:14: error: 'count' is already defined in this scope
// name_errors.hlsl:9:7: note: it was first defined here
// name_errors.hlsl:10:32: error: only a local variable or parameter can hold 'DispatchNodeInputRecord<Light>'
// name_errors.hlsl:12:11: error: 'ResourceDescriptorHeap' is already defined in this scope
// name_errors.hlsl:15:9: error: 'brightness' is already defined in this scope
// name_errors.hlsl:14:30: note: it was first defined here
// name_errors.hlsl:16:3: error: nothing is declared with the name 'brightnes'; did you mean 'brightness'?
// name_errors.hlsl:16:15: error: nothing is declared with the name 'normalise'; did you mean 'normalize'?
// name_errors.hlsl:17:9: error: 'Light' has no member 'intensty'; did you mean 'intensity'?
// name_errors.hlsl:17:27: error: no member named 'exposur' in 'scene'; did you mean 'exposure'?
// name_errors.hlsl:18:9: error: 'Texture2D<float4>' has no member 'Lod'; did you mean 'Load'?
// name_errors.hlsl:19:9: error: reference to method 'Load' must be called
// name_errors.hlsl:20:9: error: 'get' is a function; add arguments in parentheses to call it
// name_errors.hlsl:21:16: error: a value is needed here, and 'scene' is a type, template or namespace
// name_errors.hlsl:22:16: error: 'float' has no members for '::' to name
// name_errors.hlsl:23:3: error: a type is needed here, and 'brightness' is not one
// name_errors.hlsl:24:3: error: there is no object here; only a method that is not static has 'this'
// name_errors.hlsl:25:10: error: use of a non-static member of 'Light' without an object
// name_errors.hlsl:26:40: error: 'brightness' is local to the function around this struct; pass it as an argument
// name_errors.hlsl:28:15: error: only a local variable or parameter can hold 'dx::HitObject'
