#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/content_hash.h"

namespace sheen::batch {

// As 32 hexadecimal digits.
std::string hex_of(ContentHash hash);
inline std::string hash_of(std::string_view bytes) { return hex_of(content_hash(bytes)); }

// The same of a list, in which it matters where each text ends.
std::string hash_of_list(std::span<const std::string> texts);

}  // namespace sheen::batch
