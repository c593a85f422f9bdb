#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dxil/container/source_info.h"
#include "interface/binding_table.h"
#include "ir/module.h"

namespace sheen::dxil {

struct Request {
  std::optional<std::string_view> root_signature;  // From -rootsig-define; overrides the attribute.
  SourceLoc root_signature_loc;
  iface::BindingTable binding_table;
  std::vector<RecordedArgument> arguments;  // Only -Zs needs them.
  bool explain_flags = false;
};

struct Output {
  std::vector<uint8_t> container;   // Signed. Empty after an error.
  std::vector<uint8_t> debug_file;  // For -Fd.
  std::string flag_explanation;
};

// Optimises, legalises, checks and writes a module as lowering left it.
Output compile(ir::Module& module, const Request& request);

// For `-T rootsig_1_1`: a container with only that part.
std::vector<uint8_t> compile_root_signature(Context& context, std::string_view text, SourceLoc loc);

}  // namespace sheen::dxil
