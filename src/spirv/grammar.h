#pragma once

// The names and operands of SPIR-V's instructions, as SPIRV-Headers describes them.

#include <cstdint>
#include <string_view>
#include <vector>

namespace sheen::spirv {

struct Grammar {
  struct Operand {
    std::string_view kind;
    bool repeats = false;
    bool is_optional = false;
  };
  // An instruction or an enumerant.
  struct Entry {
    std::string_view name;
    uint32_t number = 0;
    std::vector<Operand> operands;
  };
  struct Entries : std::vector<Entry> {
    const Entry* find(uint32_t number) const;
  };
  struct Enumeration {
    std::string_view kind;
    bool is_mask = false;
    Entries enumerants;
  };

  Grammar();
  static const Grammar& shared();  // Read at its first use.
  const Enumeration* enumeration(std::string_view kind) const;

  Entries instructions, glsl, debug_info;
  std::vector<Enumeration> enumerations;
};

}  // namespace sheen::spirv
