#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "driver/readers.h"
#include "driver/response_files.h"
#include "driver/result.h"

namespace sheen::testing {

// Each fuzzer defines this.
void fuzz(std::string_view input);

// Any message is a fair answer to random input, except that the compiler itself is at fault.
inline void compile_text(std::string_view source, std::string_view arguments) {
  driver::Invocation invocation = driver::parse_arguments(driver::split_arguments(arguments));
  invocation.input = "a.hlsl";
  driver::CallbackReader reader([](const std::string& /*path*/) { return std::nullopt; });
  reader.add(invocation.input, std::string(source));
  const driver::Result result = driver::compile(invocation, reader);
  if (result.is_internal_error) {
    static_cast<void>(std::fputs(result.messages.c_str(), stderr));
    std::abort();
  }
}

}  // namespace sheen::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  sheen::testing::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
