// Runs each file in cases/ in every configuration. A comment `// = values` gives what its line must record, and
// `// ~ values` the same to four digits.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <sstream>
#include <utility>

#include "execution/records.h"

namespace sheen::execution {
namespace {

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

bool is_close(const std::string& expected, const std::string& actual) {
  if (expected == actual || expected == "|" || actual == "|") return expected == actual;
  return std::fabs(std::stod(expected) - std::stod(actual)) <= 1e-4 * std::max(1.0, std::fabs(std::stod(expected)));
}

class CaseTest : public testing::Test {
 public:
  CaseTest(std::filesystem::path path, Configuration configuration)
      : path_(std::move(path)), configuration_(std::move(configuration)) {}

  void TestBody() override {
    const std::string source = read_file(path_);
    Records records = execute(source, configuration_);
    ASSERT_FALSE(records.empty()) << "nothing was recorded";
    std::istringstream lines(source);
    uint32_t number = 0;
    for (std::string line; std::getline(lines, line);) {
      ++number;
      const size_t mark = std::min(line.find("// ="), line.find("// ~"));
      if (mark == std::string::npos) continue;
      check_line(number, line.substr(mark + 4), line[mark + 3] == '=', to_text(records[number]));
      records.erase(number);
    }
    for (const auto& [line, values] : records) fail_at(line, "no comment expects " + to_text(values));
  }

 private:
  void check_line(uint32_t line, const std::string& expected, bool is_exact, const std::string& actual) const {
    const std::vector<std::string> wanted = words_of(expected);
    const std::vector<std::string> got = words_of(actual);
    if (is_exact ? wanted == got : std::equal(wanted.begin(), wanted.end(), got.begin(), got.end(), is_close)) return;
    fail_at(line, "expected" + expected + ", got " + actual);
  }

  void fail_at(uint32_t line, const std::string& message) const {
    ADD_FAILURE_AT(path_.string().c_str(), static_cast<int>(line)) << message;
  }

  std::filesystem::path path_;
  Configuration configuration_;
};

void register_cases(const std::string& program) {
  std::vector<Configuration> configurations = basic_configurations();
  configurations.push_back({.name = "dxil_folded", .folds_constants = true});
  configurations.push_back({.name = "spirv_folded", .is_spirv = true, .folds_constants = true});
  std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator(SHEEN_EXECUTION_DIR "/cases"), {});
  std::sort(paths.begin(), paths.end());
  for (const std::filesystem::path& path : paths) {
    const std::string source = read_file(path);
    for (Configuration configuration : configurations) {
      if (header_line(source, configuration.is_spirv ? "DXIL ONLY" : "SPIRV ONLY")) continue;
      configuration.program = program;
      testing::RegisterTest(path.stem().string().c_str(), std::string(configuration.name).c_str(), nullptr, nullptr,
                            path.string().c_str(), 1,
                            [=]() -> testing::Test* { return new CaseTest(path, configuration); });
    }
  }
}

}  // namespace
}  // namespace sheen::execution

// An argument names another compiler to run the cases with, as a check on their expected values.
int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  sheen::execution::register_cases(argc > 1 ? argv[1] : "");
  return RUN_ALL_TESTS();
}
