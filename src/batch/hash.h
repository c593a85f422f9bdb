#pragma once

#include <string>
#include <string_view>

namespace sheen::batch {

// XXH3 with 128 bits, as 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);

}  // namespace sheen::batch
