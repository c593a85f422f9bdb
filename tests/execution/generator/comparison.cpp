#include "execution/generator/comparison.h"

#include <fmt/core.h>

#include <stdexcept>

#include "execution/records.h"

namespace sheen::execution {
namespace {

std::string first_difference(const Records& expected, Records actual) {
  for (const auto& [line, values] : expected) {
    if (actual[line] != values)
      return fmt::format("line {} gives {}, not {}", line, to_text(actual[line]), to_text(values));
  }
  return "it records on more lines";
}

}  // namespace

std::string find_disagreement(const std::string& source, const std::vector<Configuration>& configurations) {
  std::string report;
  Records expected;
  for (const Configuration& configuration : configurations) {
    try {
      const Records records = execute(source, configuration);
      if (records.empty()) throw std::runtime_error("nothing was recorded");
      if (expected.empty()) expected = records;
      if (records != expected) throw std::runtime_error(first_difference(expected, records));
    } catch (const std::runtime_error& error) {
      report += fmt::format("{}: {}\n", configuration.name, error.what());
    }
  }
  return report;
}

}  // namespace sheen::execution
