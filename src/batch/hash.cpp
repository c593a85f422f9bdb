#include "batch/hash.h"

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sheen::batch {

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_of_list(std::span<const std::string> texts) {
  std::string joined;
  for (const std::string& text : texts) joined.append(text).push_back('\0');
  return hash_of(joined);
}

}  // namespace sheen::batch
