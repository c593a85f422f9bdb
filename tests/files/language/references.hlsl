// `__decltype` of a computed place is a reference, which only templates tell from the plain type.
// RUN: -T lib_6_6 -fsyntax-only -fno-caret-diagnostics -no-warnings
#include "types.hlsli"

template <typename T> struct Void { using type = void; };
template <typename T, typename = void> struct IsReference { static const bool value = true; };
template <typename T> struct IsReference<T, typename Void<T[1]>::type> { static const bool value = false; };
template <typename T> struct IsConst { static const bool value = false; };
template <typename T> struct IsConst<const T> { static const bool value = true; };
#define IS_REFERENCE(...) IsReference<__decltype(__VA_ARGS__)>::value

struct Record {
  static const int kShared = 1;
  float field;
};

template <typename T> T copy(T value) { return value; }
template <typename T> struct Members {
  static T object;
  static const bool through_object = IS_REFERENCE(object.kShared);
  static const bool by_name = IS_REFERENCE(T::kShared);
};
template <typename T> struct Pair { T both[2]; };

void places(float4 v, float list[2], Record record) {
  _Static_assert(IS_REFERENCE(v.x) && IS_REFERENCE(list[0]) && IS_REFERENCE((v)) && IS_REFERENCE((record.field)), "");
  _Static_assert(!IS_REFERENCE(v) && !IS_REFERENCE(record.field) && !IS_REFERENCE(list[0] + 1), "");
  _Static_assert(Members<Record>::through_object && !Members<Record>::by_name, "");
  _Static_assert(IsConst<__decltype(Record::kShared)>::value && !IsConst<__decltype(record.kShared)>::value, "");
  _Static_assert(Same<__decltype(v.x), __decltype(list[1])>::value && !Same<float, __decltype(v.x)>::value, "");
  _Static_assert(Same<float, __decltype(copy(v.x))>::value, "");
  Pair<__decltype(v.x)> pair;
}

// A partial specialisation is looked up by the class template that its argument names.
template <typename T> struct Other {};
template <typename T> struct Holder { static const int which = 0; };
template <typename T> struct Holder<Pair<T> > { static const int which = 1; };
template <typename T> struct Holder<const Other<T> > { static const int which = 2; };
_Static_assert(Holder<Pair<int> >::which == 1 && Holder<const Other<int> >::which == 2, "");
_Static_assert(Holder<Other<int> >::which == 0, "");

// An enumerator is a plain integer until its enum ends.
enum class Slot : uint { kFirst = 4, kSecond = kFirst + 1, kCount = kSecond - kFirst + 1 };
_Static_assert((uint)Slot::kCount == 2, "");

// ---- Expected output; `make refresh` rewrites what follows. ----
// references.hlsl:23:43: error: there can be no array of 'float&'
// references.hlsl:32:25: note: 'Pair' is instantiated for this use
