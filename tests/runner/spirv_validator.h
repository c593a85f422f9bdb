#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "base/options.h"

namespace sheen::testing {

// Runs spirv-val, with the rules that a compile's options promise.
class SpirvValidator {
 public:
  explicit SpirvValidator(std::string program);
  SpirvValidator(const SpirvValidator&) = delete;
  SpirvValidator& operator=(const SpirvValidator&) = delete;
  ~SpirvValidator();

  // Throws if the module is invalid, or if the program cannot be run.
  void check(const std::string& module, const Options& options);
  size_t valid_modules() const { return valid_modules_; }

 private:
  std::string program_;
  std::filesystem::path folder_;
  size_t valid_modules_ = 0;
};

}  // namespace sheen::testing
