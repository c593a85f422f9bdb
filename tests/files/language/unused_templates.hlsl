// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wno-portability
template <typename T> void bad_member() { int count; count.size = 1; }
template <typename T> void bad_call(int x) { missing(x); }
template <typename T> int bad_return() { return; }
template <int N> void bad_size() {
  int values[] = {1, 2, N};
  int check[sizeof(values) == 8 ? 1 : -1];
}
struct Holder {
  template <typename T> void bad_write(T x) { const int fixed = 1; fixed = 2; }
};

// Each of these is right for some arguments.
template <typename T, int N> T pick(T x) { return x; }
template <typename T> struct Box { T value; };
template <typename T, int N> float fine(T x, vector<float, N> v) {
  T several[] = {x, x};
  float fixed[2] = {v[0], sizeof(several)};
  static const int kTwice = 2 * N;
  float sized[kTwice];
  if (N > 2) fixed[2] = 1;
  switch (N) { case N: case kTwice: break; }
  Box<T> box = {x};
  [unroll(N)] for (int i = 0; i < N; ++i) fixed[0] += x.anything;
  return pick<T, N>(1) + pick<float, N>(1) + T::constant + box.value;
}
template <typename T, T Limit> void local_types() {
  struct Local { T first; };
  Local local = {1, 2, 3};
  enum { kLimit = Limit };
  int rest[kLimit - 1];
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics
// unused_templates.hlsl:3:60: error: invalid swizzle 'size' of type 'int'
// unused_templates.hlsl:3:28: note: 'bad_member' is never used, but would fail with any arguments
// unused_templates.hlsl:4:46: error: nothing is declared with the name 'missing'; did you mean 'isinf'?
// unused_templates.hlsl:4:28: note: 'bad_call' is never used, but would fail with any arguments
// unused_templates.hlsl:5:42: error: 'bad_return' has a result, so this 'return' needs a value
// unused_templates.hlsl:5:27: note: 'bad_return' is never used, but would fail with any arguments
// unused_templates.hlsl:8:12: error: an array cannot have -1 elements
// unused_templates.hlsl:6:23: note: 'bad_size' is never used, but would fail with any arguments
// unused_templates.hlsl:11:74: error: cannot assign to const variable 'fixed'
// unused_templates.hlsl:11:57: note: 'fixed' is declared here
// unused_templates.hlsl:11:30: note: 'bad_write' is never used, but would fail with any arguments
//
// ==== -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -Wno-portability
// (accepted without a message)
