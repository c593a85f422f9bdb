// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wno-portability
// RUN: -T ms_6_6 -E mesh -spirv -fsyntax-only -fno-caret-diagnostics -DMESH
#ifndef MESH
static const int2 kSize = {2, 3};
static const int kWidth = kSize.x;
static float by_component[kSize.y];
static float by_constant[kWidth];
static float skipped[true ? 1 : kSize.y];

enum Red { kRed };
enum Blue { kBlue };
enum class Mode { Off, On };
static float by_mode[Mode::On];

int enums(Red red, Mode mode, int number) {
  switch (mode) { case 0: return 1; default: break; }
  switch (number) { case Mode::On: case kBlue: return 2; }
  switch (red) { case kBlue: case 1: return 3; }
  return (number ? kRed : kBlue) + (kRed == kBlue) + (kRed && kBlue);
}

struct Shape {
  float Shape() { return 1; }
  float area();
};
float Shape::area();
typedef Shape Figure;
static struct Figure figure;

template <typename T> typedef T Same;
template <typename T = int, typename U> struct Pair {};
template <typename T> struct Box { int T; };
struct Box<int> {};
template <typename T> T twice(T x) { return x + x; }
float early() { return twice(1.0f); }
template <> float twice(float x) { return 2 * x; }

bool corner(nointerpolation bool flag) { return GetAttributeAtVertex(flag, 1); }
#else
[numthreads(1, 1, 1)] [outputtopology("line")]
void mesh(out vertices float4 ends[2] : SV_Position, out indices uint2 lines[1]) {}
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// portability.hlsl:7:33: error: DXC takes no part of 'kSize' as a constant here; give the number a 'static const' of its own [-Werror,-Wportability]
// portability.hlsl:14:21: error: cast this 'enum class' to an integer to make it a size [-Werror,-Wportability]
// portability.hlsl:17:19: error: this 'literal int' is not of the type that the switch tests; add a cast [-Werror,-Wportability]
// portability.hlsl:18:21: error: this 'Mode' is not of the type that the switch tests; add a cast [-Werror,-Wportability]
// portability.hlsl:19:18: error: this 'Blue' is not of the type that the switch tests; add a cast [-Werror,-Wportability]
// portability.hlsl:20:18: error: 'Red' and 'Blue' are different enums; cast one to an integer [-Werror,-Wportability]
// portability.hlsl:20:42: error: 'Red' and 'Blue' are different enums; cast one to an integer [-Werror,-Wportability]
// portability.hlsl:24:9: error: a method cannot have the name of its struct [-Werror,-Wportability]
// portability.hlsl:27:14: error: outside its struct, a method can only be defined; give it a body [-Werror,-Wportability]
// portability.hlsl:29:15: error: 'Figure' is another name for a type, so write it without a keyword [-Werror,-Wportability]
// portability.hlsl:31:33: error: a typedef cannot be a template; write 'using Name = type;' [-Werror,-Wportability]
// portability.hlsl:32:38: error: this parameter needs a default, since the one before it has one [-Werror,-Wportability]
// portability.hlsl:33:40: error: 'T' already names a parameter of the template [-Werror,-Wportability]
// portability.hlsl:34:8: error: write 'template <>' before this specialization [-Werror,-Wportability]
// portability.hlsl:37:19: error: move this specialization of 'twice' before the first call that uses it [-Werror,-Wportability]
// portability.hlsl:39:49: error: a 'bool' is computed from its input, so no vertex holds it; declare the input 'uint' [-Werror,-Wportability]
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wno-portability
// (accepted without a message)
//
// ==== -T ms_6_6 -E mesh -spirv -fsyntax-only -fno-caret-diagnostics -DMESH
// portability.hlsl:42:31: error: for Vulkan, put a mesh shader's vertices, primitives or payload in a struct [-Werror,-Wportability]
