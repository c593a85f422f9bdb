#pragma once

#include <cstddef>

namespace sheen {

// Starts loading an object into the cache. Kept work has left the cache by the time that the next compile wants it, and
// waiting for each record in turn would take longer than using it. The address may be null.
template <typename T>
void prefetch([[maybe_unused]] const T* object, [[maybe_unused]] size_t bytes = sizeof(T)) {
#ifdef __GNUC__
  constexpr size_t kLineBytes = 64;
  if (object == nullptr) return;
  for (size_t at = 0; at < bytes; at += kLineBytes) __builtin_prefetch(reinterpret_cast<const char*>(object) + at);
#endif
}

}  // namespace sheen
