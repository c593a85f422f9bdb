#pragma once

// `interface`: a list of methods that a struct promises to have.
//
// No value has such a type and no call goes through one, so it takes no room and lowering never sees it.

#include "sema/checker.h"

namespace sheen::sema {

// For a struct whose definition has begun, and whose scope is `members`.
void add_interface(Checker& c, Scope* members, TypeId promised);

// Makes `derived` owe the methods that `base` lacks.
void inherit_duties(Checker& c, TypeId derived, TypeId base);

// At the end of a definition, works out which methods the struct or interface lacks.
void match_interfaces(Checker& c, TypeId id);

// False after reporting a method that the type lacks.
bool check_implemented(Checker& c, TypeId id, SourceLoc loc, std::string_view subject);

}  // namespace sheen::sema
