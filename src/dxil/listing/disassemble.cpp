#include "dxil/disassemble.h"

#include "dxil/bitcode/read.h"
#include "dxil/container/carried_parts.h"
#include "dxil/container/debug_file.h"
#include "dxil/listing/printer.h"

namespace sheen::dxil {

std::string disassemble(std::span<const uint8_t> bytes) {
  const std::optional<DebugFile> debug_file = read_debug_file(bytes);
  if (debug_file) bytes = debug_file->container;
  Arena arena;
  bc::Module module(arena);
  const std::optional<std::vector<Part>> parts = read_container(bytes);
  if (!parts) return bc::read(bare_bitcode(bytes), module, bc::Bodies::Read) ? print_module(module) : "";
  const std::optional<Reflection> reflection = reflect(bytes);
  if (!reflection) return {};
  for (const std::string_view name : {"ILDB", "DXIL", "STAT"}) {
    const Part* program = find_part(*parts, name);
    if (!program) continue;
    if (!bc::read(program_bitcode(program->data), module, bc::Bodies::Read)) break;
    carry_parts_as_metadata(*parts, module);
    return describe_interface(*reflection, module, *parts) + print_module(module);
  }
  return {};
}

}  // namespace sheen::dxil
