#include "dxil/disassemble.h"

#include "dxil/bitcode/read.h"
#include "dxil/listing/printer.h"

namespace sheen::dxil {

std::string disassemble(std::span<const uint8_t> container) {
  const std::optional<std::vector<Part>> parts = read_container(container);
  const std::optional<Reflection> reflection = reflect(container);
  if (!parts || !reflection) return {};
  for (const std::string_view name : {"ILDB", "DXIL", "STAT"}) {
    const Part* program = find_part(*parts, name);
    if (!program) continue;
    Arena arena;
    bc::Module module(arena);
    if (!bc::read(program_bitcode(program->data), module, bc::Bodies::Read)) break;
    return describe_interface(*reflection, module, *parts) + print_module(module);
  }
  return {};
}

}  // namespace sheen::dxil
