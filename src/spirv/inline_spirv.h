#pragma once

// Capabilities and built-ins that the source names by number. Sheen checks those that it knows. One from a vendor's
// range that it does not know is taken on trust, if the source names an extension for it.

#include <cstdint>

#include "spirv/environment.h"

namespace sheen::spirv {

// Extensions number their capabilities, built-ins and modes in this range.
inline constexpr uint32_t kFirstVendorNumber = 4096, kLastVendorNumber = 65535;

// Whether a capability, execution mode or built-in that Sheen does not know may be written all the same.
bool is_vouched_for(uint32_t number, const Environment& environment);

// These report at the current location.
void declare_extensions(const ast::SpirvRequirements* requirements, Environment& environment);
void declare_capabilities(const ast::SpirvRequirements* requirements, Environment& environment);
void check_builtin_input(const iface::Types& types, const ir::Global& global, Stage stage, Environment& environment);

}  // namespace sheen::spirv
