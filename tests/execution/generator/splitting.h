#pragma once

#include <string>

namespace sheen::execution {

// Makes two libraries of a generated program; see `Configuration::is_linked`. The first exports the program's
// functions, and every call of one goes through a function of the second, which has a static and resources of its own.
//
// Only a compiler that sees both sides of a call can keep an argument that other threads share from being copied back
// whole. Unless `may_share`, the calls that have such an argument stay in the first library.
std::string split_program(const std::string& source, bool may_share);

}  // namespace sheen::execution
