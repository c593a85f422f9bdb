#include "prelude.hlsli"

template <typename T>
struct Sized {
  enum { kCount = 5 };
  T first;
  struct {
    T second;
  };
};

// An unnamed enum takes no room, and an unnamed struct does.
void test() {
  Sized<int> pair = {opaque(1), 2};
  put((int)sizeof(Sized<int>));  // = 8
  put((int)Sized<int>::kCount);  // = 5
  put(pair.first);               // = 1
  put(pair.second);              // = 2
}
