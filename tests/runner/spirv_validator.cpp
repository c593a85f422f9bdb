#include "spirv_validator.h"

#include <fmt/core.h>

#include <cstdlib>
#include <random>
#include <stdexcept>
#include <utility>

#include "driver/files.h"

namespace sheen::testing {
namespace {

std::string target_environment(const SpirvOptions& options) {
  if (!options.vulkan) return fmt::format("spv1.{}", options.version.minor);
  const bool has_newer_spirv = options.vulkan->minor == 1 && options.version.minor == 4;
  return fmt::format("vulkan1.{}{}", options.vulkan->minor, has_newer_spirv ? "spv1.4" : "");
}

const char* layout_rules(const Options& options) {
  if (!options.dxil.check_rules) return "--skip-block-layout";
  switch (options.spirv.layout) {
    case VulkanLayout::Gl: return "";
    case VulkanLayout::Default: return "--relax-block-layout";
    default: return "--scalar-block-layout";
  }
}

}  // namespace

SpirvValidator::SpirvValidator(std::string program)
    : program_(std::move(program)),
      folder_(std::filesystem::temp_directory_path() / fmt::format("sheen-files-{:x}", std::random_device()())) {
  std::filesystem::create_directory(folder_);
}

SpirvValidator::~SpirvValidator() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void SpirvValidator::check(const std::string& module, const Options& options) {
  const std::string input = (folder_ / "module.spv").string(), messages = (folder_ / "messages").string();
  if (const auto problem = driver::write_files({{{input, module}}})) throw std::runtime_error(*problem);
  const std::string command = fmt::format(R"("{}" --target-env {} {} "{}" > "{}" 2>&1)", program_,
                                          target_environment(options.spirv), layout_rules(options), input, messages);
  // NOLINTNEXTLINE(bugprone-command-processor): whoever runs the tests names the command.
  if (std::system(command.c_str()) != 0) throw std::runtime_error("spirv-val: " + driver::read_file(messages).bytes);
  ++valid_modules_;
}

}  // namespace sheen::testing
