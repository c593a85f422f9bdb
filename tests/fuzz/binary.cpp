#include "driver/binary.h"

#include "dxil/pdb/record.h"
#include "dxil/reflection/reflection.h"
#include "dxil/validate/validate.h"
#include "fuzz.h"
#include "reflect/spirv_json.h"

void sheen::testing::fuzz(std::string_view input) {
  driver::disassemble(input);
  if (driver::is_spirv(input)) reflect::spirv_json(driver::words_of(input));
  dxil::read_debug_record(driver::as_bytes(input));
  dxil::validate_container(driver::as_bytes(input));
  if (const auto reflection = dxil::reflect(driver::as_bytes(input))) dxil::to_json(*reflection);
}
