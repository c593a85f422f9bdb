// Functions of a generated program whose arithmetic rounds, and whose values `precise` alone fixes.

#include <fmt/format.h>

#include "execution/generator/generator.h"

namespace sheen::execution {
namespace {

// Two steps that algebra would merge or cancel. `a` lies between 1 and 2, `b` is far smaller, and `t` is the first
// step.
struct Formula {
  std::string_view first;
  std::string_view second;
};

constexpr Formula kFormulas[] = {
    {"a + b", "b - (t - a)"},
    {"a + b", "t - a"},
    {"a - b", "a - t"},
    {"a + 4096.0f", "t - 4096.0f"},
    {"a * b + a", "t - a"},

    {"a * 0.1f", "t * 3.0f"},
    {"a + 1000.0f", "(t + 0.001f) - 1000.0f"},
    {"(a + b) - a", "t * 1024.0f"},
    {"a * a", "t - (a + b) * a"},
    {"a * 3.0f + a * 5.0f * b", "t"},
    {"(a + b) + b", "(t - b) - a"},
    {"a * 4097.0f", "t - (t - a)"},
};

enum Targets : uint8_t { kDxil = 1, kSpirv = 2 };

// What a way needs declared, and its statements. T is the type, and {0} the step.
struct Way {
  std::string_view declarations;
  std::string_view statements;
  uint8_t lost_in = 0;  // The targets on which DXC loses `precise` here.
};

// `precise` must spread backwards along each of these, which define `t`.
constexpr Way kRoutes[] = {
    {"", "T t = {0};"},
    {"", "T t = a; if (x % 3u != 0u) t = {0};"},
    {"", "T kept[2] = {{a, a}}; kept[x & 1u] = {0}; T t = kept[thread & 1u];", kSpirv},
    {"", "T t = a; for (uint turn = 0; turn < Counting[2]; ++turn) {{ a = t; t = {0}; }}"},
    {"T first_step(T a, T b) {{ return {0}; }}", "T t = first_step(a, b);", kSpirv},
    {"void first_step(T a, T b, out T t) {{ t = {0}; }}", "T t; first_step(a, b, t);", kSpirv},
    {"struct Step {{ uint tag; T value; }};",
     "Step one; one.tag = x; one.value = {0}; Step two = one; T t = two.value;", kSpirv},
    {"static T kept;", "kept = {0}; T t = kept;"},
};

// The places where `precise` can stand. Each defines `r`.
constexpr Way kSinks[] = {
    {"", "precise T r = {0};"},
    {"", "precise T r; r = {0};"},
    {"", "precise T both[2] = {{a, a}}; both[x & 1u] = {0}; T r = both[thread & 1u];"},
    {"struct Sum {{ uint tag; precise T value; }};", "Sum sum; sum.value = {0}; T r = sum.value;"},
    {"struct Sum {{ uint tag; precise T value; }};", "Sum sum = {{x, {0}}}; T r = sum.value;", kSpirv},
    {"struct Sum {{ precise T value; }}; struct Sums {{ Sum each[2]; }};",
     "Sums sums = (Sums)0; sums.each[x & 1u].value = {0}; T r = sums.each[thread & 1u].value;"},
    {"struct Sum {{ precise T value; void set(T t, T a, T b) {{ value = {0}; }} }};",
     "Sum sum; sum.set(t, a, b); T r = sum.value;"},
    {"struct Sum {{ T value; }};", "precise Sum sum; sum.value = {0}; T r = sum.value;"},
    {"static precise T result;", "result = {0}; T r = result;", kDxil},
    {"precise T second_step(T t, T a, T b) {{ return {0}; }}", "T r = second_step(t, a, b);", kDxil},
    {"void second_step(T t, T a, T b, out precise T r) {{ r = {0}; }}", "T r; second_step(t, a, b, r);", kDxil},
    {"void second_step(inout precise T t, T a, T b) {{ t = {0}; }}", "second_step(t, a, b); T r = t;", kDxil},
    {"void second_step(T t, T a, T b, out T r) {{ r = {0}; }}", "precise T r; second_step(t, a, b, r);", kSpirv},
    {"T keep(precise T value) {{ return value; }}", "T r = keep({0});", kDxil},
};

constexpr std::string_view kStepsForWitness = R"(#ifdef IS_WITNESS
T exact_first(T a, T b) {{ precise T r = {0}; return r; }}
T exact_second(T t, T a, T b) {{ precise T r = {1}; return r; }}
#define precise
#define FIRST exact_first(a, b)
#define SECOND exact_second(t, a, b)
#else
#define FIRST {0}
#define SECOND {1}
#endif)";

}  // namespace

void Generator::define_precise_routine() {
  const bool is_double = features_.wide_types && one_in(2);
  // DXC's SPIR-V is invalid for some precise vectors, and for the last formula.
  const DataType type{is_double ? Base::Double : Base::Float, is_double || features_.spirv_witness ? 1 : 1 + below(2)};
  const Formula& written = kFormulas[below(std::size(kFormulas) - (features_.spirv_witness ? 1 : 0))];
  const Way& route = any_of(kRoutes);
  const Way& sink = any_of(kSinks);
  line(fmt::format("\ntypedef {} T;", type_name(type)));
  Formula formula = written;
  if (((route.lost_in | sink.lost_in) &
       ((features_.dxil_witness ? kDxil : 0) | (features_.spirv_witness ? kSpirv : 0))) != 0) {
    // DXC alone is told at each step instead, so that it can still say what the value is.
    line(fmt::format(kStepsForWitness, written.first, written.second));
    formula = {"FIRST", "SECOND"};
  }
  if (!route.declarations.empty()) line(fmt::format(fmt::runtime(route.declarations), formula.first));
  if (!sink.declarations.empty()) line(fmt::format(fmt::runtime(sink.declarations), formula.second));
  line("uint rounded(uint x) {");
  line("uint2 noise = (x + Counting[thread + 5]) * uint2(2654435761u, 2246822519u);");
  if (is_double) {
    line("T a = asdouble(noise.y, 0x3FF00000u | noise.x >> 12), b = asdouble(noise.x, 0x3F300000u | noise.y >> 12);");
  } else {
    line("T a = (T)asfloat(0x3F800000u | noise >> 9), b = (T)asfloat(0x39800000u | noise.yx >> 9);");
  }
  // The same step without `precise` must not stand in for the one with it.
  if (one_in(3)) line(fmt::format("if (any({} < -1.0f)) return 0;", written.first));
  line(fmt::format(fmt::runtime(route.statements), formula.first));
  line(fmt::format(fmt::runtime(sink.statements), formula.second));
  if (is_double) line("asuint(r, noise.x, noise.y);");
  line(is_double ? "return noise.x ^ noise.y;" : "return dot((uint2)asuint(r), uint2(1, 2));");
  line("}");
  routines_.push_back({.name = "rounded", .parameters = {{{}, "in"}}, .is_pure = true, .cost = 8});
}

}  // namespace sheen::execution
