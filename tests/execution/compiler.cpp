#include "execution/compiler.h"

#include <fmt/format.h>
#include <sheen/sheen.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <memory>
#include <random>
#include <sstream>
#include <stdexcept>

#include "execution/machine/machine.h"

namespace sheen::execution {
namespace {

constexpr std::string_view kSourceName = "test.hlsl";

using Words = std::vector<std::string>;

Words arguments_for(const std::string& source, const Configuration& configuration) {
  Words arguments = header_line(source, "ARGS").value_or(Words());
  if (std::none_of(arguments.begin(), arguments.end(), [](const std::string& each) { return each.starts_with("-T"); }))
    arguments.emplace_back("-Tcs_6_6");
  arguments.insert(arguments.begin(), {"-no-warnings", configuration.is_optimized ? "-O3" : "-Od"});
  if (configuration.folds_constants) arguments.emplace_back("-DFOLD_CONSTANTS");
  if (!configuration.is_spirv) return arguments;
  const Words own = header_line(source, "SPIRV").value_or(Words{"-fvk-use-dx-layout"});
  arguments.insert(arguments.end(), {"-spirv", "-fspv-target-env=vulkan1.2"});
  arguments.insert(arguments.end(), own.begin(), own.end());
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
  Files files{source, prelude()};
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
  const std::string command =
      fmt::format(R"(ulimit -t 20; exec "{0}" {1} -DIS_WITNESS -I "{2}" "{3}/{4}" -Fo "{3}/object" 2> "{3}/messages")",
                  program, fmt::join(arguments, " "), SHEEN_EXECUTION_DIR, folder.string(), kSourceName);
  // NOLINTNEXTLINE(bugprone-command-processor): whoever runs the tests names the command.
  const int status = std::system(command.c_str());
  std::string output = read_file(folder / (status == 0 ? "object" : "messages"));
  std::filesystem::remove_all(folder);
  if (!WIFEXITED(status)) throw std::runtime_error(fmt::format("the compiler died of signal {}", WTERMSIG(status)));
  if (status != 0) throw std::runtime_error(output);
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

std::optional<Words> header_line(const std::string& source, std::string_view name) {
  const std::string mark = fmt::format("// {}:", name);
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line) && line.starts_with("//");) {
    if (!line.starts_with(mark)) continue;
    std::istringstream words(line.substr(mark.size()));
    return Words(std::istream_iterator<std::string>(words), {});
  }
  return std::nullopt;
}

uint32_t thread_count(const std::string& source) {
  constexpr std::string_view kOption = "-DTHREADS=";
  for (const std::string& argument : header_line(source, "ARGS").value_or(Words())) {
    if (argument.starts_with(kOption)) return static_cast<uint32_t>(std::stoul(argument.substr(kOption.size())));
  }
  return kWaveSize;
}

std::string compile(const std::string& source, const Configuration& configuration) {
  const std::vector<std::string> arguments = arguments_for(source, configuration);
  return configuration.program.empty() ? compile_with_sheen(source, arguments)
                                       : compile_with(configuration.program, source, arguments);
}

const std::string& prelude() {
  static const std::string text = read_file(SHEEN_EXECUTION_DIR "/prelude.hlsli");
  return text;
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace sheen::execution
