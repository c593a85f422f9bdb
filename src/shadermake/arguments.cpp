#include "shadermake/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/files.h"
#include "driver/native_path.h"
#include "driver/response_files.h"

namespace sheen::shadermake {
namespace {

using Arguments = std::vector<std::string>;

void add_words(Arguments& arguments, std::string_view text) {
  const Arguments words = driver::split_arguments(text);
  arguments.insert(arguments.end(), words.begin(), words.end());
}

void add_each(Arguments& arguments, const std::string& option, const Arguments& values) {
  for (const std::string& value : values) arguments.insert(arguments.end(), {option, value});
}

void add_spirv_arguments(Arguments& arguments, const CommandOptions& command) {
  constexpr int kShiftedSpaces = 8;
  arguments.insert(arguments.end(), {"-spirv", "-fspv-target-env=vulkan" + command.vulkan_version});
  if (!command.vulkan_layout.empty()) arguments.push_back(fmt::format("-fvk-use-{}-layout", command.vulkan_layout));
  for (const std::string& extension : command.spirv_extensions) arguments.push_back("-fspv-extension=" + extension);
  const std::pair<const char*, int32_t> shifts[] = {{"-fvk-s-shift", command.s_shift},
                                                    {"-fvk-t-shift", command.t_shift},
                                                    {"-fvk-b-shift", command.b_shift},
                                                    {"-fvk-u-shift", command.u_shift}};
  for (int space = 0; space < kShiftedSpaces && !command.no_shifts; ++space) {
    for (const auto& [option, shift] : shifts)
      arguments.insert(arguments.end(), {option, std::to_string(shift), std::to_string(space)});
  }
}

}  // namespace

Arguments compiler_arguments(const LineOptions& line, const CommandOptions& command) {
  Arguments arguments{driver::path_within(command.source_folder, line.source), "-T",
                      line.stage + '_' + line.shader_model, "-E", line.entry_point};
  add_each(arguments, "-D", line.defines);
  add_each(arguments, "-D", command.defines);
  add_each(arguments, "-I", command.include_folders);
  arguments.push_back(line.optimization == 0 ? "-Od" : fmt::format("-O{}", std::min(line.optimization, 3)));
  const std::pair<bool, std::string_view> flags[] = {
      {line.shader_model >= "6_2", "-enable-16bit-types"},
      {command.warnings_are_errors, "-WX"},
      {command.all_resources_bound, "-all_resources_bound"},
      {command.row_major, "-Zpr"},
      {command.hlsl_2021, "-HV 2021"},
      {command.pdb_files || command.embed_pdb, "-Zi -Zsb"},
      {command.embed_pdb, "-Qembed_debug"},
      {command.pdb_files && !command.is_spirv(), "-Fd PDB/"},
      {command.strip_reflection && !command.is_spirv(), "-Qstrip_reflect"}};
  for (const auto& [is_wanted, words] : flags) {
    if (is_wanted) add_words(arguments, words);
  }
  if (command.is_spirv()) add_spirv_arguments(arguments, command);
  for (const Arguments* list :
       {&command.compiler_options, command.is_spirv() ? &line.spirv_options : &line.dxil_options}) {
    for (const std::string& words : *list) add_words(arguments, words);
  }
  return arguments;
}

void resolve_folders(CommandOptions& command) {
  const std::string base = driver::path_within(driver::utf8_path(std::filesystem::current_path() / ""),
                                               command.ignore_config_folder ? "" : folder_of(command.config));
  command.source_folder = driver::path_within(base, command.source_folder);
  if (folder_of(command.source_folder) != command.source_folder) command.source_folder += '/';
  for (std::string& folder : command.include_folders) folder = driver::path_within(base, folder);
}

}  // namespace sheen::shadermake
