// sheen reflect FILE

#include <fmt/core.h>

#include "commands.h"
#include "console.h"
#include "driver/binary.h"
#include "driver/files.h"
#include "dxil/reflection/reflection.h"
#include "reflect/spirv_json.h"

namespace sheen::tool {
namespace {

std::optional<std::string> json_of(std::string_view object) {
  if (driver::is_spirv(object)) return reflect::spirv_json(driver::words_of(object));
  const std::optional<dxil::Reflection> reflection = dxil::reflect(driver::as_bytes(object));
  return reflection ? std::optional(dxil::to_json(*reflection)) : std::nullopt;
}

}  // namespace

int reflect_command(std::span<const std::string> arguments) {
  if (arguments.size() != 1 || arguments[0].starts_with('-')) return fail("usage: sheen reflect FILE");
  const driver::FileContents file = driver::read_file(arguments[0]);
  if (!file.problem.empty()) return fail(fmt::format("cannot read '{}': {}", arguments[0], file.problem));
  std::optional<std::string> json = json_of(file.bytes);
  if (!json) return fail(fmt::format("'{}' is not a whole DXIL container or SPIR-V module", arguments[0]));
  if (!json->ends_with('\n')) *json += '\n';
  return print(*json) ? 0 : fail("cannot write to standard output");
}

}  // namespace sheen::tool
