#include "execution/generator/comparison.h"

#include <fmt/core.h>

#include <fstream>
#include <set>
#include <stdexcept>

#include "execution/records.h"

namespace sheen::execution {
namespace {

// The failure, and then each line's number and values.
void save(const Outcome& outcome, const std::filesystem::path& path) {
  std::ofstream file(path);
  file << outcome.failure << '\n';
  for (const auto& [line, text] : outcome.values) file << line << ' ' << text << '\n';
}

std::string first_error(const std::string& messages) {
  const size_t error = messages.find("error");
  const size_t start = error == std::string::npos ? 0 : messages.rfind('\n', error) + 1;
  const std::string line = messages.substr(start, messages.find('\n', start) - start);
  return line.empty() ? "it failed without a message" : line.substr(line.starts_with('/') ? line.find("test.hlsl") : 0);
}

}  // namespace

Outcome observe(const std::string& source, const Configuration& configuration) {
  Outcome outcome{.is_spirv = configuration.is_spirv};
  try {
    for (const auto& [line, values] : execute(source, configuration)) outcome.values[line] = to_text(values);
    if (outcome.values.empty()) outcome.failure = "nothing was recorded";
  } catch (const std::runtime_error& error) {
    outcome.failure = first_error(error.what());
  }
  return outcome;
}

Outcome observe_once(const std::string& source, const Configuration& configuration,
                     const std::filesystem::path& folder) {
  if (folder.empty()) return observe(source, configuration);
  const auto path =
      folder / fmt::format("{:016x}.{}", std::hash<std::string>()(prelude() + source), configuration.name);
  Outcome outcome{.is_spirv = configuration.is_spirv};
  if (std::ifstream file(path); std::getline(file, outcome.failure)) {
    for (uint32_t line = 0; file >> line >> std::ws;) std::getline(file, outcome.values[line]);
    return outcome;
  }
  save({.failure = "running its output ended the process"}, path);  // That stands if this never returns.
  outcome = observe(source, configuration);
  save(outcome, path);
  return outcome;
}

std::string describe_difference(const Outcome& expected, const Outcome& actual) {
  if (!actual.failure.empty()) return actual.failure;
  std::set<uint32_t> lines;
  for (const Outcome* outcome : {&expected, &actual}) {
    for (const auto& [line, text] : outcome->values) lines.insert(line);
  }
  for (const uint32_t line : lines) {
    const auto text_in = [&](const Outcome& outcome) {
      return outcome.values.contains(line) ? outcome.values.at(line) : "nothing";
    };
    if (text_in(expected) == text_in(actual) || (is_per_target(line) && expected.is_spirv != actual.is_spirv)) continue;
    const std::string subject = line == kMeshLine      ? "the mesh"
                                : line == kWatchedLine ? "the written buffer"
                                                       : fmt::format("line {}", line % kWatchedLine);
    return fmt::format("{} gives {:.200}, not {:.200}", subject, text_in(actual), text_in(expected));
  }
  return {};
}

std::string find_disagreement(const std::string& source, const std::vector<Configuration>& configurations,
                              std::vector<Outcome>* firsts) {
  std::string report;
  std::vector<Outcome> known;
  for (const Configuration& configuration : configurations) {
    const Outcome outcome = observe(source, configuration);
    std::string difference = outcome.failure;
    bool is_first = difference.empty();
    for (const Outcome& earlier : known) {
      if (difference.empty()) difference = describe_difference(earlier, outcome);
      is_first &= earlier.is_spirv != outcome.is_spirv;
    }
    if (is_first) known.push_back(outcome);
    if (!difference.empty()) report += fmt::format("{}: {}\n", configuration.name, difference);
  }
  if (firsts != nullptr) *firsts = known;
  return report;
}

}  // namespace sheen::execution
