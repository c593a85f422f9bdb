#include "fuzz.h"

void sheen::testing::fuzz(std::string_view input) { compile_text(input, "-P -rootsig-define RS"); }
