#include "driver/assembly.h"

#include "driver/binary.h"
#include "dxil/bitcode/read.h"
#include "dxil/container/container.h"
#include "dxil/validate/validate.h"
#include "fuzz.h"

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
