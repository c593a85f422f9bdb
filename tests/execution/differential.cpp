// Compares what programs compute in every configuration.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <span>

#include "execution/generator/comparison.h"
#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

constexpr std::string_view kUsage = R"(usage: sheen_differential run FIRST_SEED COUNT [DXC]
       sheen_differential print SEED
       sheen_differential file SOURCE [DXC]
)";

// DXC has faults of its own, so one of its configurations that agrees is enough.
std::string compare_with_reference(const Program& program, const std::string& command) {
  std::string report;
  std::vector<Configuration> references = basic_configurations();
  std::stable_partition(references.begin(), references.end(),
                        [](const Configuration& each) { return each.is_optimized; });
  for (Configuration& reference : references) {
    // The test runtime can follow waves only through blocks in source order, which DXC's DXIL does not keep.
    if (program.uses_waves && !reference.is_spirv) continue;
    const std::string name = fmt::format("reference {}", reference.name);
    reference.name = name;
    reference.program = command;
    const std::string difference = find_disagreement(program.source, {{.name = "dxil_O3"}, reference});
    if (difference.empty()) return {};
    report += difference;
  }
  return report;
}

bool agrees(std::string_view name, const Program& program, std::span<const std::string> reference) {
  std::string report = find_disagreement(program.source, basic_configurations());
  if (report.empty() && !reference.empty()) report = compare_with_reference(program, reference[0]);
  fmt::print("{}: {}\n{}", name, report.empty() ? "agrees" : "DIFFERS", report);
  std::fflush(stdout);
  return report.empty();
}

uint32_t to_number(const std::string& text) { return static_cast<uint32_t>(std::stoul(text)); }

int run(std::span<const std::string> arguments) {
  const std::string command = arguments.empty() ? "" : arguments[0];
  if (command == "print" && arguments.size() == 2) {
    fmt::print("{}", generate_program(to_number(arguments[1])).source);
    return 0;
  }
  if (command == "file" && arguments.size() >= 2) {
    const std::string source = read_file(arguments[1]);
    return agrees(arguments[1], {source, source.find("Wave") != std::string::npos}, arguments.subspan(2)) ? 0 : 1;
  }
  if (command != "run" || arguments.size() < 3) {
    fmt::print(stderr, "{}", kUsage);
    return 2;
  }
  uint32_t failures = 0;
  const uint32_t first = to_number(arguments[1]);
  const uint32_t count = to_number(arguments[2]);
  for (uint32_t seed = first; seed - first < count; ++seed) {
    if (!agrees(fmt::format("seed {}", seed), generate_program(seed), arguments.subspan(3))) ++failures;
  }
  fmt::print("{} of {} programs differ\n", failures, count);
  return failures == 0 ? 0 : 1;
}

}  // namespace
}  // namespace sheen::execution

int main(int argc, char** argv) {
  try {
    return sheen::execution::run(std::vector<std::string>(argv + 1, argv + argc));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sheen_differential: %s\n", error.what());
    return 2;
  }
}
