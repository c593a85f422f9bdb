R"hlsl(#pragma once

#if __HLSL_VERSION >= 2021
namespace hlsl {

// Has a `type` only if the condition holds, so that an overload which names it drops out otherwise.
template <bool Condition, typename Result>
struct enable_if {};

template <typename Result>
struct enable_if<true, Result> {
  using type = Result;
};

}  // namespace hlsl
#endif
)hlsl"
