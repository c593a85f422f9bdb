// A struct that is defined under a qualified name sees the names of that namespace, in its base too.
// RUN: -T cs_6_0
// SHOW: call .*bufferStore
namespace traits {
struct One { static const uint value = 1; };
struct Two { static const uint value = 2; };
template <typename T> struct Rank {};
}

template <> struct traits::Rank<int> : One {};
template <typename T> struct traits::Rank<T[2]> : Two { static const uint inner = One::value + sizeof(T); };
RWStructuredBuffer<uint3> results;

[numthreads(1, 1, 1)]
void main() {
  results[0] = uint3(traits::Rank<int>::value, traits::Rank<int[2]>::value, traits::Rank<int[2]>::inner);
}

// ---- Expected output; `make refresh` rewrites what follows. ----
//   call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 0, i32 0, i32 1, i32 2, i32 5, i32 undef, i8 7)  ; BufferStore
