#pragma once

// ShaderMake's options, on its command line and on the lines of its config files. docs/shadermake.md is the manual.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sheen::shadermake {

struct CommandOptions {
  bool is_spirv() const { return platform == "SPIRV"; }

  std::string platform;
  std::string config;
  std::string output_folder;
  std::string source_folder;
  std::optional<std::string> extension;
  std::string shader_model = "6_5";
  std::string vulkan_version = "1.3";
  std::string vulkan_layout;
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;
  std::vector<std::string> compiler_options;
  std::vector<std::string> spirv_extensions{"SPV_EXT_descriptor_indexing", "KHR"};
  int32_t optimization = 3;
  int32_t s_shift = 100;
  int32_t t_shift = 200;
  int32_t b_shift = 300;
  int32_t u_shift = 400;
  bool binaries = false;
  bool headers = false;
  bool binary_blobs = false;
  bool header_blobs = false;
  bool flatten = false;
  bool ignore_config_folder = false;
  bool warnings_are_errors = false;
  bool all_resources_bound = false;
  bool pdb_files = false;
  bool embed_pdb = false;
  bool strip_reflection = false;
  bool row_major = false;
  bool hlsl_2021 = false;
  bool no_shifts = false;
  bool slang = false;
  bool force = false;
  bool serial = false;
  bool colour = false;
  bool help = false;
};

struct LineOptions {
  std::string source;
  std::string stage;
  std::string entry_point = "main";
  std::optional<std::string> output_folder;
  std::string suffix;
  std::string shader_model;
  int32_t optimization = 0;
  std::vector<std::string> defines;
  std::vector<std::string> dxil_options;
  std::vector<std::string> spirv_options;
};

// Each describes what is wrong, if anything is.
std::optional<std::string> parse_command(std::span<const std::string> words, CommandOptions& options);
std::optional<std::string> parse_line(std::span<const std::string> words, const CommandOptions& command,
                                      LineOptions& line);

std::string help_text();

}  // namespace sheen::shadermake
