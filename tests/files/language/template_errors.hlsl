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
template <template <typename> class T> struct Higher;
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
// template_errors.hlsl:9:1: error: use of class template 'Array' requires template arguments
// template_errors.hlsl:10:1: error: too few template arguments for 'Array'
// template_errors.hlsl:11:1: error: too many template arguments for 'Array'
// template_errors.hlsl:12:7: error: template argument for 'T' must be a type
// template_errors.hlsl:3:52: error: array size must be greater than zero, not -1
// template_errors.hlsl:13:16: note: in instantiation of 'Array' requested here
// template_errors.hlsl:14:37: error: redefinition of 'Array'
// template_errors.hlsl:3:37: note: previous definition is here
// template_errors.hlsl:15:19: error: variadic templates are not supported in HLSL
// template_errors.hlsl:16:11: error: template template parameters are not supported
// template_errors.hlsl:17:17: error: a non-type template parameter cannot have type 'float'
// template_errors.hlsl:19:15: error: variable has incomplete type 'Declared<int>'
// template_errors.hlsl:23:18: error: ambiguous partial specializations of 'Either'
// template_errors.hlsl:22:30: note: partial specialization matches
// template_errors.hlsl:21:30: note: partial specialization matches
// template_errors.hlsl:23:18: note: in instantiation of 'Either' requested here
// template_errors.hlsl:24:49: error: use of undeclared identifier 'undeclared'; did you mean 'undefined'?
// template_errors.hlsl:25:25: error: a function template cannot be partially specialized
// template_errors.hlsl:26:17: error: 'same' does not match any function template
// template_errors.hlsl:26:30: error: control reaches end of non-void function 'same' [-Werror,-Wreturn-type]
// template_errors.hlsl:27:48: error: 'absent' is not a function or static variable of a class template
// template_errors.hlsl:28:50: error: defining a nested struct outside its class template is not supported
// template_errors.hlsl:29:18: error: template argument has incomplete type 'Declared<float>'
// template_errors.hlsl:31:36: error: no matching function for call to 'same(int, float)'
// template_errors.hlsl:24:25: note: candidate ignored: its template arguments cannot be deduced or substituted
// template_errors.hlsl:31:49: error: a variable template must be static
// template_errors.hlsl:31:49: note: in instantiation of 'uniform_template' requested here
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -DBODIES
// template_errors.hlsl:5:51: error: no member named 'missing' in 'Array<int, 1>'
// template_errors.hlsl:6:49: note: in instantiation of 'inner' requested here
// template_errors.hlsl:7:22: note: in instantiation of 'outer' requested here
