#pragma once

#include <string_view>

#include "ir/module.h"

namespace sheen::ir {

// What is wrong with the types of an instruction that is neither control nor a param, or nothing. Its operands
// exist, and are as many as its opcode takes.
std::string_view find_type_fault(Module& module, const Body& body, InstId id);

}  // namespace sheen::ir
