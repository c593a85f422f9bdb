#include "driver/binary.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <vector>

#include "dxil/container/container.h"
#include "dxil/container/link_data.h"
#include "dxil/disassemble.h"
#include "spirv/disassemble.h"

namespace sheen::driver {

std::string_view part_named(std::string_view object, std::string_view name) {
  const std::optional<std::vector<dxil::Part>> parts = dxil::read_container(as_bytes(object));
  const dxil::Part* part = parts ? dxil::find_part(*parts, name) : nullptr;
  return part != nullptr ? as_text(part->data) : std::string_view();
}

std::string container_of_part(std::string_view object, std::string_view name) {
  const dxil::Part part{name, as_bytes(part_named(object, name))};
  return part.data.empty() ? std::string() : std::string(as_text(dxil::make_container({&part, 1})));
}

std::string reflection_of(std::string_view object) {
  const std::span<const uint8_t> module = as_bytes(part_named(object, "STAT"));
  if (module.empty()) return {};
  const std::vector<uint8_t> shortened =
      dxil::link_data_in(module).empty() ? std::vector<uint8_t>() : dxil::with_link_data(module, {});
  std::vector<dxil::Part> parts{{"STAT", shortened.empty() ? module : shortened}};
  // Only this says which functions a library has, and what each of them binds.
  if (const std::string_view functions = part_named(object, "RDAT"); !functions.empty())
    parts.push_back({"RDAT", as_bytes(functions)});
  return std::string(as_text(dxil::make_unsigned_container(parts)));
}

std::string debug_name(std::string_view object) {
  return std::string(dxil::debug_name_in(as_bytes(part_named(object, "ILDN"))));
}

std::string without_parts(std::string_view object, std::span<const std::string_view> names) {
  std::optional<std::vector<dxil::Part>> parts = dxil::read_container(as_bytes(object));
  if (!parts) return std::string(object);
  std::erase_if(
      *parts, [&](const dxil::Part& part) { return std::find(names.begin(), names.end(), part.name) != names.end(); });
  return std::string(as_text(dxil::make_container(*parts)));
}

std::string without_link_data(std::string_view object) {
  std::optional<std::vector<dxil::Part>> parts = dxil::read_container(as_bytes(object));
  if (!parts) return std::string(object);
  std::deque<std::vector<uint8_t>> shortened;
  for (dxil::Part& part : *parts) {
    if ((part.name == "STAT" || part.name == "ILDB") && !dxil::link_data_in(part.data).empty())
      part.data = shortened.emplace_back(dxil::with_link_data(part.data, {}));
  }
  return std::string(shortened.empty() ? object : as_text(dxil::make_container(*parts)));
}

std::vector<uint32_t> words_of(std::string_view spirv) {
  std::vector<uint32_t> words(spirv.size() / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), spirv.data(), words.size() * sizeof(uint32_t));
  return words;
}

std::string disassemble(std::string_view object) {
  return is_spirv(object) ? spirv::disassemble(words_of(object)) : dxil::disassemble(as_bytes(object));
}

}  // namespace sheen::driver
