// Compares what programs compute in every configuration, and with DXC.

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <exception>
#include <functional>
#include <regex>
#include <span>

#include "execution/generator/comparison.h"
#include "execution/generator/generator.h"
#include "execution/generator/reduction.h"
#include "execution/generator/splitting.h"

namespace sheen::execution {
namespace {

constexpr std::string_view kUsage = R"(usage: sheen_differential run FIRST_SEED COUNT [DXC [FOLDER]]
       sheen_differential link FIRST_SEED COUNT [DXC DXV]
       sheen_differential print SEED [split]
       sheen_differential file SOURCE [DXC]
       sheen_differential reduce SOURCE CONFIGURATION CONFIGURATION [DXC]
)";
constexpr unsigned kMostSecondsPerProgram = 120;

// From the best to the worst.
enum Verdict : uint8_t { kAgrees, kDxcFailsOnce, kDxcDiffersOnce, kDxcFails, kDxcDiffers, kSheenDiffers, kVerdicts };
constexpr std::array<std::string_view, kVerdicts> kVerdictNames = {
    "agrees",
    "agrees with DXC in another configuration, after one that DXC crashed on or refused",
    "agrees with DXC in another configuration, after one that gave other values",
    "agrees, but DXC crashes on it or refuses it",
    "DIFFERS FROM DXC",
    "DIFFERS OR FAILS IN SHEEN",
};

struct Witness {
  std::string command;
  std::filesystem::path kept_values;
};

// Tries DXC's configurations until one agrees: those of one target, and then the other's if they can tell.
Verdict consult(const std::string& source, const std::vector<Outcome>& ours, bool is_spirv, bool may_change_target,
                const Witness& witness, std::string& report) {
  bool has_failed = false;
  bool has_differed = false;
  for (size_t attempt = 0; attempt < (may_change_target ? 4 : 2); ++attempt) {
    const bool uses_spirv = is_spirv == (attempt < 2);
    Configuration configuration = basic_configurations()[(uses_spirv ? 2 : 0) + 1 - attempt % 2];
    configuration.program = witness.command;
    const Outcome theirs = observe_once(source, configuration, witness.kept_values);
    const std::string difference = describe_difference(ours[uses_spirv ? 1 : 0], theirs);
    if (difference.empty()) return has_differed ? kDxcDiffersOnce : has_failed ? kDxcFailsOnce : kAgrees;
    // The program does not avoid the faults of the other target, so only its agreement says anything.
    if (uses_spirv == is_spirv) (theirs.failure.empty() ? has_differed : has_failed) = true;
    report += fmt::format("dxc_{}: {}\n", configuration.name, difference);
  }
  return has_differed ? kDxcDiffers : kDxcFails;
}

Verdict judge(std::string_view name, const std::string& source, const Witness& witness) {
  std::vector<Outcome> ours;
  std::string report = find_disagreement(source, basic_configurations(), &ours);
  Verdict verdict = report.empty() ? kAgrees : kSheenDiffers;
  if (verdict == kAgrees && !witness.command.empty()) {
    const auto targets = header_line(source, "WITNESS").value_or(std::vector<std::string>{"dxil", "spirv"});
    const bool may_change_target = targets.size() == 1 && source.find("Wave") == std::string::npos;
    for (const std::string& target : targets)
      verdict = std::max(verdict, consult(source, ours, target == "spirv", may_change_target, witness, report));
  }
  fmt::print("{}: {}\n{}", name, kVerdictNames[verdict], report);
  std::fflush(stdout);
  return verdict;
}

// Links the program's two libraries with Sheen, and then with DXC if there is one.
Verdict judge_linked(std::string_view name, const std::string& source, const std::string& dxc, const std::string& dxv) {
  const Outcome whole = observe(source, {});
  Verdict verdict = kAgrees;
  std::string report;
  for (const bool by_dxc : {false, true}) {
    for (const bool is_optimized : {false, true}) {
      if (by_dxc && dxc.empty()) continue;
      const Outcome linked =
          observe(split_program(source, !by_dxc),
                  {.is_optimized = is_optimized, .program = by_dxc ? dxc : "", .is_linked = true, .validator = dxv});
      const std::string difference = describe_difference(whole, linked);
      if (difference.empty()) continue;
      verdict = std::max(verdict, !by_dxc ? kSheenDiffers : linked.failure.empty() ? kDxcDiffers : kDxcFails);
      report += fmt::format("{} links {}: {}\n", by_dxc ? "DXC" : "Sheen", is_optimized ? "-O3" : "-Od", difference);
    }
  }
  fmt::print("{}: {}\n{}", name, kVerdictNames[verdict], report);
  std::fflush(stdout);
  return verdict;
}

using Judge = std::function<Verdict(std::string_view name, const std::string& source)>;

// A child process does the work, so that the run outlives a crash or a hang in a compiler, a driver or a shader.
int run_seeds(uint32_t first, uint32_t count, const Judge& judge_one, const std::filesystem::path& kept_values) {
  struct Progress {
    uint32_t done = 0;
    std::array<uint32_t, kVerdicts> verdicts{};
  };
  if (!kept_values.empty()) std::filesystem::create_directories(kept_values);
  Progress& progress =
      *new (mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) Progress;
  // If DXC's output was the cause, its kept outcome now says so, and another try gets further.
  const uint32_t most_tries = kept_values.empty() ? 1 : 5;
  for (uint32_t tries = 0; progress.done < count;) {
    const uint32_t start = progress.done;
    if (fork() == 0) {
      for (; progress.done < count; ++progress.done) {
        alarm(kMostSecondsPerProgram);
        const uint32_t seed = first + progress.done;
        ++progress.verdicts[judge_one(fmt::format("seed {}", seed), generate_program(seed))];
      }
      _exit(0);
    }
    int status = 0;
    wait(&status);
    tries = progress.done == start ? tries + 1 : 1;
    if (progress.done == count || tries < most_tries) continue;
    fmt::print("seed {}: {}\nthe process ended with status {}\n", first + progress.done++, kVerdictNames[kSheenDiffers],
               status);
    std::fflush(stdout);
    ++progress.verdicts[kSheenDiffers];
    tries = 0;
  }
  for (size_t at = 0; at < kVerdicts; ++at) fmt::print("{:6} {}\n", progress.verdicts[at], kVerdictNames[at]);
  return progress.verdicts[kDxcDiffers] + progress.verdicts[kSheenDiffers] == 0 ? 0 : 1;
}

Configuration configuration_named(const std::string& name, const std::string& dxc) {
  for (Configuration configuration : basic_configurations()) {
    if (name.starts_with("dxc_")) configuration.program = dxc;
    if (name.ends_with(configuration.name)) return configuration;
  }
  throw std::runtime_error("there is no configuration " + name);
}

// Keeps the way in which the second configuration fails, or differs from the first.
std::string reduce_difference(const std::string& source, const Configuration& first, const Configuration& second) {
  const auto kind_of_difference = [&](const std::string& text) -> std::string {
    const Outcome expected = observe(text, first);
    if (!expected.failure.empty()) return "";
    const std::string difference = describe_difference(expected, observe(text, second));
    return std::regex_replace(difference, std::regex(" gives .*|[0-9]"), "");
  };
  const std::string kind = kind_of_difference(source);
  if (kind.empty()) throw std::runtime_error("the two agree, or the first fails");
  return reduce(source, [&](const std::string& text) { return kind_of_difference(text) == kind; });
}

uint32_t to_number(const std::string& text) { return static_cast<uint32_t>(std::stoul(text)); }

int run(std::span<const std::string> arguments) {
  const auto at = [&](size_t position) { return position < arguments.size() ? arguments[position] : ""; };
  if ((at(0) == "run" || at(0) == "link") && arguments.size() >= 3) {
    const bool links = at(0) == "link";
    const auto judge_one = [&](std::string_view name, const std::string& source) {
      return links ? judge_linked(name, source, at(3), at(4)) : judge(name, source, {at(3), at(4)});
    };
    return run_seeds(to_number(at(1)), to_number(at(2)), judge_one, links ? "" : at(4));
  }
  if (at(0) == "file" && arguments.size() >= 2) return judge(at(1), read_file(at(1)), {at(2)}) < kDxcDiffers ? 0 : 1;
  if (at(0) == "print" && arguments.size() >= 2) {
    const std::string source = generate_program(to_number(at(1)));
    fmt::print("{}", at(2) == "split" ? split_program(source, false) : source);
  } else if (at(0) == "reduce" && arguments.size() >= 4) {
    fmt::print("{}", reduce_difference(read_file(at(1)), configuration_named(at(2), at(4)),
                                       configuration_named(at(3), at(4))));
  } else {
    fmt::print(stderr, "{}", kUsage);
    return 2;
  }
  return 0;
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
