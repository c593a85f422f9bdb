// Templates as arguments, member templates on dependent objects, and defaults that no call needs.
// RUN: -T ps_6_0 -E good
// SHOW: call .*storeOutput
// RUN: -T ps_6_0 -E good -D BAD
template <typename T> struct Box { T v; int size() { return 1; } };
template <typename T> struct Pair { T v, w; int size() { return 2; } };
template <typename T> using Alias = Pair<T>;
template <typename T = int> struct Defaulted { T v; int size() { return 4; } };

template <template <typename> class Holder, typename T>
struct Wrap {
  Holder<T> inner;
};
template <template <typename> class Holder = Pair>
int passed_on() {
  Wrap<Holder, float> wrapped;
  return wrapped.inner.size();
}
template <template <typename> class Holder, typename T>
int deduced(Holder<T> value) {
  Holder<double> other;
  return other.size() * sizeof(T);
}
template <template <typename> class Holder> struct IsBox { static const int value = 0; };
template <> struct IsBox<Box> { static const int value = 1; };
template <template <typename, int> class Vector> int length_of() { return sizeof(Vector<int, 3>) / 4; }

struct Counter {
  int total, add;
  template <int Step> int times(int n) { return n * Step; }
  template <int Step> int twice(int n) { return 2 * this.times<Step>(n); }
};
struct Plain { int times; };
template <int Step> int through_local(Plain plain) {
  Counter counter;
  return counter.times<(Step > 1)>(5) + counter.twice<Step>(1) + (plain.times < Step);
}

struct Unmade { int n; };
template <typename T> int with_default(T given = T::make()) { return given.n; }

int4 good(out int4 more : SV_Target1) : SV_Target {
  Pair<float> pair;
  const Unmade unmade = {7};
  const Plain plain = {0};
  more = int4(through_local<3>(plain), with_default(unmade), length_of<vector>(), "text"[1] + "text"[4]);
  return int4(passed_on<Box>() + 10 * passed_on(), passed_on<Alias>() + 10 * passed_on<Defaulted>(), deduced(pair),
              IsBox<Box>::value + 10 * IsBox<Pair>::value);
}

#ifdef BAD
Wrap<int, int> not_a_template;
Box<Box> not_a_type;
int needs_default() { return with_default<Unmade>(); }
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T ps_6_0 -E good
//   call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 21)  ; StoreOutput
//   call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 1, i32 42)  ; StoreOutput
//   call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 2, i32 8)  ; StoreOutput
//   call void @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 3, i32 1)  ; StoreOutput
//   call void @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 0, i32 12)  ; StoreOutput
//   call void @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 1, i32 7)  ; StoreOutput
//   call void @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 2, i32 3)  ; StoreOutput
//   call void @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 3, i32 101)  ; StoreOutput
//
// ==== -T ps_6_0 -E good -D BAD
// template_arguments.hlsl:52:6: error: template argument for 'Holder' must be a template
// Wrap<int, int> not_a_template;
//      ^
// template_arguments.hlsl:53:5: error: 'Box' is a template; give its arguments, as in 'Box<...>'
// Box<Box> not_a_type;
//     ^
// template_arguments.hlsl:54:30: error: this call needs the default value of 'given', which is not valid as 'Unmade'
// int needs_default() { return with_default<Unmade>(); }
//                              ^
