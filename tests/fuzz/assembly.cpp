#include "driver/assembly.h"

#include "driver/binary.h"
#include "dxil/bitcode/read.h"
#include "dxil/container/container.h"
#include "dxil/validate/validate.h"
#include "fuzz.h"
#include "mutate_words.h"

// Whatever the assembler accepts must be bitcode that can be read again.
void sheen::testing::fuzz(std::string_view input) {
  const driver::Result result = driver::assemble(std::string(input));
  if (!result.succeeded) return;
  Arena arena;
  dxil::bc::Module module(arena);
  const std::span<const uint8_t> bitcode =
      dxil::program_bitcode(driver::as_bytes(driver::part_named(result.object, "DXIL")));
  if (!dxil::bc::read(bitcode, module, dxil::bc::Bodies::Read, dxil::bc::Trees::AnySize)) std::abort();
  dxil::validate_container(driver::as_bytes(result.object));
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  // clang-format off
  constexpr std::string_view kWords[] = {
      "0", "1", "3", "15", "32", "200", "-1", "4294967295", "null", "undef", "zeroinitializer", "i1", "i8", "i64", "half",
      "void", "metadata", "label", "*", "{}", "<2 x i32>", "[0 x i8]", "!{}", "!0", "!\"lib\"", "distinct", "addrspace(3)*"};
  // clang-format on
  constexpr std::string_view kExpressions[] = {"bitcast ", "getelementptr "};
  return sheen::testing::mutate_words(data, size, most, seed, kWords, kExpressions);
}
