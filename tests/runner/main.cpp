// sheen_file_tests [--refresh] [--spirv-val PROGRAM] [--digests FILE] [FILE or FOLDER]...

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "driver/files.h"
#include "file_test.h"

namespace {

namespace fs = std::filesystem;

const char* current_test = "";

extern "C" void name_the_crashed_test(int signal) {
  static_cast<void>(std::fprintf(stderr, "CRASH %s\n", current_test));
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

std::vector<fs::path> find_tests(const std::vector<fs::path>& roots) {
  std::vector<fs::path> tests;
  for (const fs::path& root : roots) {
    if (!fs::is_directory(root)) {
      tests.push_back(root);
      continue;
    }
    for (const fs::path& path : fs::recursive_directory_iterator(root)) {
      if (path.extension() == ".hlsl" || path.extension() == ".ir") tests.push_back(path);
    }
  }
  std::sort(tests.begin(), tests.end());
  return tests;
}

std::string first_difference(const std::string& expected, const std::string& actual) {
  const auto differs = std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end()).first;
  const size_t start = expected.rfind('\n', static_cast<size_t>(differs - expected.begin()) - 1) + 1;
  const auto line_of = [&](const std::string& text) { return text.substr(start, text.find('\n', start) - start); };
  return "line " + std::to_string(1 + std::count(expected.begin(), differs, '\n')) +
         "\n  expected: " + line_of(expected) + "\n  actual:   " + line_of(actual);
}

// Describes the failure, or gives nothing.
std::string run_test(const fs::path& path, bool refreshes, sheen::testing::Observers& observers) {
  const sheen::driver::FileContents file = sheen::driver::read_file(path.string());
  if (!file.problem.empty()) return file.problem;
  try {
    const std::string actual = sheen::testing::refreshed_test(path, file.bytes, observers);
    if (actual == file.bytes) return {};
    if (!refreshes) return first_difference(file.bytes, actual);
    std::printf("refreshed %s\n", path.string().c_str());
    return sheen::driver::write_files({{{path.string(), actual}}}).value_or("");
  } catch (const std::exception& error) {
    return error.what();
  }
}

// Removes an option and its value from the arguments, and gives the value.
std::optional<std::string> take_option(std::vector<fs::path>& arguments, const char* name) {
  const auto option = std::find(arguments.begin(), arguments.end(), name);
  if (arguments.end() - option < 2) return std::nullopt;
  std::string value = option[1].string();
  arguments.erase(option, option + 2);
  return value;
}

}  // namespace

int main(int count, char** arguments) {
  std::vector<fs::path> roots(arguments + 1, arguments + count);
  const bool refreshes = std::erase(roots, "--refresh") != 0;
  sheen::testing::Observers observers;
  if (const auto program = take_option(roots, "--spirv-val")) observers.validator.emplace(*program);
  const std::optional<std::string> digest_file = take_option(roots, "--digests");
  if (roots.empty()) roots.emplace_back(SHEEN_FILE_TESTS);
  static_cast<void>(std::setvbuf(stdout, nullptr, _IONBF, 0));
  for (const int signal : {SIGSEGV, SIGABRT, SIGILL, SIGFPE}) {
    static_cast<void>(std::signal(signal, name_the_crashed_test));
  }

  const std::vector<fs::path> tests = find_tests(roots);
  size_t failures = 0;
  for (const fs::path& path : tests) {
    const std::string name = path.string();
    current_test = name.c_str();
    const std::string failure = run_test(path, refreshes, observers);
    current_test = "";
    if (failure.empty()) continue;
    ++failures;
    std::printf("FAIL %s: %s\n", name.c_str(), failure.c_str());
  }
  std::printf("%zu of %zu file tests passed\n", tests.size() - failures, tests.size());
  if (digest_file) {
    if (const auto problem = sheen::driver::write_files({{{*digest_file, observers.digests}}})) {
      std::printf("FAIL %s\n", problem->c_str());
      ++failures;
    }
  }
  if (observers.validator) {
    std::printf("spirv-val accepted %zu modules\n", observers.validator->valid_modules());
  } else {
    std::printf("SPIR-V was not validated; --spirv-val PROGRAM does that\n");
  }
  return failures == 0 && !tests.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}
