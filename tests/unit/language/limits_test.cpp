// Each limit of the parser and of sema: input well below it passes, and input past it gets a located error.

#include "base/limits.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "driver/readers.h"
#include "driver/result.h"
#include "unit/scratch_folder.h"

namespace sheen::parse {
namespace {

std::string messages_for(const std::string& source) {
  const testing::ScratchFolder folder;
  driver::DiskReader reader;
  const std::vector<std::string> arguments = {"-T", "lib_6_6", "-fsyntax-only", "-fno-caret-diagnostics",
                                              folder.write("input.hlsl", source)};
  return driver::compile(driver::parse_arguments(arguments), reader).messages;
}

// `pattern` once for each number from 1 to `count`. In it, {0} is that number and {1} the one before.
std::string repeat(std::string_view pattern, uint32_t count) {
  std::string text;
  for (uint32_t i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

std::string in_function(const std::string& body) { return "void f(int x) {" + body + "}"; }

struct Case {
  const char* name;
  std::string (*make)(uint32_t size);
  uint32_t allowed;
  uint32_t excessive;
};

constexpr uint32_t kDeep = limits::kNesting - 8;

constexpr Case kCases[] = {
    {"Parentheses", [](uint32_t n) { return in_function("x = " + repeat("(", n) + "x" + repeat(")", n) + ";"); }, kDeep,
     200'000},
    {"Blocks", [](uint32_t n) { return in_function(repeat("{{", n) + repeat("}}", n)); }, kDeep, 10'000},
    {"Prefixes", [](uint32_t n) { return in_function("x = " + repeat("~", n) + "x;"); }, kDeep, 10'000},
    {"Assignments", [](uint32_t n) { return in_function(repeat("x = ", n) + "1;"); }, kDeep, 10'000},
    {"Namespaces", [](uint32_t n) { return repeat("namespace n {{", n) + repeat("}}", n); }, kDeep, 10'000},
    {"Qualifiers", [](uint32_t n) { return "template <class T> void f() { T" + repeat("::a", n) + "(); }"; }, kDeep,
     10'000},
    {"Sums", [](uint32_t n) { return in_function("x = x" + repeat(" + x", n) + ";"); }, 10'000, 20'000},
    {"ElseIf", [](uint32_t n) { return in_function(repeat("if (x == {0}) x = 0; else ", n) + ";"); }, 10'000, 20'000},
    {"Choices", [](uint32_t n) { return in_function("x = " + repeat("x == {0} ? x : ", n) + "x;"); }, 1000, 10'000},
    {"Swizzles", [](uint32_t n) { return in_function("x = x" + repeat(".x", n) + ";"); }, 1000, 10'000},
    {"Structs", [](uint32_t n) { return "struct S0 { int a; };" + repeat("struct S{0} {{ S{1} a; }};", n); }, kDeep,
     1000},
    {"Dimensions", [](uint32_t n) { return "typedef int A0;" + repeat("typedef A{1} A{0}[1];", n); }, kDeep, 300},
    {"ArrayLength", [](uint32_t n) { return fmt::format("static int a[{}];", n); }, 1'000'000, 2'000'000'000},
    {"Components",
     [](uint32_t n) {
       return "struct S0 { int a; };" + repeat("struct S{0} {{ S{1} a, b; }};", n) + fmt::format("static S{} s;", n);
     },
     16, 40},
    {"ClassTemplates",
     [](uint32_t n) {
       return fmt::format(
           "template <int N> struct A {{ static const int v = A<N - 1>::v; }};"
           "template <> struct A<0> {{ static const int v = 0; }}; static const int v = A<{}>::v;",
           n);
     },
     100, 1000},
    {"FunctionTemplates",
     [](uint32_t n) {
       return fmt::format(
           "template <int N> void g() {{ g<N - 1>(); }} template <> void g<0>() {{}} void f() {{ g<{}>(); }}", n);
     },
     100, 1000},
    {"DefaultArguments", [](uint32_t n) { return "int f0();" + repeat("int f{0}(int a = f{1}() + f{1}());", n); }, 8,
     40},
    {"DefaultTemplateArguments",
     [](uint32_t n) {
       return "template <int N> struct A0 {};" +
              repeat("template <int N, class T = A{1}<N>, class U = A{1}<N> > struct A{0} {{}};", n) +
              fmt::format("typedef A{}<0> A;", n);
     },
     8, 40},
};

class FrontEndLimit : public ::testing::TestWithParam<Case> {};

TEST_P(FrontEndLimit, AllowsRealUse) { EXPECT_EQ(messages_for(GetParam().make(GetParam().allowed)), ""); }

TEST_P(FrontEndLimit, IsReportedWithALocation) {
  const std::string messages = messages_for(GetParam().make(GetParam().excessive));
  EXPECT_NE(messages.find("input.hlsl:1:"), std::string::npos) << messages;
  EXPECT_NE(messages.find("exceeds the limit"), std::string::npos) << messages;
}

INSTANTIATE_TEST_SUITE_P(All, FrontEndLimit, ::testing::ValuesIn(kCases),
                         [](const auto& tested) { return tested.param.name; });

}  // namespace
}  // namespace sheen::parse
