// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings -DSYNTAX
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings -DVULKAN -spirv
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings -DSTAGES -spirv
#if defined(SYNTAX)
[1] void attributed();
template <typename T> struct Named {} instance;
const 1;
int suffixed = 1lul + 1lL;
struct Open { void method() {
#elif defined(VULKAN)
[[vk::ext_builtin_input(42)]] uint not_static;
[shader("hull")] [partitioning("pow2")] void hull() {}
#elif defined(STAGES)
[shader("geometry")] [maxvertexcount(1)] void geometry(out point float corner[1] : A) {}
[shader("vertex")] void vertex(out vertices float4 corners[1] : SV_Position) {}
#else
auto later();
static string text = "a";
string two = {"a", "b"};
struct Partial { int first; };
typedef int Number;
namespace space { typedef int Number; }
struct space::Number {};
void take(Partial p);
void statements(float x) {
  sincos(x, 1.0f, x);
  later();
  text = "b";
  take(x);
  [branch] [flatten] if (x) x = 1;
  asint(0x100000000);
}

template <typename T> struct Outer {
  template <typename U> void method(U u);
  template <> void method(int u) {}
  template <typename U> struct Inner;
  void other();
};
static Outer<int> outer;
template <typename T> template <typename U> struct Outer<T>::template Inner<U[2]> {};
template <typename T, typename U> void Outer<T>::other() {}
template <typename T> using Alias = T;
template <typename T> struct Alias<T[2]> {};
template <typename T> struct Dependent { typename T::template Plain<int> member; };
struct Holder { typedef int Plain; };
static Dependent<Holder> dependent;
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings
// rare_errors.hlsl:20:14: error: expected one string
// rare_errors.hlsl:24:15: error: 'Number' is not a struct that can be defined here
// rare_errors.hlsl:27:13: error: an 'out' or 'inout' argument must be assignable
// rare_errors.hlsl:28:3: error: 'later' returns 'auto', so its body must come before this call
// rare_errors.hlsl:29:8: error: a string is not assignable
// rare_errors.hlsl:30:3: error: no overload of 'take' takes (float)
// rare_errors.hlsl:25:6: note: this overload takes 'Partial' as argument 1, and 'float' does not convert
// rare_errors.hlsl:31:22: error: choose one of [branch] and [flatten] for this statement
// rare_errors.hlsl:32:3: error: the built-in function 'asint' does not take these arguments
// rare_errors.hlsl:32:3: note: candidate does not accept these types: int<*> asint(T<*> x), where T is one of int, uint, float
// rare_errors.hlsl:37:20: error: an explicit specialization cannot be declared inside a class template
// rare_errors.hlsl:41:19: note: 'Outer' is instantiated for this use
// rare_errors.hlsl:42:71: error: specializing a member template outside its class template is not supported
// rare_errors.hlsl:43:50: error: template parameters do not match those of the class template
// rare_errors.hlsl:45:30: error: 'Alias' is not a template that can be specialized
// rare_errors.hlsl:46:63: error: 'Plain' is not a template
// rare_errors.hlsl:48:26: note: 'Dependent' is instantiated for this use
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings -DSYNTAX
// rare_errors.hlsl:6:2: error: expected the name of an attribute
// rare_errors.hlsl:7:39: error: expected ';' after a class template
// rare_errors.hlsl:8:7: error: expected a type
// rare_errors.hlsl:9:16: error: an integer may end in 'u', 'l' or 'll', but not in 'lul'
// rare_errors.hlsl:9:23: error: an integer may end in 'u', 'l' or 'll', but not in 'lL'
// rare_errors.hlsl:49:8: error: expected a closing bracket before the end of the file
// rare_errors.hlsl:49:8: error: expected '}'
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings -DVULKAN -spirv
// rare_errors.hlsl:12:36: error: a built-in input must be 'static const', without an initializer
// rare_errors.hlsl:13:19: error: Vulkan has no 'pow2' partitioning
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings -DSTAGES -spirv
// rare_errors.hlsl:15:72: error: a geometry shader reads these vertices, so remove 'out'
// rare_errors.hlsl:16:52: error: only a mesh shader has vertices, primitives, indices or a payload
