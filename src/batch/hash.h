#pragma once

#include <span>
#include <string>
#include <string_view>

namespace sheen::batch {

// XXH3 with 128 bits, as 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);

// The same of a list, in which it matters where each text ends.
std::string hash_of_list(std::span<const std::string> texts);

}  // namespace sheen::batch
