// RUN: -T cs_6_0
// SHOW: call .*Store
RWStructuredBuffer<int> results;

typedef int Step(int);
Step twice, unused;
int twice(int x) { return 2 * x; }
#define twice(x) 0
namespace math { int three() { return 3; } }

enum Side { kLeft = 4, kRight };
struct Base { int value; };
struct Derived : Base {};
static int nothing[] = {};

template <typename T> struct Outer { template <typename U> struct Inner; };
template <typename A> template <typename B> struct Outer<A>::Inner {
  A first;
  B second;
  int sum() { return first + second * 2; }
};

[numthreads(1, 1, 1)]
void main() {
  results[0] = 1 + (twice)(5) * (math::three)();  // 31
  const vector<Side, 2> sides = {kLeft, kRight};
  results[1] = sides.y;  // 5
  const Base base = {6};
  results[2] = ((Derived)base).value;  // 6
  results[3] = sizeof(nothing);  // 0
  Outer<int>::Inner<float> inner = {1, 3.5};
  results[4] = inner.sum();  // 8
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 0, i32 0, i32 31, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 1, i32 0, i32 5, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 2, i32 0, i32 6, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 3, i32 0, i32 0, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 4, i32 0, i32 8, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
