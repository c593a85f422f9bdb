// What a debugger sees. In debugger/cases, a comment such as `// x = 1 2; s.field = 3 | 4` gives the variables' values
// where its line pauses, with bars between the visits. `caller:x` is a variable of that function, further out.

#include "execution/debugger/debugger.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <set>
#include <sstream>

#include "dxil/container/container.h"
#include "execution/generator/comparison.h"
#include "execution/generator/generator.h"
#include "spirv/disassemble.h"

namespace sheen::execution {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream >> std::ws, part, separator);)
    parts.push_back(part.substr(0, part.find_last_not_of(' ') + 1));
  return parts;
}

std::vector<std::filesystem::path> files_in(std::string_view folder) {
  std::vector<std::filesystem::path> paths(
      std::filesystem::directory_iterator(std::filesystem::path(SHEEN_EXECUTION_DIR) / folder), {});
  std::ranges::sort(paths);
  return paths;
}

// ---- Known values

// Empty if there is no such variable or field.
std::vector<std::string> scalars_named(std::span<const ShownVariable> variables, const std::string& name) {
  std::vector<std::string> texts;
  for (auto variable = variables.rbegin(); variable != variables.rend() && texts.empty(); ++variable) {
    for (const ShownScalar& scalar : variable->scalars) {
      if ((variable->name + scalar.fields + ".").starts_with(name + ".")) texts.push_back(scalar.text);
    }
  }
  return texts;
}

std::vector<std::string> look_up(const Pause& pause, const ShownFrame& own, const std::string& name) {
  const size_t colon = name.find(':');
  if (colon != std::string::npos && name[colon + 1] != ':') {
    const auto outer = std::ranges::find(pause.stack, name.substr(0, colon), &ShownFrame::function);
    return outer == pause.stack.end() ? std::vector<std::string>() : look_up(pause, *outer, name.substr(colon + 1));
  }
  const std::vector<std::string> local = scalars_named(own.variables, name);
  const std::vector<std::string> global = scalars_named(pause.globals, name);
  return !global.empty() && std::ranges::count(local, kUnknown) == std::ssize(local) ? global : local;
}

// The frames further in are the prelude's.
const ShownFrame& frame_that_puts(const Pause& pause) {
  const auto is_put = [](const ShownFrame& frame) {
    return frame.function == "record" || frame.function.starts_with("record<");
  };
  return pause.stack.at(std::ranges::find_if(pause.stack, is_put) - pause.stack.begin() - 1);
}

std::vector<Configuration> debugged_configurations() {
  std::vector<Configuration> configurations = basic_configurations();
  configurations.push_back({.name = "linked_Od", .is_optimized = false, .is_linked = true});
  configurations.push_back({.name = "linked_O3", .is_linked = true});
  return configurations;
}

constexpr const char* kLibraryEnding = R"(
#if LIBRARY == 0
[shader("compute")] [numthreads(THREADS, 1, 1)]
void main(uint index : SV_GroupIndex) {
  begin_thread(index);
  test();
}
#else
export void something() {}
#endif
)";

class KnownValues : public testing::TestWithParam<std::tuple<std::filesystem::path, size_t>> {
 protected:
  void check(uint32_t line, const std::string& name, const std::vector<std::string>& expected) {
    size_t visit = 0;
    for (const auto& [address, pause] : pauses_) {
      const ShownFrame& frame = frame_that_puts(pause);
      if (frame.line != line) continue;
      SCOPED_TRACE(fmt::format("line {}, visit {}, '{}'", line, visit + 1, name));
      compare(split(expected.at(expected.size() == 1 ? 0 : visit), ' '), look_up(pause, frame, name));
      ++visit;
    }
    EXPECT_TRUE(visit == expected.size() || (visit > 1 && expected.size() == 1))
        << "line " << line << " paused " << visit << " times";
  }

  // `gone` is for a name that is out of scope.
  void compare(const std::vector<std::string>& expected, std::vector<std::string> shown) {
    if (expected == std::vector<std::string>{"gone"}) {
      EXPECT_TRUE(shown.empty());
      return;
    }
    if (is_optimized_) {
      if (shown.empty()) shown.assign(expected.size(), std::string(kUnknown));
      wanted_ += expected.size();
      for (size_t at = 0; at < std::min(shown.size(), expected.size()); ++at) {
        if (shown[at] == kUnknown || expected[at] == kUnknown) {
          shown[at] = expected[at];
        } else {
          ++known_;
        }
      }
    }
    EXPECT_EQ(fmt::format("{}", fmt::join(shown, " ")), fmt::format("{}", fmt::join(expected, " ")));
  }

  Pauses pauses_;
  bool is_optimized_ = false;
  size_t wanted_ = 0, known_ = 0;
};

TEST_P(KnownValues, AreShownOrInOptimizedCodeMissing) {
  const std::string source = read_file(std::get<0>(GetParam()));
  const Configuration configuration = debugged_configurations()[std::get<1>(GetParam())];
  if (configuration.is_spirv && header_line(source, "DXIL ONLY")) return;
  is_optimized_ = configuration.is_optimized;
  pauses_ = debug(configuration.is_linked ? source + kLibraryEnding : source, configuration);
  std::istringstream lines(source);
  uint32_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const size_t comment = line.find("//");
    if (line.find("put(") > comment || comment == std::string::npos) continue;
    for (const std::string& claim : split(line.substr(comment + 2), ';')) {
      const std::vector<std::string> sides = split(claim, '=');
      check(number, sides.at(0), split(sides.at(1), '|'));
    }
  }
  EXPECT_GE(4 * known_, wanted_) << "optimised code shows too little";
}

INSTANTIATE_TEST_SUITE_P(Debugger, KnownValues,
                         testing::Combine(testing::ValuesIn(files_in("debugger/cases")),
                                          testing::Range<size_t>(0, debugged_configurations().size())),
                         [](const auto& test) {
                           return fmt::format("{}_{}", std::get<0>(test.param).stem().string(),
                                              debugged_configurations()[std::get<1>(test.param)].name);
                         });

// ---- Generated programs

// Each scalar of a pause, under a name that says where it is.
std::vector<std::pair<std::string, std::string>> list_scalars(const Pause& pause) {
  std::vector<std::pair<std::string, std::string>> scalars;
  for (const ShownFrame& frame : pause.stack) {
    for (const ShownVariable& variable : frame.variables) {
      for (size_t at = 0; at < variable.scalars.size(); ++at) {
        scalars.emplace_back(
            fmt::format("{}:{} {}{} #{}", frame.function, frame.line, variable.name, variable.scalars[at].fields, at),
            variable.scalars[at].text);
      }
    }
  }
  return scalars;
}

// The first way in which a debugger's view departs from the reference, or nothing.
std::string find_departure(const Pauses& reference, const Pauses& pauses, bool may_lack_values) {
  if (pauses.empty()) return "it never pauses";
  for (const auto& [address, pause] : pauses) {
    // Each target lays buffers out in its own way.
    if (std::ranges::count(pause.stack, "probe_layout", &ShownFrame::function) != 0) continue;
    const auto expected = list_scalars(reference.at(address)), shown = list_scalars(pause);
    if (expected.size() != shown.size()) return fmt::format("record {} has other variables", address);
    for (size_t at = 0; at < shown.size(); ++at) {
      const bool is_excused = expected[at].second == kUnknown || (may_lack_values && shown[at].second == kUnknown);
      if (shown[at].first != expected[at].first || (shown[at].second != expected[at].second && !is_excused)) {
        return fmt::format("at record {}, {} is {}, but {} is {}", address, shown[at].first, shown[at].second,
                           expected[at].first, expected[at].second);
      }
    }
  }
  return {};
}

uint32_t number_from_environment(const char* name, uint32_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? static_cast<uint32_t>(std::stoul(text)) : otherwise;
}

// Mesh shaders leave their outputs where the debugger has its trace.
std::vector<uint32_t> compute_seeds() {
  std::vector<uint32_t> seeds;
  const uint32_t count = number_from_environment("SHEEN_SEEDS", 6);
  for (uint32_t seed = number_from_environment("SHEEN_FIRST_SEED", 0); seeds.size() < count; ++seed) {
    const std::string program = generate_program(seed);
    const bool has_both_targets = program.find("-Tcs_6_9") == std::string::npos;
    if (has_both_targets && program.find("-Tms_") == std::string::npos && thread_count(program) > kWatchedThread)
      seeds.push_back(seed);
  }
  return seeds;
}

class DebuggedProgram : public testing::TestWithParam<uint32_t> {};

TEST_P(DebuggedProgram, ShowsTheSameValuesInEveryConfiguration) {
  constexpr uint32_t kBudget = 600;
  const std::string source = generate_program(GetParam());
  const Pauses reference = debug(source, {.is_optimized = false});
  EXPECT_EQ(find_departure(reference, debug(source, {}), true), "") << "DXIL, optimised";
  EXPECT_EQ(find_departure(reference, debug(source, {.is_spirv = true}, kBudget), true), "") << "SPIR-V, optimised";
  EXPECT_EQ(find_departure(reference, debug(source, {.is_spirv = true, .is_optimized = false}, kBudget), false), "");
}

TEST_P(DebuggedProgram, ComputesTheSameWhenValuesAreKept) {
  EXPECT_EQ(find_disagreement(generate_program(GetParam()),
                              {{.name = "dxil_O3"},
                               {.name = "dxil_Od", .is_optimized = false, .has_debug_info = true},
                               {.name = "spirv_Od", .is_spirv = true, .is_optimized = false, .has_debug_info = true}}),
            "");
}

INSTANTIATE_TEST_SUITE_P(Debugger, DebuggedProgram, testing::ValuesIn(compute_seeds()));

// ---- Optimised code

std::string dxil_part(const std::string& container) {
  const auto parts = dxil::read_container({reinterpret_cast<const uint8_t*>(container.data()), container.size()});
  const std::span<const uint8_t> program = parts ? dxil::find_part(*parts, "DXIL")->data : std::span<const uint8_t>();
  return {program.begin(), program.end()};
}

// The capabilities and the functions, without debug instructions, and with ids in the order of their first use.
// Constants keep their names, which give their values.
std::string spirv_code(const std::string& module) {
  std::vector<uint32_t> words(module.size() / sizeof(uint32_t));
  std::memcpy(words.data(), module.data(), module.size());
  std::istringstream lines(spirv::disassemble(words));
  std::map<std::string, std::string> names;
  std::set<std::string> capabilities;
  std::string code;
  size_t next_number = 0;
  bool is_in_code = false;
  for (std::string line; std::getline(lines, line);) {
    is_in_code |= line.find("OpFunction ") != std::string::npos;
    const std::vector<std::string> parts = split(line, ' ');
    if (line.find("= OpConstant ") != std::string::npos && parts[0].find('_') != std::string::npos)
      names[parts[0]] = parts[0];
    if (line.find("OpCapability") != std::string::npos) capabilities.insert(line);
    if (!is_in_code || line.find("NonSemantic") != std::string::npos) continue;
    for (const std::string& word : parts) {
      if (word.starts_with('%') && !names.contains(word)) names[word] = fmt::format("%{}", next_number++);
      code += (word.starts_with('%') ? names[word] : word) + ' ';
    }
    code += '\n';
  }
  return fmt::format("{}\n{}", fmt::join(capabilities, "\n"), code);
}

void expect_same_code(const std::string& source) {
  if (!header_line(source, "SPIRV ONLY")) {
    EXPECT_TRUE(dxil_part(compile(source, {})) == dxil_part(compile(source, {.has_debug_info = true})));
  }
  if (header_line(source, "DXIL ONLY") || source.find("-Tcs_6_9") != std::string::npos) return;
  EXPECT_EQ(spirv_code(compile(source, {.is_spirv = true})),
            spirv_code(compile(source, {.is_spirv = true, .has_debug_info = true})));
}

TEST(DebugInfo, LeavesOptimizedCodeAsItIs) {
  for (const std::string_view folder : {"cases", "debugger/cases"}) {
    for (const std::filesystem::path& path : files_in(folder)) {
      SCOPED_TRACE(path.string());
      expect_same_code(read_file(path));
    }
  }
  const uint32_t first = number_from_environment("SHEEN_FIRST_SEED", 0);
  for (uint32_t seed = first; seed < first + number_from_environment("SHEEN_SEEDS", 32); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    expect_same_code(generate_program(seed));
  }
}

// A debugger compiles a slim debug file again, and must get the program that ran.
TEST(DebugInfo, SlimDebugFileGivesTheSameUnoptimizedCode) {
  const std::string source = read_file(SHEEN_EXECUTION_DIR "/debugger/cases/scalars.hlsl");
  const auto arguments = header_line(source, "ARGS").value_or(std::vector<std::string>());
  const auto program = [&](std::string_view option) {
    return dxil_part(
        compile(fmt::format("// ARGS: {} {}\n{}", option, fmt::join(arguments, " "), source), {.is_optimized = false}));
  };
  EXPECT_TRUE(program("-Zs") == program("-Zi"));
  EXPECT_FALSE(program("-Zs") == program(""));
}

}  // namespace
}  // namespace sheen::execution
