#include "batch/hash.h"

#include <fmt/core.h>

namespace sheen::batch {

std::string hex_of(ContentHash hash) { return fmt::format("{:016x}{:016x}", hash.high, hash.low); }

std::string hash_of_list(std::span<const std::string> texts) {
  std::string joined;
  for (const std::string& text : texts) joined.append(text).push_back('\0');
  return hash_of(joined);
}

}  // namespace sheen::batch
