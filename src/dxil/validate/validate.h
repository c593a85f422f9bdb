#pragma once

// Checks of compiled DXIL, whoever wrote it. They take any bytes, and give a line for each fault that they find.

#include <cstdint>
#include <span>
#include <string>

namespace sheen::dxil {

struct Verdict {
  enum Fault : uint8_t { None, NotAContainer, MissingPart, Program, RootSignature };

  Fault fault = None;
  std::string messages;
};

// The container, its module, and that each part agrees with the module. The hash is not checked.
Verdict validate_container(std::span<const uint8_t> container);

// Bitcode that has no container yet.
Verdict validate_module(std::span<const uint8_t> bitcode);

// Only the RTS0 part, against the bindings in PSV0 if the container has a program.
Verdict validate_root_signature(std::span<const uint8_t> container);

}  // namespace sheen::dxil
