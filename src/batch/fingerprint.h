#pragma once

// Hashes that tell when two compiles must give the same output.

#include <string>
#include <string_view>

#include "driver/compilation.h"

namespace sheen::batch {

// 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);

// After preprocessing: of the settings and every token.
std::string source_fingerprint(const driver::Invocation& invocation, const driver::Compilation& compilation);

// After lowering: the same, without the bodies of the functions that nothing reaches.
std::string reachable_fingerprint(const driver::Invocation& invocation, driver::Compilation& compilation);

}  // namespace sheen::batch
