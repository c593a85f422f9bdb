#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/binary.h"
#include "driver/compilation.h"
#include "driver/readers.h"
#include "link/format.h"
#include "link/link.h"

namespace sheen::testing {

// Gives link data a header that fits it, reads it and links it to a library. Says whether that passed without an error.
inline bool link_mutant(std::string_view contents) {
  const link::Header header{.size = static_cast<uint32_t>(contents.size()),
                            .checksum = link::checksum_of(driver::as_bytes(contents))};
  const std::string data = std::string(reinterpret_cast<const char*>(&header), sizeof header).append(contents);
  static const std::string source = std::string(4000, ' ') + '\n';
  const link::Input input{"mutant", driver::as_bytes(data), {{"mutant.hlsl", source}}};
  driver::Invocation invocation = driver::parse_arguments(std::vector<std::string>{"-link", "-T", "lib_6_9"});
  driver::CallbackReader reader([](const std::string& /*path*/) { return std::nullopt; });
  driver::Compilation compilation(invocation, reader);
  try {
    link::link({&input, 1}, compilation.module(), invocation.options);
  } catch (const CompileAborted&) {  // NOLINT(bugprone-empty-catch): the error has been reported.
  }
  return compilation.finish().succeeded;
}

}  // namespace sheen::testing
