// A long list of overloads is searched through a tree, and must give what trying each one gives.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <sstream>

#include "driver/readers.h"
#include "driver/result.h"

namespace sheen::sema {
namespace {

constexpr std::string_view kDeclarations = R"(
  struct A { float v; }; struct B : A { float w; }; struct C { float v; }; struct Probe { bool b[9]; };
  typedef struct { float v; } Unnamed;
  enum E { e }; enum class Scoped { s };
  typedef float One[1]; typedef float Two[2]; typedef C Cs[2];
  ConstantBuffer<B> view; Texture2D<float> texture;
  static int i; static uint u; static float x; static float1 x1; static float3 x3; static half h; static E ev;
  static A a; static B b; static C c; static Unnamed unnamed; static One one; static Two two; static Cs cs;
)";
constexpr std::string_view kTemplates = R"(
  template <int N, typename T> struct W { T v; }; struct D : W<1, float> {};
  static W<1, float> w1; static W<2, int> w2; static D d;
)";

struct Choices {
  std::vector<std::string_view> types = {"int", "uint", "float", "float1",          "float3", "double",
                                         "A",   "B",    "C",     "Unnamed",         "E",      "Scoped",
                                         "One", "Two",  "Cs",    "Texture2D<float>"};
  std::vector<std::string_view> values = {
      "1",       "1.0", "i",         "u",  "x",    "x1",      "x3",
      "h",       "e",   "Scoped::s", "ev", "a",    "b",       "c",
      "unnamed", "one", "two",       "cs", "view", "texture", "ResourceDescriptorHeap[0]"};
};

// Each overload has a result of its own, which the message about a call then names.
std::string random_overloads(std::mt19937& random, const Choices& choices) {
  constexpr std::string_view kDirections[] = {"", "", "", "out ", "inout "};
  std::set<std::string> seen;
  std::string text;
  for (int number = 0; number < 14; ++number) {
    std::string list = fmt::format("{}{} p", kDirections[random() % 5], choices.types[random() % choices.types.size()]);
    const uint32_t second = random() % 4;
    if (second != 0) list += fmt::format(", {} q", choices.types[random() % 4]);
    if (!seen.insert(list).second) continue;
    const bool is_generic = list.find("T ") != std::string::npos || list.find("T>") != std::string::npos;
    text += fmt::format("struct R{0} {{ int r; }}; {1} R{0} f({2}{3});\n", number,
                        is_generic ? "template <typename T>" : "", list, second == 3 ? " = 1" : "");
  }
  return text;
}

std::string errors_of(const std::string& source, const char* version) {
  driver::CallbackReader reader([&](const std::string& /*path*/) { return source; });
  const std::vector<std::string> arguments{"a.hlsl", "-Tlib_6_6",     "-HV",
                                           version,  "-fsyntax-only", "-fno-caret-diagnostics"};
  std::istringstream lines(driver::compile(driver::parse_arguments(arguments), reader).messages);
  std::string errors;
  for (std::string line; std::getline(lines, line);) {
    if (line.find("error: ") != std::string::npos) errors += line + '\n';
  }
  return errors;
}

TEST(OverloadTree, ChoosesAsAShortListDoes) {
  std::string padding;
  for (int i = 1; i <= 20; ++i) padding += fmt::format("void f(int, int, int[{}]); ", i);
  for (uint32_t seed = 0; seed < 80; ++seed) {
    std::mt19937 random(seed);
    const bool has_templates = seed % 2 == 0;
    std::string source(kDeclarations);
    Choices choices;
    if (has_templates) {
      source += kTemplates;
      choices.types.insert(choices.types.end(), {"T", "W<1, T>", "W<2, T>", "W<1, float>"});
      choices.values.insert(choices.values.end(), {"w1", "w2", "d"});
    }
    std::string rest = '\n' + random_overloads(random, choices) + "void calls() {\n";
    for (const std::string_view first : choices.values) {
      rest +=
          fmt::format("{{ Probe p = f({0}); }}\n{{ Probe p = f({0}, {1}); }}\n", first, choices.values[random() % 9]);
    }
    rest += '}';
    const char* version = has_templates ? "2021" : "2018";
    const std::string expected = errors_of(source + rest, version);
    ASSERT_NE(expected.find("with a value of type 'R"), std::string::npos) << expected;
    ASSERT_EQ(errors_of(source + padding + rest, version), expected) << rest;
  }
}

}  // namespace
}  // namespace sheen::sema
