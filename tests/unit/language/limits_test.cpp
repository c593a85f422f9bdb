// Each limit of the front end that a short input can reach: input well below it passes, and input past it gets a
// located error.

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
  const char* message;
  std::string (*make)(uint32_t size);
  uint32_t allowed;
  uint32_t excessive;
};

constexpr uint32_t kDeep = limits::kNesting - 8;

constexpr const char* kNesting = "error: nesting exceeds the limit of 256 levels";
constexpr const char* kChain = "a chain of operators or 'else if' exceeds the limit of 16384 terms";
constexpr const char* kDepth = "expression depth exceeds the limit of 1024";
constexpr const char* kTypeNesting = "type nesting exceeds the limit of 256 levels";
constexpr const char* kTemplateDepth = "template instantiation exceeds the limit of 128 levels";

// Macros that double a token at each call. Everything else stands on line 1, as the test expects of a message.
constexpr const char* kDoubling =
    "#define JOIN(x) x##x\n#define TWICE(x) JOIN(x)\n#define TEXT(x) #x\n#define QUOTE(x) TEXT(x x)\n#line 1\n";

constexpr Case kCases[] = {
    {"Conditions", "the expression is nested deeper than the limit of 1024",
     [](uint32_t n) { return "#if " + repeat("!", n) + "0\n#endif"; }, 200, 10'000},
    {"MacroParameters", "the macro has more parameters than the limit of 1024",
     [](uint32_t n) { return "#define F(p" + repeat(", p{0}", n) + ")"; }, 1000, 2000},
    {"MacroCalls", "macro calls are nested deeper than the limit of 256",
     [](uint32_t n) { return "#define F(x) x\n#line 1\n" + repeat("F(", n) + repeat(")", n); }, 200, 300},
    {"MacroText", "macro expansion exceeds the limit of 2 GB of macro text",
     [](uint32_t n) { return "#define M ;" + std::string(1 << 20, ' ') + ";\n#line 1\n" + repeat("M ", n); }, 1000,
     2100},
    {"PastedTokens", "'##' makes a token longer than the limit of 1048576 bytes",
     [](uint32_t n) { return kDoubling + ("int " + repeat("TWICE(", n)) + "a" + repeat(")", n) + ";"; }, 16, 21},
    {"QuotedTokens", "'#' makes a string longer than the limit of 1048576 bytes",
     [](uint32_t n) { return kDoubling + ("string s = QUOTE(" + repeat("TWICE(", n)) + "a" + repeat(")", n) + ");"; },
     16, 19},
    {"Registers", "the declaration has more registers than the limit of 256",
     [](uint32_t n) { return "Texture2D t" + repeat(" : register(t0)", n) + ";"; }, 200, 300},
    {"Initializers", "initializer exceeds the limit of 1048576 components",
     [](uint32_t n) { return fmt::format("static int a[{}]; static int b[] = {{a}};", n); }, 1'000'000, 2'000'000},
    {"Parentheses", kNesting,
     [](uint32_t n) { return in_function("x = " + repeat("(", n) + "x" + repeat(")", n) + ";"); }, kDeep, 200'000},
    {"Blocks", kNesting, [](uint32_t n) { return in_function(repeat("{{", n) + repeat("}}", n)); }, kDeep, 10'000},
    {"Prefixes", kNesting, [](uint32_t n) { return in_function("x = " + repeat("~", n) + "x;"); }, kDeep, 10'000},
    {"Assignments", kNesting, [](uint32_t n) { return in_function(repeat("x = ", n) + "1;"); }, kDeep, 10'000},
    {"Namespaces", kNesting, [](uint32_t n) { return repeat("namespace n {{", n) + repeat("}}", n); }, kDeep, 10'000},
    {"Qualifiers", kNesting, [](uint32_t n) { return "template <class T> void f() { T" + repeat("::a", n) + "(); }"; },
     kDeep, 10'000},
    {"Sums", kChain, [](uint32_t n) { return in_function("x = x" + repeat(" + x", n) + ";"); }, 10'000, 20'000},
    {"ElseIf", kChain, [](uint32_t n) { return in_function(repeat("if (x == {0}) x = 0; else ", n) + ";"); }, 10'000,
     20'000},
    {"Choices", kDepth, [](uint32_t n) { return in_function("x = " + repeat("x == {0} ? x : ", n) + "x;"); }, 1000,
     10'000},
    {"Swizzles", kDepth, [](uint32_t n) { return in_function("x = x" + repeat(".x", n) + ";"); }, 1000, 10'000},
    {"Structs", kTypeNesting,
     [](uint32_t n) { return "struct S0 { int a; };" + repeat("struct S{0} {{ S{1} a; }};", n); }, kDeep, 1000},
    {"Dimensions", kTypeNesting, [](uint32_t n) { return "typedef int A0;" + repeat("typedef A{1} A{0}[1];", n); },
     kDeep, 300},
    {"ArrayLength", "array exceeds the limit of 16777216 elements",
     [](uint32_t n) { return fmt::format("static int a[{}];", n); }, 1'000'000, 2'000'000'000},
    {"Components", "type exceeds the limit of 67108864 components",
     [](uint32_t n) {
       return "struct S0 { int a; };" + repeat("struct S{0} {{ S{1} a, b; }};", n) + fmt::format("static S{} s;", n);
     },
     16, 40},
    {"ClassTemplates", kTemplateDepth,
     [](uint32_t n) {
       return fmt::format(
           "template <int N> struct A {{ static const int v = A<N - 1>::v; }};"
           "template <> struct A<0> {{ static const int v = 0; }}; static const int v = A<{}>::v;",
           n);
     },
     100, 1000},
    {"FunctionTemplates", kTemplateDepth,
     [](uint32_t n) {
       return fmt::format(
           "template <int N> void g() {{ g<N - 1>(); }} template <> void g<0>() {{}} void f() {{ g<{}>(); }}", n);
     },
     100, 1000},
    {"DefaultArguments", "default argument exceeds the limit of 16384 terms",
     [](uint32_t n) { return "int f0();" + repeat("int f{0}(int a = f{1}() + f{1}());", n); }, 8, 40},
    {"DefaultTemplateArguments", "template instantiation exceeds the limit of 100000 instances",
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
  EXPECT_NE(messages.find(GetParam().message), std::string::npos) << messages;
}

INSTANTIATE_TEST_SUITE_P(All, FrontEndLimit, ::testing::ValuesIn(kCases),
                         [](const auto& tested) { return tested.param.name; });

}  // namespace
}  // namespace sheen::parse
