#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "base/half.h"
#include "execution/debugger/probes.h"
#include "execution/records.h"

namespace sheen::execution {

std::string scalar_text(const TypedScalar& type, uint64_t word) {
  const uint32_t spare = 64 - type.bits;
  if (type.number_class == TypedScalar::Class::Unsigned) return std::to_string(word << spare >> spare);
  if (type.number_class == TypedScalar::Class::Signed)
    return std::to_string(static_cast<int64_t>(word << spare) >> spare);
  double number = std::bit_cast<double>(word);
  if (type.bits == 32) number = std::bit_cast<float>(static_cast<uint32_t>(word));
  if (type.bits == 16) number = half_to_double(static_cast<uint16_t>(word));
  return std::isnan(number) ? "nan" : fmt::format("{}", number + 0.0);
}

void Site::add(ShownVariable& variable, const TypedScalar& type, bool has_value) {
  variable.scalars.push_back({type.fields, std::string(has_value ? "" : kUnknown)});
  if (has_value) probed.push_back(type);
}

Pause Site::show(std::span<const uint64_t> words) const {
  Pause shown = pause;
  size_t next = 0;
  const auto fill = [&](std::vector<ShownVariable>& variables) {
    for (ShownVariable& variable : variables) {
      for (ShownScalar& scalar : variable.scalars) {
        if (!scalar.text.empty()) continue;
        scalar.text = scalar_text(probed[next], words[next]);
        ++next;
      }
    }
  };
  for (ShownFrame& frame : shown.stack) fill(frame.variables);
  fill(shown.globals);
  return shown;
}

Pauses debug(const std::string& source, Configuration configuration, std::optional<uint32_t> budget) {
  configuration.has_debug_info = true;
  const std::string object = compile(source, configuration);
  Buffers buffers = initial_buffers();
  return configuration.is_spirv ? debug_spirv(object, buffers, budget)
                                : debug_dxil(object, thread_count(source), buffers);
}

}  // namespace sheen::execution
