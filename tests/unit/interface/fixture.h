#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/context.h"
#include "base/sources.h"
#include "base/warning_policy.h"
#include "interface/types.h"

namespace sheen::iface {

// A compile with no source, for calling one module directly.
class InterfaceTest : public ::testing::Test {
 protected:
  TypeId record(const std::vector<Field>& fields, Struct declaration = {.name = "S"}) {
    declaration.fields = arena.copy(fields);
    return types.add_struct(declaration);
  }
  TypeId floats(uint32_t length) { return types.vector(Scalar::Float32, length); }
  TypeId matrix(uint32_t rows, uint32_t columns) { return types.matrix(Scalar::Float32, rows, columns); }

  // The errors since the last call, each on a line.
  std::string take_errors() {
    std::string text;
    for (; reported_ < diags.messages().size(); ++reported_) {
      const Diagnostic& message = diags.messages()[reported_];
      if (message.severity == Severity::Error) text += (text.empty() ? "" : "\n") + message.text;
    }
    return text;
  }

  Options options;
  Arena arena;
  Symbols symbols{arena};
  Sources sources;
  WarningPolicy policy;
  Diagnostics diags{policy};
  Context context{options, arena, symbols, sources, diags};
  Types types{arena};

 private:
  size_t reported_ = 0;
};

}  // namespace sheen::iface
