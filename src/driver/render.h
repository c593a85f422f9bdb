#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "base/sources.h"
#include "driver/invocation.h"

namespace sheen::driver {

// Each message as `file:line:column: error: text`, with its source line, its includers and its macros.
std::string render(std::span<const Diagnostic> messages, const Sources& sources, const Symbols& symbols,
                   const MessageStyle& style);

// An error that belongs to no source line.
std::string render_error(std::string_view text, const MessageStyle& style = {});

}  // namespace sheen::driver
