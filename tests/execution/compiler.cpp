#include "execution/compiler.h"

#include <fmt/format.h>
#include <sheen/sheen.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <memory>
#include <random>
#include <sstream>
#include <stdexcept>

namespace sheen::execution {
namespace {

constexpr std::string_view kSourceName = "test.hlsl";

std::vector<std::string> arguments_for(const std::string& source, const Configuration& configuration) {
  std::vector<std::string> arguments = {"-Tcs_6_6", "-no-warnings", configuration.is_optimized ? "-O3" : "-Od"};
  if (configuration.is_spirv)
    arguments.insert(arguments.end(), {"-spirv", "-fspv-target-env=vulkan1.2", "-fvk-use-dx-layout"});
  if (configuration.folds_constants) arguments.emplace_back("-DFOLD_CONSTANTS");
  constexpr std::string_view kMark = "// ARGS:";
  if (source.starts_with(kMark)) {
    std::istringstream words(source.substr(kMark.size(), source.find('\n') - kMark.size()));
    arguments.insert(arguments.end(), std::istream_iterator<std::string>(words), {});
  }
  return arguments;
}

struct Files {
  std::string_view source;
  std::string_view prelude;
};

int supply_file(void* user_data, const char* path, sheen_bytes* contents) {
  const Files& files = *static_cast<const Files*>(user_data);
  const std::string_view name = path;
  const std::string_view text = name.ends_with(kSourceName) ? files.source : files.prelude;
  *contents = {text.data(), text.size()};
  return name.ends_with(kSourceName) || name.ends_with("prelude.hlsli") ? 1 : 0;
}

std::string compile_with_sheen(const std::string& source, const std::vector<std::string>& arguments) {
  static const std::string prelude = read_file(SHEEN_EXECUTION_DIR "/prelude.hlsli");
  Files files{source, prelude};
  std::vector<const char*> pointers = {kSourceName.data()};
  for (const std::string& argument : arguments) pointers.push_back(argument.c_str());
  const std::unique_ptr<sheen_result, void (*)(sheen_result*)> result(
      sheen_compile(pointers.data(), pointers.size(), supply_file, &files), sheen_free);
  if (sheen_succeeded(result.get()) == 0) throw std::runtime_error(sheen_messages(result.get()));
  const sheen_bytes object = sheen_output(result.get(), SHEEN_OUTPUT_OBJECT);
  return {static_cast<const char*>(object.data), object.size};
}

std::string compile_with(const std::string& program, const std::string& source,
                         const std::vector<std::string>& arguments) {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("sheen-execution-{:x}", std::random_device()());
  std::filesystem::create_directory(folder);
  std::ofstream(folder / kSourceName) << source;
  const std::string command = fmt::format(R"("{0}" {1} -I "{2}" "{3}/{4}" -Fo "{3}/object" 2> "{3}/messages")", program,
                                          fmt::join(arguments, " "), SHEEN_EXECUTION_DIR, folder.string(), kSourceName);
  // NOLINTNEXTLINE(bugprone-command-processor): whoever runs the tests names the command.
  const bool succeeded = std::system(command.c_str()) == 0;
  std::string output = read_file(folder / (succeeded ? "object" : "messages"));
  std::filesystem::remove_all(folder);
  if (!succeeded) throw std::runtime_error(output);
  return output;
}

}  // namespace

std::vector<Configuration> basic_configurations() {
  return {
      {.name = "dxil_Od", .is_optimized = false},
      {.name = "dxil_O3"},
      {.name = "spirv_Od", .is_spirv = true, .is_optimized = false},
      {.name = "spirv_O3", .is_spirv = true},
  };
}

std::string compile(const std::string& source, const Configuration& configuration) {
  const std::vector<std::string> arguments = arguments_for(source, configuration);
  return configuration.program.empty() ? compile_with_sheen(source, arguments)
                                       : compile_with(configuration.program, source, arguments);
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace sheen::execution
