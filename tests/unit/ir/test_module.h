#pragma once

#include <string>
#include <vector>

#include "driver/compilation.h"
#include "driver/readers.h"

namespace sheen::ir {

// An empty module in a compile of its own.
class TestModule {
 public:
  explicit TestModule(const std::string& option = "-O3")
      : invocation_(driver::parse_arguments(std::vector<std::string>{"-Tcs_6_8", option, "test.hlsl"})),
        reader_([](const std::string&) { return std::optional<std::string>(); }),
        compilation_(invocation_, reader_) {}

  Module& operator*() { return compilation_.module(); }
  Module* operator->() { return &compilation_.module(); }

 private:
  driver::Invocation invocation_;
  driver::CallbackReader reader_;
  driver::Compilation compilation_;
};

}  // namespace sheen::ir
