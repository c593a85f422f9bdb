R"hlsl(#pragma once

#if __HLSL_VERSION >= 2021
namespace hlsl {

template <bool Answer>
struct __answer {
  static const bool value = Answer;
};

template <typename First, typename Second> struct is_same : __answer<false> {};
template <typename Both> struct is_same<Both, Both> : __answer<true> {};

template <typename T>
struct __is_unsigned : __answer<
#if __HLSL_ENABLE_16_BIT
    is_same<T, uint16_t>::value ||
#endif
    is_same<T, uint>::value || is_same<T, uint64_t>::value> {};

// Any type but the unsigned integers.
template <typename T> struct is_signed : __answer<!__is_unsigned<T>::value> {};

// Scalars other than `bool` and those of minimum precision.
template <typename T>
struct is_arithmetic : __answer<
#if __HLSL_ENABLE_16_BIT
    is_same<T, int16_t>::value ||
#endif
    is_same<T, int>::value || is_same<T, int64_t>::value || __is_unsigned<T>::value ||
    is_same<T, half>::value || is_same<T, float>::value || is_same<T, double>::value> {};

template <typename T> struct is_vector : __answer<false> {};
template <typename Component, int Length> struct is_vector<vector<Component, Length> > : __answer<true> {};

// A vector's component type, and any other type as it is.
template <typename T>
struct strip_vector_type {
  using type = T;
};

template <typename Component, int Length>
struct strip_vector_type<vector<Component, Length> > {
  using type = Component;
};

template <typename T>
struct is_arithmetic_vector : __answer<is_arithmetic<typename strip_vector_type<T>::type>::value> {};

}  // namespace hlsl
#endif
)hlsl"
