// A call whose type alone is wanted makes no body, but what is instantiated on the way is whole.
// RUN: -T cs_6_0 -WX
// SHOW: call .*bufferStore
template <typename T> T pretend() {}
template <typename T> T seven() { return 7; }
template <typename T> T or_seven(T value = seven<T>()) { return value; }
template <typename T> struct Twice { using type = __decltype(pretend<T>() * 2); };

typedef __decltype(or_seven<uint>()) Count;
RWStructuredBuffer<uint> results;

[numthreads(1, 1, 1)]
void main() {
  Twice<uint>::type size = sizeof(pretend<float3>());
  Count count = or_seven<uint>();
  results[0] = size * 10 + count;
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 0, i32 0, i32 127, i32 undef, i32 undef, i32 undef, i8 1)  ; BufferStore
