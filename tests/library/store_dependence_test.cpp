// One case for each way in which code can depend on the code before it.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "store_fixture.h"

namespace sheen::testing {
namespace {

// Makes each part a header, and compiles every selection of them, in rising and then in falling order. The shader
// returns `value`, and includes the first part once more if there is a `#define AGAIN`.
void expect_any_selection_agrees(const std::vector<std::string>& parts, const std::string& value,
                                 Arguments arguments = {"-Tps_6_6"}) {
  driver::Store store(64 * kMegabyte);
  Files files;
  for (size_t i = 0; i < parts.size(); ++i) files[fmt::format("./{}.h", i)] = parts[i];
  arguments.emplace_back("a.hlsl");
  const size_t selections = size_t{1} << parts.size();
  std::set<std::string> outcomes;
  size_t successes = 0;
  for (size_t round = 0; round < 2 * selections; ++round) {
    const size_t selection = round < selections ? round : 2 * selections - 1 - round;
    if (round == selections) arguments.insert(arguments.begin(), "-O3");  // So that no output is used again.
    std::string& source = files["a.hlsl"] = "";
    for (size_t i = 0; i < parts.size(); ++i)
      source += (selection >> i & 1) != 0 ? fmt::format("#include \"{}.h\"\n", i) : "\n";
    source += "#ifdef AGAIN\n#include \"0.h\"\n#endif\nfloat main(float x : X) : SV_Target { return " + value + "; }\n";
    const Seen cold = compile(files, arguments, nullptr);
    const Seen warm = compile(files, arguments, &store);
    ASSERT_TRUE(warm == cold) << describe(files, arguments) << "warm:\n" << warm.messages << "cold:\n" << cold.messages;
    outcomes.insert(cold.messages + cold.object);
    successes += cold.succeeded ? 1 : 0;
  }
  EXPECT_GT(successes, 0U);
  EXPECT_GT(outcomes.size(), 1U);
}

TEST(Dependence, OnOverloads) {
  expect_any_selection_agrees({"float f(int x) { return 1; }", "float f(float x) { return 2; }",
                               "float g(float x) { return f(x); }", "float f(half x) { return 3; }"},
                              "g(x) + f(x)");
}

TEST(Dependence, OnBodiesAndDefaultsThatComeLater) {
  expect_any_selection_agrees({"float f(float x);", "float f(float x = 2);", "float f(float x) { return x; }",
                               "float g() { return f(); }", "float f(float x) { return -x; }"},
                              "g()");
  std::string overloads;
  for (int i = 1; i <= 20; ++i) overloads += fmt::format("struct S{0} {{}}; float f(S{0} s) {{ return {0}; }}\n", i);
  expect_any_selection_agrees(
      {overloads + "float f(int a) { return a; } float f(float a, float b);", "float g() { return f(1); }",
       "float f(float a, float b = 2) { return b; }", "float h(float x) { return f(x); }"},
      "h(x)");
}

TEST(Dependence, OnStructsThatAreCompletedLater) {
  expect_any_selection_agrees({"struct B { float b; }; struct S;", "struct S { float a, b; };",
                               "struct S : B { float a; };", "float f(S s) { return s.b * sizeof(s); }"},
                              "f((S)float2(x, 1))");
}

TEST(Dependence, OnTheExtentOfAnInnerStruct) {
  expect_any_selection_agrees({"struct I { float a; };", "struct I { double a; float3 b; };",
                               "struct O { I i[2]; int k; };", "static float z[sizeof(O)];"},
                              "sizeof(z)");
}

TEST(Dependence, OnMembersThatAreDefinedOutside) {
  expect_any_selection_agrees({"struct S { static const int k; float m(); };", "const int S::k = 2;",
                               "const int S::k = 3;", "float S::m() { return k; }", "static float a[S::k];"},
                              "((S)0).m()");
}

TEST(Dependence, OnInterfacesThatAreDefinedLater) {
  expect_any_selection_agrees({"interface I;", "interface I { float f(); };", "interface I { float g(); };",
                               "struct S : I { float a; float f() { return a; } };"},
                              "((S)x).f()");
}

TEST(Dependence, OnAliasesThatAskForCapabilities) {
  expect_any_selection_agrees(
      {"struct S { float a; };", "using Queried [[vk::ext_capability(/* ImageQuery */ 50)]] = S;",
       "using Fine [[vk::ext_capability(/* DerivativeControl */ 51)]] = S;", "#include <vk/spirv.h>"},
      "((S)x).a", {"-Tps_6_6", "-spirv"});
}

TEST(Dependence, OnEnumsThatAreDefinedLater) {
  expect_any_selection_agrees({"enum class E;", "enum class E { a, b };", "enum class E { c };",
                               "float f(E e) { switch (e) { case (E)0: return 1; } return 2; }"},
                              "f((E)x)");
}

TEST(Dependence, OnNamespaces) {
  expect_any_selection_agrees({"namespace N { struct S { float a; }; float f(int x) { return 1; } }",
                               "namespace N { float f(float x) { return 2; } float g(S s) { return 3; } }",
                               "using namespace N;", "float f(half x) { return 4; } float g(float x) { return 5; }",
                               "float h(float x) { return f(x) + N::f(x); }", "float h(int x) { return g((N::S)x); }"},
                              "h(x)");
}

TEST(Dependence, OnInstancesAndSpecializations) {
  expect_any_selection_agrees(
      {"template <typename T> float f(T x) { static float n; return ++n; }", "float g() { return f(1); }",
       "template <> float f(int x) { return 7; }", "float h() { return f(2); }", "float g() { return 0; }"},
      "g() + h()");
  expect_any_selection_agrees(
      {"template <typename T> struct C { static const int k = 1; };",
       "template <typename T> struct C<T[2]> { static const int k = 2; };", "typedef C<int[2]> Named;",
       "static const int early = C<int[2]>::k;", "template <> struct C<int[2]> { static const int k = 3; };"},
      "C<int[2]>::k");
}

TEST(Dependence, OnTemplatesThatAreDefinedLater) {
  expect_any_selection_agrees(
      {"template <typename T> struct C { static const int k; float m(); }; template <typename T> T f(T x);",
       "static C<int> c;", "template <typename T> const int C<T>::k = 2;",
       "template <typename T> float C<T>::m() { return k; }", "template <typename T> T f(T y) { return y + 1; }",
       "float g(float x) { return f(x); }"},
      "g(x) + ((C<int>)0).m()");
}

TEST(Dependence, OnWhatAnInstanceSeesAtTheEndOfTheFile) {
  expect_any_selection_agrees(
      {"struct S { float a; }; float g(float x) { return 1; }", "template <typename T> float f(T s) { return g(s); }",
       "float g(S s) { return 2; }", "template <typename T> float unused(T s) { return g(1, 2, 3); }"},
      "f((S)x)");
}

TEST(Dependence, OnTheNamesOfMemberTemplates) {
  expect_any_selection_agrees({"struct A { template <int N> float m(float x) { return N; } };",
                               "template <typename T> float f(T t) { return t.m<2>(3); }", "struct B { float m; };"},
                              "f((B)x)");
}

TEST(Dependence, OnFirstMentions) {
  expect_any_selection_agrees({"static min10float a = 1; static RayDesc r; static float c = r.TMin;",
                               "static min10float b = 2; static RayDesc s; static float d = s.TMax;",
                               "static bool same = std::is_same<int, int>::value;"},
                              "d + std::is_same<int, float>::value");
  expect_any_selection_agrees({"struct P { float a; }; static uint s = vk::DeviceScope;", "[[vk::push_constant]] P p;",
                               "[[vk::push_constant]] P q;"},
                              "q.a + vk::DeviceScope", {"-Tps_6_6", "-spirv"});
}

TEST(Dependence, OnTemplatesAsArguments) {
  expect_any_selection_agrees({R"(template <template <typename, int> class V> struct Tag { float a; };
                                  template <template <typename, int> class V, typename T, int N> float f(V<T, N> v);)",
                               "static float taken[sizeof(f(float2(1, 2)))];", "StructuredBuffer<Tag<vector> > b;"},
                              "b[0].a");
}

TEST(Dependence, OnNothingThatAnEarlierDeclarationLeftOpen) {
  expect_any_selection_agrees(
      {"static int g; int f(int a = g++) { return a; }", "static float z[sizeof(g++)];", "int k() { return f() + g; }"},
      "k()");
  expect_any_selection_agrees(
      {"void f(Texture2D t : register(t0[sizeof(struct Q { int a; })]));", "static Q q;", "struct Q { float b; };"},
      "sizeof(Q)");
}

TEST(Dependence, OnTheOrderOfUniforms) {
  expect_any_selection_agrees(
      {"namespace N { static float a, b; }",
       "cbuffer C { float b : packoffset(c0); min16float2 a : packoffset(c0); float c : packoffset(c0.y); }"},
      "x");
  expect_any_selection_agrees({"float a; Texture2D t;", "cbuffer A { float b; Buffer<float> u; }",
                               "struct S { Buffer<float> v, w; }; S s;", "cbuffer B { float c; } float d;"},
                              "b + c + d + u[0] + s.w[0] + s.v[0]");
}

TEST(Dependence, OnPragmas) {
  expect_any_selection_agrees(
      {"#pragma pack_matrix(row_major)\nstatic float z;", "#pragma dxc diagnostic warning \"-Wconversion\"",
       "#pragma dxc diagnostic warning \"-Wunknown-pragmas\"",
       "#pragma unheard_of\nfloat2x2 m; float f(float2 v) { return v; }"},
      "f(m[0]) + m[0][1]", {"-Tps_6_6", "-Wno-conversion"});
}

TEST(Dependence, OnWhereTextStands) {
  expect_any_selection_agrees({"#define V float2(1, 2)\nfloat NAME(float x = V) { return __LINE__ + __COUNTER__; }",
                               "static int taken = __COUNTER__;", "#undef V\n#define AGAIN\n#define NAME other",
                               "#line 50 \"elsewhere\"\n#define V float2(1, 2)\nstatic float v = V;"},
                              "NAME()", {"-Tps_6_6", "-Zi"});
  expect_any_selection_agrees({"float f(float x); static float2 SOME;", "#define AGAIN\n#define SOME more"}, "SOME.x");
}

TEST(Dependence, OfDebugInfoOnWhatElseWasChecked) {
  expect_any_selection_agrees(
      {"enum Mode { A, B = 3 }; template <typename T> struct Box { T held; Mode mode; static const int k = 2; };",
       "static Box<int> other; float g() { static Box<float> box; return box.held * box.k; }",
       "cbuffer C { float u; }; float f(float x) { Box<float> box = {x, B}; return box.held * box.k; }",
       "static const float k = 2; groupshared float unused;"},
      "f(x)", {"-Tps_6_6", "-Od", "-Zi"});
}

TEST(Dependence, OnGuardsAndBranches) {
  const std::string filler = "\n// " + std::string(2000, '-') + '\n';
  const std::string rest = "\n#pragma region\nstatic float a = 1;\n#else\nstatic float b;\n#endif\n" + filler;
  expect_any_selection_agrees({"#if 1" + rest, "#if 0\n#else" + rest}, "x");
  const std::string guarded = "\n#ifndef G\n#define G\n" + filler + "static float c;\n#endif\n";
  expect_any_selection_agrees(
      {"#undef N\n#define N 1\n#pragma region" + guarded, guarded, "#undef N\n#define N 2\n#define AGAIN"}, "N");
}

TEST(Dependence, OnTheEntryPoint) {
  driver::Store store(64 * kMegabyte);
  const Files files = {{"a.hlsl", "[numthreads(1, 1, 1)] void a() {}\n[WaveSize(32)] void b() {}\nvoid c() {}\n"}};
  for (const char* entry : {"-Ec", "-Ea", "-Eb"}) {
    for (const char* profile : {"-Tcs_6_6", "-Tps_6_6"})
      EXPECT_TRUE(compile(files, {"a.hlsl", entry, profile}, &store) ==
                  compile(files, {"a.hlsl", entry, profile}, nullptr));
  }
}

}  // namespace
}  // namespace sheen::testing
