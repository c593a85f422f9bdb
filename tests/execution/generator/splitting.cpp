#include "execution/generator/splitting.h"

#include <fmt/format.h>

#include <regex>
#include <sstream>
#include <vector>

namespace sheen::execution {
namespace {

constexpr std::string_view kComputeShader = R"(
[shader("compute")] [numthreads(THREADS, 1, 1)]
void main(uint index : SV_GroupIndex) { begin_thread(index); test(); }
)";

// If its static has no value yet, it leaves a record that the whole program does not.
constexpr std::string_view kGoBetween = R"(
{0} {1}({2});
export {0} far_{1}({2}) {{
  if (seven != 7) write_record(1, 0, 0, 0);
  return {1}({3});
}}
)";

std::string arguments_for(const std::string& parameters) {
  static const std::regex name(R"((\w+)(\[[^,]*)?(,|$))");
  std::vector<std::string> names;
  for (std::sregex_iterator match(parameters.begin(), parameters.end(), name), end; match != end; ++match)
    names.push_back((*match)[1]);
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

std::string split_program(const std::string& source, bool may_share) {
  static const std::regex head(R"((\S.*) (f\d+)\((.*)\) \{)");
  static const std::regex shared_struct(R"(^struct (S\d+|Tile) )");
  std::string comments;
  std::string first;
  std::string second = "#include \"prelude.hlsli\"\nstatic uint seven = Counting[7];\n";
  std::vector<std::string> far_names;
  bool is_in_struct = false;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("//")) comments += line + '\n';
    is_in_struct |= line.starts_with("struct ") && std::regex_search(line, shared_struct);
    if (is_in_struct) second += line + '\n';
    is_in_struct &= !line.ends_with("};");

    for (const std::string& name : far_names) {
      for (size_t at = 0; (at = line.find(name + '(', at)) != std::string::npos; at += name.size() + 4)
        line.insert(at, "far_");
    }
    const bool shares = line.find("[THREADS") != std::string::npos || line.find(" Tile ") != std::string::npos;
    if (std::smatch match; line.ends_with('{') && std::regex_match(line, match, head) && (may_share || !shares)) {
      const std::string result = match[1], name = match[2], parameters = match[3];
      second += fmt::format(kGoBetween, result, name, parameters, arguments_for(parameters));
      far_names.push_back(name);
      // Records bear their line's number, so no line may be added.
      line = fmt::format("{} far_{}({}); export {}", result, name, parameters, line);
    }
    first += (line.starts_with("[outputtopology") ? "[shader(\"mesh\")] " : "") + line + '\n';
  }
  if (first.find("[shader(") == std::string::npos) first += kComputeShader;
  if (source.find("Banks") != std::string::npos) comments += "// OFFLINE: its functions may pass resources.\n";
  return fmt::format("{}#if LIBRARY == 0\n#line 1\n{}#else\n{}#endif\n", comments, first, second);
}

}  // namespace sheen::execution
