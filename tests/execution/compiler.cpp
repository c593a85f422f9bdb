#include "execution/compiler.h"

#include <fmt/format.h>
#include <sheen/sheen.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <memory>
#include <random>
#include <sstream>
#include <stdexcept>

#include "driver/binary.h"
#include "dxil/validate/validate.h"
#include "execution/machine/machine.h"

namespace sheen::execution {
namespace {

constexpr const char* kSourceName = "test.hlsl";

using Arguments = std::vector<std::string>;

Arguments arguments_for(const std::string& source, const Configuration& configuration) {
  Arguments arguments = header_line(source, "ARGS").value_or(Arguments());
  if (std::none_of(arguments.begin(), arguments.end(), [](const std::string& each) { return each.starts_with("-T"); }))
    arguments.emplace_back("-Tcs_6_6");
  arguments.insert(arguments.begin(), {"-no-warnings", configuration.is_optimized ? "-O3" : "-Od"});
  if (configuration.folds_constants) arguments.emplace_back("-DFOLD_CONSTANTS");
  if (configuration.has_debug_info && !configuration.is_spirv)
    arguments.insert(arguments.end(), {"-Zi", "-Qembed_debug"});
  if (!configuration.is_spirv) return arguments;
  if (configuration.has_debug_info) arguments.emplace_back("-fspv-debug=vulkan-with-source");
  const Arguments own = header_line(source, "SPIRV").value_or(Arguments{"-fvk-use-dx-layout"});
  arguments.insert(arguments.end(), {"-spirv", "-fspv-target-env=vulkan1.2"});
  arguments.insert(arguments.end(), own.begin(), own.end());
  return arguments;
}

using Files = std::map<std::string, std::string>;

int supply_file(void* user_data, const char* path, sheen_bytes* contents) {
  const Files& files = *static_cast<const Files*>(user_data);
  const auto found = files.find(std::filesystem::path(path).filename());
  if (found == files.end()) return 0;
  *contents = {found->second.data(), found->second.size()};
  return 1;
}

std::string run_sheen(Files files, const Arguments& arguments) {
  files["prelude.hlsli"] = prelude();
  std::vector<const char*> pointers;
  for (const std::string& argument : arguments) pointers.push_back(argument.c_str());
  const std::unique_ptr<sheen_result, void (*)(sheen_result*)> result(
      sheen_compile(pointers.data(), pointers.size(), supply_file, &files), sheen_free);
  if (sheen_succeeded(result.get()) == 0) throw std::runtime_error(sheen_messages(result.get()));
  const sheen_bytes object = sheen_output(result.get(), SHEEN_OUTPUT_OBJECT);
  return {static_cast<const char*>(object.data), object.size};
}

// In a folder that holds the files. Gives what the program leaves there as `object`, if anything.
std::string run_program(const std::string& program, const Files& files, const Arguments& arguments) {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("sheen-execution-{:x}", std::random_device()());
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "object").close();
  for (const auto& [name, bytes] : files) std::ofstream(folder / name, std::ios::binary) << bytes;
  const std::string found =
      program.find('/') == std::string::npos ? program : std::filesystem::absolute(program).string();
  const std::string command = fmt::format(R"(ulimit -t 20; cd "{}"; exec "{}" "{}" > messages 2>&1)", folder.string(),
                                          found, fmt::join(arguments, "\" \""));
  // NOLINTNEXTLINE(bugprone-command-processor): whoever runs the tests names the command.
  const int status = std::system(command.c_str());
  std::string output = read_file(folder / (status == 0 ? "object" : "messages"));
  std::filesystem::remove_all(folder);
  if (!WIFEXITED(status)) throw std::runtime_error(fmt::format("the compiler died of signal {}", WTERMSIG(status)));
  if (status != 0) throw std::runtime_error(output);
  return output;
}

void validate(const std::string& container, const Configuration& configuration) {
  if (!configuration.validator.empty()) {
    run_program(configuration.validator, {{"checked", container}}, {"checked"});
    return;
  }
  const dxil::Verdict verdict = dxil::validate_container(driver::as_bytes(container));
  if (verdict.fault != dxil::Verdict::None) throw std::runtime_error(verdict.messages);
}

// The libraries have the shader's model, or lib_6_x after `// OFFLINE:`.
std::string compile_and_link(const std::string& source, const Arguments& arguments,
                             const Configuration& configuration) {
  const std::string profile =
      *std::ranges::find_if(arguments, [](const std::string& each) { return each.starts_with("-T"); });
  const bool is_offline = header_line(source, "OFFLINE").has_value();
  Files libraries;
  for (const std::string number : {"0", "1"}) {
    Arguments own = arguments;
    own.insert(own.end(), {kSourceName, "-DLIBRARY=" + number, "-default-linkage", "internal",
                           is_offline ? "-Tlib_6_x" : "-Tlib_6_" + profile.substr(profile.size() - 1)});
    const std::string& library = libraries["library" + number] = run_sheen({{kSourceName, source}}, own);
    if (!is_offline) validate(library, configuration);
  }
  const Arguments link{"-link", "library0;library1", profile, "-Fo", "object"};
  std::string linked =
      configuration.program.empty() ? run_sheen(libraries, link) : run_program(configuration.program, libraries, link);
  validate(linked, configuration);
  return linked;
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

std::optional<Arguments> header_line(const std::string& source, std::string_view name) {
  const std::string mark = fmt::format("// {}:", name);
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line) && line.starts_with("//");) {
    if (!line.starts_with(mark)) continue;
    std::istringstream words(line.substr(mark.size()));
    return Arguments(std::istream_iterator<std::string>(words), {});
  }
  return std::nullopt;
}

uint32_t thread_count(const std::string& source) {
  constexpr std::string_view kOption = "-DTHREADS=";
  for (const std::string& argument : header_line(source, "ARGS").value_or(Arguments())) {
    if (argument.starts_with(kOption)) return static_cast<uint32_t>(std::stoul(argument.substr(kOption.size())));
  }
  return kWaveSize;
}

std::string compile(const std::string& source, const Configuration& configuration) {
  Arguments arguments = arguments_for(source, configuration);
  if (configuration.is_linked) return compile_and_link(source, arguments, configuration);
  arguments.emplace_back(kSourceName);
  if (configuration.program.empty()) return run_sheen({{kSourceName, source}}, arguments);
  arguments.insert(arguments.end(), {"-DIS_WITNESS", "-I", SHEEN_EXECUTION_DIR, "-Fo", "object"});
  return run_program(configuration.program, {{kSourceName, source}}, arguments);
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
