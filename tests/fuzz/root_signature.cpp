#include "fuzz.h"
#include "lex/literals.h"

void sheen::testing::fuzz(std::string_view input) {
  compile_text("#define RS " + lex::quote(input), "-T rootsig_1_1 -E RS");
}
