#include "farm/build_files.h"

#include <fmt/core.h>

namespace sheen::farm {
namespace {

std::string escaped(std::string_view text, std::string_view special, std::string_view escape) {
  std::string result;
  for (const char c : text) result.append(special.find(c) == std::string_view::npos ? "" : escape).push_back(c);
  return result;
}

// One word of a command that Ninja starts.
std::string command_word(std::string_view text) {
#ifdef _WIN32
  return fmt::format("\"{}\"", text);
#else
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + '\'';
#endif
}

}  // namespace

std::string fastbuild_file(const CutRequest& request, std::span<const std::string> bundles) {
  std::string text = fmt::format(R"(// {}. Run `fbuild -dist` in this folder.

.Sheen = '{}'

Compiler('sheen')
{{
  .Executable = .Sheen
  .CompilerFamily = 'custom'
  .SimpleDistributionMode = true
#if exists(FASTBUILD_CACHE_PATH)
  // FASTBuild caches nothing for a custom compiler. This family changes no argument of a bundle's command.
  .CompilerFamily = 'orbis-wave-psslc'
  // So that a cache's keys do not hold this folder.
  .UseRelativePaths_Experimental = true
#endif
}}

)",
                                 kBuildFileMark, escaped(request.program, "^$'\"", "^"));
  if (!bundles.empty()) {
    text += R"(ObjectList('bundles')
{
  .Compiler = 'sheen'
  .CompilerOptions = 'farm run "%1" -o "%2"'
  .CompilerOutputPath = 'results/'
  .CompilerOutputExtension = '.result'
  .CompilerInputFiles =
  {
)";
    for (const std::string& name : bundles) text += fmt::format("    '{}'\n", bundle_path(name));
    text += "  }\n}\n\n";
  }
  return text + fmt::format(R"(Exec('all')
{{
  .PreBuildDependencies = {{{}}}
  .ExecExecutable = .Sheen
  .ExecArguments = 'farm gather .'
  .ExecWorkingDir = '.'
  .ExecOutput = 'gather.log'
  .ExecUseStdOutAsOutput = true
  .ExecAlways = true
  .ExecAlwaysShowOutput = true
}}
)",
                            bundles.empty() ? "" : "'bundles'");
}

std::string ninja_file(const CutRequest& request, std::span<const std::string> bundles) {
  std::string text =
      fmt::format(R"(# {}. Run `ninja` in this folder.

sheen_path = {}
sheen = {}

rule run
  command = {}$sheen farm run $in -o $out
  description = Running $in

rule gather
  command = $sheen farm gather .
  description = Gathering the results
  pool = console

)",
                  kBuildFileMark, escaped(request.program, "$", "$"), escaped(command_word(request.program), "$", "$"),
                  request.launcher.empty() ? "" : escaped(request.launcher, "$", "$") + ' ');
  std::string results;
  for (const std::string& name : bundles) {
    text += fmt::format("build {}: run {} | $sheen_path\n", result_path(name), bundle_path(name));
    results += " $\n    " + result_path(name);
  }
  return text + fmt::format(
                    "\n# No file has this name, so it always runs, and finds out for itself what is up to date.\n"
                    "build gather: gather{}\n",
                    results);
}

}  // namespace sheen::farm
