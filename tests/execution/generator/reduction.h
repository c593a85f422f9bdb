#pragma once

#include <functional>
#include <string>

namespace sheen::execution {

// Drops blocks and lines of a generated program, and then simplifies its assignments, for as long as the test holds.
// The result may read something that it no longer initialises, so read it before believing it.
std::string reduce(const std::string& source, const std::function<bool(const std::string&)>& still_fails);

}  // namespace sheen::execution
