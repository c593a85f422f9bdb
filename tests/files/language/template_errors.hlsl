// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -DBODIES
template <typename T, int N> struct Array { T items[N]; };
#ifdef BODIES
template <typename T> float inner(T x) { return x.missing; }
template <typename T> float outer(T x) { return inner(x); }
float use() { return outer((Array<int, 1>)0); }
#else
Array bare;
Array<int> few;
Array<int, 1, 2> many;
Array<1, int> swapped;
Array<int, -1> negative;
template <typename T, int N> struct Array {};
template <typename... T> struct Pack;
template <template <typename> Holder> struct Wrap {};
template <float F> struct Real;
template <typename T> struct Declared;
Declared<int> undefined;
template <typename A, typename B> struct Either {};
template <typename A> struct Either<A, int> {};
template <typename B> struct Either<int, B> {};
Either<int, int> torn;
template <typename T> T same(T a, T b) { return undeclared; }
template <typename T> T same<T[2]>(T a) {}
template <> int same(int a) {}
template <typename T, int N> void Array<T, N>::absent() {}
template <typename T, int N> struct Array<T, N>::Nested {};
StructuredBuffer<Declared<float> > of_undefined;
template <typename T> T uniform_template;
float use(int i, float f) { return same(i, f) + uniform_template<int>; }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// template_errors.hlsl:9:1: error: 'Array' is a template; give its arguments, as in 'Array<...>'
// template_errors.hlsl:10:1: error: too few template arguments for 'Array'
// template_errors.hlsl:11:1: error: too many template arguments for 'Array'
// template_errors.hlsl:12:7: error: template argument for 'T' must be a type
// template_errors.hlsl:3:52: error: an array cannot have -1 elements
// template_errors.hlsl:13:16: note: 'Array' is instantiated for this use
// template_errors.hlsl:14:37: error: 'Array' is already defined in this scope
// template_errors.hlsl:3:37: note: it was first defined here
// template_errors.hlsl:15:19: error: a template has a fixed list of parameters, with no '...'
// template_errors.hlsl:16:31: error: write 'class' before the name of this template
// template_errors.hlsl:17:17: error: a template takes integers, bools and enums as values, but not 'float'
// template_errors.hlsl:19:15: error: this variable needs a type with a size, and 'Declared<int>' has none here
// template_errors.hlsl:23:18: error: these arguments fit several partial specializations of 'Either', and none is the most specific
// template_errors.hlsl:22:30: note: this one fits
// template_errors.hlsl:21:30: note: this one fits
// template_errors.hlsl:23:18: note: 'Either' is instantiated for this use
// template_errors.hlsl:24:49: error: nothing is declared with the name 'undeclared'; did you mean 'undefined'?
// template_errors.hlsl:25:25: error: a function template cannot be partially specialized
// template_errors.hlsl:26:17: error: 'same' does not match any function template
// template_errors.hlsl:26:30: error: 'same' can end without returning a value [-Werror,-Wreturn-type]
// template_errors.hlsl:27:48: error: 'absent' is not a member of a class template
// template_errors.hlsl:28:50: error: 'Nested' is not a member of a class template
// template_errors.hlsl:29:18: error: this template argument needs a type with a size, and 'Declared<float>' has none here
// template_errors.hlsl:31:36: error: no overload of 'same' takes (int, float)
// template_errors.hlsl:24:25: note: this overload does not fit: its template arguments cannot be deduced or substituted
// template_errors.hlsl:31:49: error: a variable template must be static
// template_errors.hlsl:31:49: note: 'uniform_template' is instantiated for this use
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -DBODIES
// template_errors.hlsl:5:51: error: 'Array<int, 1>' has no member 'missing'
// template_errors.hlsl:6:49: note: 'inner' is instantiated for this use
// template_errors.hlsl:7:22: note: 'outer' is instantiated for this use
