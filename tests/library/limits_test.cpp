// Input past each limit of docs/limits.md, compiled on a thread with a small stack.

#include <gtest/gtest.h>
#include <pthread.h>

#include <regex>
#include <string>

#include "sheen/sheen.h"

namespace {

#ifdef NDEBUG
constexpr bool kIsOptimized = true;
#else
constexpr bool kIsOptimized = false;
#endif
// Unoptimised frames are several times larger than those that users run.
constexpr size_t kStackBytes = size_t{kIsOptimized ? 1 : 32} << 20;

struct Compile {
  std::string source;
  bool is_spirv = false;
  bool succeeded = false;
  std::string messages;
};

int read_source(void* compile, const char* /*path*/, sheen_bytes* contents) {
  const std::string& source = static_cast<Compile*>(compile)->source;
  *contents = {source.data(), source.size()};
  return 1;
}

void* run(void* state) {
  Compile& compile = *static_cast<Compile*>(state);
  const char* arguments[] = {"a.hlsl", "-T", "ps_6_0", "-fno-caret-diagnostics", "-spirv"};
  sheen_result* result = sheen_compile(arguments, compile.is_spirv ? 5 : 4, read_source, state);
  compile.succeeded = sheen_succeeded(result) != 0;
  compile.messages = sheen_messages(result);
  sheen_free(result);
  return nullptr;
}

Compile on_small_stack(Compile compile) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_t thread{};
  EXPECT_EQ(pthread_create(&thread, &attributes, run, &compile), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return compile;
}

void expect_error(const std::string& source, const std::string& words) {
  const Compile compile = on_small_stack({source});
  EXPECT_FALSE(compile.succeeded);
  EXPECT_TRUE(std::regex_search(compile.messages, std::regex("a\\.hlsl:\\d+:\\d+: error: [^\n]*" + words)))
      << compile.messages.substr(0, 1000);
}

// Reaching such a limit takes a second as users run the compiler, and a minute under a sanitizer.
void expect_error_in_the_millions(const std::string& source, const std::string& words) {
  if (!kIsOptimized) GTEST_SKIP() << "too slow in a debug build";
  expect_error(source, words);
}

void expect_success(const std::string& source) {
  for (const bool is_spirv : {false, true}) {
    const Compile compile = on_small_stack({source, is_spirv});
    EXPECT_TRUE(compile.succeeded) << compile.messages.substr(0, 1000);
  }
}

// In `pattern`, `@` stands for the count from one and `~` for the number before it.
std::string repeat(std::string_view pattern, int count) {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    for (const char c : pattern) {
      if (c == '@' || c == '~') {
        text += std::to_string(c == '@' ? i : i - 1);
      } else {
        text += c;
      }
    }
  }
  return text;
}

std::string shader(const std::string& body) {
  return "float main(float x : X) : SV_Target {\n" + body + "\nreturn x; }";
}

std::string parentheses(int depth) { return repeat("(", depth) + "1" + repeat(")", depth); }

TEST(Limits, Parentheses) {
  expect_success(shader("x = " + parentheses(200) + ";"));
  expect_error(shader("x = " + parentheses(200'000) + ";"), "limit");
  expect_error("#if " + parentheses(200'000) + "\n#endif", "limit");
}

TEST(Limits, Blocks) {
  expect_success(shader(repeat("if (x > @) { x = sin(x);", 100) + repeat("}", 100)));
  expect_error(shader(repeat("{", 200'000)), "limit");
}

TEST(Limits, ElseIfChain) {
  expect_success(shader(repeat("if (x == @) x = ~; else\n", 500) + ";"));
  expect_error(shader(repeat("if (x == @) x = ~; else\n", 100'000) + ";"), "limit");
}

TEST(Limits, Sum) {
  expect_success(shader("x = x" + repeat(" + sin(x + @)", 2000) + ";"));
  expect_error(shader("x = x" + repeat("+x", 500'000) + ";"), "limit");
}

TEST(Limits, Macros) {
  expect_error_in_the_millions("#define M0 x\n" + repeat("#define M@ M~ M~\n", 40) + "M40",
                               "macro expansion exceeds the limit of 20000000 tokens");
  expect_error("#define F(x) x\n" + repeat("F(", 2000) + repeat(")", 2000), "limit");
  expect_error("#define J(x) x##x\n#define D(x) J(x)\n" + repeat("D(", 40) + "a" + repeat(")", 40), "limit");
  expect_success("#define M0 1\n" + repeat("#define M@ M~\n", 20'000) + shader("x = M20000;"));
}

TEST(Limits, Inlining) {
  expect_error_in_the_millions("float f0(float x) { return sin(x); }\n" +
                                   repeat("float f@(float x) { return f~(f~(x)); }\n", 40) + shader("x = f40(x);"),
                               "grows the shader past the limit");
  expect_error("float f0(float x) { return sin(x); }\n" + repeat("float f@(float x) { return f~(x) + 1; }\n", 1100) +
                   shader("x = f1100(x);"),
               "calls nest more than 1024 deep");
  expect_success("float f0(float x) { return sin(x); }\n" + repeat("float f@(float x) { return f~(x) + 1; }\n", 500) +
                 shader("x = f500(x);"));
}

TEST(Limits, Scalarising) {
  expect_error_in_the_millions("float4x4 m;\nfloat4x4 f0(float4x4 x) { return mul(x, m); }\n" +
                                   repeat("float4x4 f@(float4x4 x) { return f~(f~(x)); }\n", 18) +
                                   shader("x = f18(m)[0][0];"),
                               "this function grows past the limit");
}

TEST(Limits, Unrolling) {
  expect_error_in_the_millions(shader(repeat("[unroll] for (int i@ = 0; i@ < 1000; ++i@)\n", 3) + "x = sin(x);"),
                               "unrolling this loop grows the shader past the limit");
}

TEST(Limits, Splitting) {
  expect_error("struct S0 { float a, b; };\n" + repeat("struct S@ { S~ a, b; };\n", 20) +
                   shader("S20 s; s" + repeat(".a", 21) + " = x; S20 t = s; t" + repeat(".b", 21) + " = x; x = t" +
                          repeat(".a", 21) + " + s" + repeat(".b", 21) + ";"),
               "'S20' has more than 1048576 members");
}

TEST(Limits, ChainOfConstants) {
  expect_success("static const uint k0 = 1;\n" + repeat("static const uint k@ = k~ + 1;\n", 10'000) +
                 shader("float a[k10000 - 9999] = {x, 1}; x = a[x];"));
}

TEST(Limits, ChainOfCopies) {
  expect_success("struct S { float a[3]; };\n" +
                 shader("S s0 = (S)x;" + repeat("S s@ = s~; s@.a[x] += 1;", 2000) + "x = s2000.a[0];"));
}

TEST(Limits, Array) { expect_error(shader("float a[2000000000]; x = a[x];"), "limit"); }

TEST(Limits, Template) {
  expect_error("template <int N> struct S { S<N + 1> inner; };\nstatic S<0> s;\n" + shader(""), "limit");
  expect_error("template <int N> float f() { return f<N + 1>(); }\n" + shader("x = f<0>();"), "limit");
}

TEST(Limits, Includes) {
  const std::string include = "#include \"a.hlsl\"\n";
  expect_error(include, "#include is nested deeper than the limit of 200");
  expect_error_in_the_millions(include + std::string(12 << 20, ' '), "the included text exceeds the limit of 2 GB");
  expect_error_in_the_millions("#pragma once\n" + repeat(include, 1'000'001),
                               "there are more #include directives than the limit of 1000000");
}

TEST(Limits, Tokens) {
  expect_error_in_the_millions(std::string(21 << 20, ';'),
                               "the preprocessed source exceeds the limit of 20000000 tokens");
}

TEST(Limits, FilesThatAreNoShaders) {
  expect_error(std::string("\177ELF\2\1\1\0\0\3", 10),
               "the file holds a zero byte; it is binary, or UTF-16 without a byte-order mark");
  expect_error("", "entry point");
}

}  // namespace
