#pragma once

// Capabilities, decorations and built-ins that the source names by number. Sheen checks those that it knows. One from a
// vendor's range that it does not know is taken on trust, if the source names an extension for it.

#include <cstdint>

#include "spirv/environment.h"

namespace sheen::spirv {

// Extensions number their capabilities, built-ins and modes in this range.
inline constexpr uint32_t kFirstVendorNumber = 4096, kLastVendorNumber = 65535;

// Whether a capability, execution mode or built-in that Sheen does not know may be written all the same.
bool is_vouched_for(uint32_t number, const Environment& environment);

// Declares what the functions, variables, fields and aliases in use ask for, and settles the memory model.
void declare_source_requirements(const ir::Module& module, Environment& environment);

// These report at the current location.
void declare_requirements(const ast::InlineSpirv& asked, Environment& environment);
void check_builtin_input(const iface::Types& types, const ir::Global& global, Stage stage, Environment& environment);

// Writes the declaration's [[vk::ext_decorate]] and the like, for a variable or for a member of a struct.
void decorate_as_asked(SpvId id, const ast::Annotations& annotations, Writer& writer, Environment& environment,
                       std::optional<uint32_t> member = std::nullopt);
// The built-in that one of those names.
std::optional<spv::BuiltIn> decorated_builtin(const ast::Annotations& annotations);

}  // namespace sheen::spirv
