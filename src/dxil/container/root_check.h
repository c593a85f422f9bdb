#pragma once

#include <span>

#include "base/diagnostics.h"
#include "dxil/container/container.h"

namespace sheen::dxil {

// Reports what is wrong with the contents of an RTS0 part, and each binding of the compiled shader that it lacks.
void check_root_signature_against(Diagnostics& diags, std::span<const uint8_t> root_signature,
                                  std::span<const Part> shader);

}  // namespace sheen::dxil
