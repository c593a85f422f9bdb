#include "fuzz.h"
#include "link_mutant.h"

// The input is link data without its header.
void sheen::testing::fuzz(std::string_view input) { link_mutant(input); }
