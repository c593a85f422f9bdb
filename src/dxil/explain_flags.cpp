// The text of --explain-flags.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/sources.h"
#include "dxil/flags.h"

namespace sheen::dxil {

std::string explain_flags(const Unit& unit, const FlagCauses& causes) {
  const Sources& sources = unit.module.context.sources;
  const ShaderFlags flags = unit.summary.flags;
  std::string text;
  for (uint64_t bits = flags.bits; bits != 0; bits &= bits - 1) {
    const auto flag = static_cast<ShaderFlag>(std::countr_zero(bits));
    if (flag == ShaderFlag::LowPrecision && flags.has(ShaderFlag::NativeLowPrecision)) continue;
    const SourceLoc cause = causes[static_cast<size_t>(flag)];
    if (!cause) {
      text += fmt::format("{}: set by an option\n", info_of(flag).description);
      continue;
    }
    const Position position = sources.position(cause);
    std::string_view line = sources.line_text(cause);
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    text += fmt::format("{}: {}:{}:{}: {}\n", info_of(flag).description, position.name, position.line, position.column,
                        line);
  }
  return text;
}

}  // namespace sheen::dxil
