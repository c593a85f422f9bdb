R"hlsl(#pragma once

#if __HLSL_VERSION >= 2021
#include <enable_if>

namespace hlsl {

// `Count` components, from the one at `First` on.
template <int First, int Count, typename Component, int Length>
typename enable_if<(First + Count <= Length), vector<Component, Count> >::type slice(vector<Component, Length> whole) {
  vector<Component, Count> part = (vector<Component, Count>)0;
  [unroll] for (int i = 0; i < Count; ++i) part[i] = whole[First + i];
  return part;
}

// The first `Count` components.
template <int Count, typename Component, int Length>
vector<Component, Count> slice(vector<Component, Length> whole) {
  return slice<0, Count>(whole);
}

}  // namespace hlsl
#endif
)hlsl"
