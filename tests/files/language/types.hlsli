// SAME(T, expression) fails to compile unless the expression has exactly that type.
template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
#define SAME(T, ...) _Static_assert(Same<T, __decltype(__VA_ARGS__)>::value, #__VA_ARGS__)
