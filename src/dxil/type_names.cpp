#include "dxil/type_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace sheen::dxil {
namespace {

constexpr std::pair<std::string_view, std::string_view> kScalarSpellings[] = {
    {"bool", "bool"},
    {"int", "int"},
    {"uint", "unsigned int"},
    {"half", "half"},
    {"float", "float"},
    {"double", "double"},
    {"int16_t", "short"},
    {"uint16_t", "unsigned short"},
    {"float16_t", "half"},
    {"int64_t", "long long"},
    {"uint64_t", "unsigned long long"},
    {"min16int", "min16int"},
    {"min16uint", "min16uint"},
    {"min16float", "min16float"},
};

bool is_dimension(char c) { return c >= '1' && c <= '4'; }

std::string spell_word(std::string_view word) {
  for (const auto& [hlsl, cpp] : kScalarSpellings) {
    if (!word.starts_with(hlsl)) continue;
    const std::string_view shape = word.substr(hlsl.size());
    if (shape.empty()) return std::string(cpp);
    if (!is_dimension(shape[0])) continue;
    if (shape.size() == 1) return fmt::format("vector<{}, {}>", cpp, shape);
    if (shape.size() == 3 && shape[1] == 'x' && is_dimension(shape[2])) {
      return fmt::format("matrix<{}, {}, {}>", cpp, shape[0], shape[2]);
    }
  }
  return std::string(word);
}

}  // namespace

std::string cpp_type_name(std::string_view hlsl_name) {
  if (hlsl_name.empty() || hlsl_name.ends_with("(anonymous)")) return "anon";
  std::string name;
  while (!hlsl_name.empty()) {
    const std::string_view word = hlsl_name.substr(0, std::max<size_t>(hlsl_name.find_first_of("<>, ["), 1));
    const bool is_mark = word.find_first_of("<>, [") == 0;
    if (word == ">" && name.ends_with('>')) name += ' ';
    name += is_mark || name.empty() ? std::string(word) : spell_word(word);
    hlsl_name.remove_prefix(word.size());
  }
  return name;
}

}  // namespace sheen::dxil
