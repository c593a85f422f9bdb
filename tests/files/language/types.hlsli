// SAME(T, expression) fails to compile unless the value has exactly that type. The comma keeps it from being a place.
template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
#define SAME(T, ...) _Static_assert(Same<T, __decltype(0, __VA_ARGS__)>::value, #__VA_ARGS__)
