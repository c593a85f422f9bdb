#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <span>

#include "ir/parse.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "opt/cloner.h"
#include "opt/passes.h"
#include "unit/ir/test_module.h"

namespace sheen::ir {
namespace {

// Instructions stand apart by `;`, and the last is `%r`. What is left of them is written the same way, with the
// types left out and the returned value last. The parameters are %0 to %7.
struct Fold {
  std::string_view type;
  std::string_view before;
  std::string_view after;
};

std::string folded(const Fold& fold, const std::string& option, std::string_view prologue) {
  std::string body(fold.before.starts_with('%') ? std::string(fold.before)
                                                : fmt::format("%r: {} = {}", fold.type, fold.before));
  std::replace(body.begin(), body.end(), ';', '\n');
  TestModule module(option);
  const std::string text = fmt::format(
      "{}\nexport @f(%0: int, %1: int, %2: uint, %3: float, %4: float, %5: bool, %6: float4, %7: float4): {} "
      "{{\n{}\nreturn %r\n}}",
      prologue, fold.type, body);
  if (std::string fault = parse(*module, text); !fault.empty()) return fault;
  if (std::string fault = verify(*module); !fault.empty()) return "before: " + fault;
  opt::rebuild(*module, module->functions[0]);
  opt::remove_dead_code(*module, module->functions[0]);
  if (std::string fault = verify(*module); !fault.empty()) return "after: " + fault;

  const std::string printed = print(*module);
  std::string result;
  size_t start = printed.find("{\n  ") + 4;
  for (size_t end = printed.find('\n', start); printed[start] == '%';
       start = end + 3, end = printed.find('\n', start)) {
    const size_t operation = printed.find("= ", start) + 2;
    result += printed.substr(operation, end - operation) + "; ";
  }
  start += std::string_view("return ").size();
  return result + printed.substr(start, printed.find('\n', start) - start);
}

void check(std::span<const Fold> folds, const std::string& option = "-O3", std::string_view prologue = "") {
  for (const Fold& fold : folds) EXPECT_EQ(folded(fold, option, prologue), fold.after) << fold.before;
}

TEST(Fold, ComputesIntegers) {
  constexpr Fold kFolds[] = {
      {"int", "add 2147483647, 1", "-2147483648"},
      {"int2", "div int2(-7, 7), int2(2, -2)", "int2(-3, -3)"},
      {"int2", "rem int2(-7, 7), int2(2, -2)", "int2(-1, 1)"},
      {"int", "shr -8, 1", "-4"},
      {"uint", "shr 4294967288u, 1u", "2147483644u"},
      {"int16_t", "mul int16_t(300), int16_t(300)", "int16_t(24464)"},
      {"uint64_t", "convert -1", "uint64_t(18446744073709551615)"},
      {"bool", "lt 4294967295u, 1u", "false"},
      {"uint3", "first_bit_high int3(-1, -256, 5)", "uint3(4294967295, 7, 2)"},
      {"uint16_t", "reverse_bits uint16_t(1)", "uint16_t(32768)"},
      {"uint2", "add_carry 4294967295u, 3u", "uint2(2, 1)"},
      {"int", "dot int3(1, 2, 3), int3(4, 5, -6)", "-4"},
      {"int3", "sign int3(-9, 0, 9)", "int3(-1, 0, 1)"},
  };
  check(kFolds);
}

TEST(Fold, LeavesWhatTraps) {
  constexpr Fold kFolds[] = {
      {"int", "div 1, 0", "div 1, 0; %8"},
      {"uint2", "rem uint2(1, 1), uint2(1, 0)", "rem uint2(1, 1), uint2(1, 0); %8"},
      {"int", "div -2147483648, -1", "div -2147483648, -1; %8"},
  };
  check(kFolds);
}

TEST(Fold, ComputesFloats) {
  constexpr Fold kFolds[] = {
      {"float", "add 16777216.0, 1.0", "16777216.0"},
      {"half", "add half(2048.0), half(3.0)", "half(2052.0)"},
      {"half", "convert 65520.0", "half(0x7c00)"},
      {"float", "div 0.0, 0.0", "float(0x7fc00000)"},
      {"float", "neg 0.0", "-0.0"},
      {"float", "max float(0x7fc00000), 2.0", "2.0"},
      {"float", "saturate float(0x7fc00000)", "0.0"},
      {"bool2", "ne float2(0x7fc00000, 0.0), float2(0x7fc00000, -0.0)", "bool2(true, false)"},
      {"int3", "convert float3(1e+20, -1e+20, 0x7fc00000)", "int3(2147483647, -2147483648, 0)"},
      {"float", "convert int64_t(9007199791611905)", "9007200000000000.0"},
      {"float4", "round float4(0.5, 1.5, 2.5, -3.5)", "float4(0.0, 2.0, 2.0, -4.0)"},
      {"float", "pow 2.0, 10.0", "1024.0"},
      {"float", "fmod -7.0, 3.0", "-1.0"},
      {"float", "smoothstep 0.0, 4.0, 1.0", "0.15625"},
      {"float", "length float2(3.0, 4.0)", "5.0"},
      {"float2", "mat_mul float2x2((1.0, 2.0), (3.0, 4.0)), float2(1.0, 10.0)", "float2(21.0, 43.0)"},
      {"float3x2", "transpose float2x3((1.0, 2.0, 3.0), (4.0, 5.0, 6.0))",
       "float3x2((1.0, 4.0), (2.0, 5.0), (3.0, 6.0))"},
      {"float", "f16_to_f32 15872u", "1.5"},
      {"uint", "f32_to_f16 0.1", "f32_to_f16 0.1; %8"},
  };
  check(kFolds);
}

TEST(Fold, ReadsUndefinedOperandsAsZero) {
  constexpr Fold kFolds[] = {
      {"int", "add %0, int(undefined)", "%0"},        {"int", "div %0, int(undefined)", "%0"},
      {"float", "cos float(undefined)", "1.0"},       {"int", "convert float(undefined)", "int(undefined)"},
      {"int", "select %5, int(undefined), %1", "%1"},
  };
  check(kFolds);
}

TEST(Fold, SimplifiesIntegersAndConditions) {
  constexpr Fold kFolds[] = {
      {"int", "%a: int = add 3, %0; %r: int = sub %a, 5", "add %0, -2; %8"},
      {"int", "%a: int = add %1, %0; %r: int = sub %a, %0", "%1"},
      {"int", "%a: int = add %1, %0; %b: int = add %0, %1; %r: int = xor %a, %b", "0"},
      {"uint", "div %2, 8u", "shr %2, 3u; %8"},
      {"int", "div %0, 8", "div %0, 8; %8"},
      {"uint", "%a: uint = shr %2, 24u; %r: uint = and %a, 255u", "shr %2, 24u; %8"},
      {"int", "%a: int = shr %0, 24; %r: int = and %a, 255", "shr %0, 24; and %8, 255; %9"},
      {"bool", "%a: bool = lt 1, %0; %r: bool = not %a", "le %0, 1; %8"},
      {"bool", "%a: bool = lt %3, %4; %r: bool = not %a", "lt %3, %4; not %8; %9"},
      {"bool", "eq %3, %3", "eq %3, %3; %8"},
      {"bool", "%a: uint = convert %5; %r: bool = convert %a", "%5"},
      {"bool", "%a: int = select %5, 3, 4; %r: bool = eq %a, 4", "not %5; %8"},
      {"int", "%a: int64_t = convert %0; %r: int = convert %a", "%0"},
      {"uint", "%a: uint16_t = convert %2; %r: uint = convert %a", "and %2, 65535u; %8"},
      {"int", "%a: int64_t = convert %0; %b: int64_t = mul %a, int64_t(3); %r: int = convert %b", "mul %0, 3; %8"},
      {"bool", "%a: double = convert %3; %r: bool = lt %a, double(0.5)", "lt %3, 0.5; %8"},
      {"bool", "%a: double = convert %3; %r: bool = lt %a, double(0.1)", "convert %3; lt %8, double(0.1); %9"},
      {"uint2", "%a: double = make_double %2, 7u; %r: uint2 = split_double %a", "construct %2, 7u; %8"},
      {"int", "%a: int = convert %5; %r: int = mul %0, %a", "select %5, %0, 0; %8"},
      {"int", "%a: int = sub 31, %0; %b: int = select %5, -1, %a; %r: int = sub 31, %b", "select %5, 32, %0; %8"},
      {"int", "%a: float = convert %0; %r: int = convert %a", "convert %0; convert %8; %9"},
      {"uint", "%a: float = bitcast %0; %r: uint = bitcast %a", "convert %0; %8"},
  };
  check(kFolds);
}

TEST(Fold, KeepsInexactFoldsFromStrictCode) {
  constexpr Fold kLoose[] = {
      {"float", "add %3, 0.0", "%3"},
      {"float", "mul %3, 0.0", "0.0"},
      {"float", "sub %3, %3", "0.0"},
      {"float", "div %3, 10.0", "mul %3, 0.1; %8"},
      {"float", "%a: float = mul %3, 3.0; %r: float = mul %a, 5.0", "mul %3, 15.0; %8"},
      {"float", "%a: float = mul %3, 1e+30; %r: float = mul %a, 1e+30", "mul %3, 1e+30; mul %8, 1e+30; %9"},
      {"float", "mul %3, 0.0 !precise", "mul %3, 0.0 !precise; %8"},
      {"float", "%a: float = add %3, 1.0 !precise; %r: float = add %a, 2.0", "add %3, 1.0 !precise; add %8, 2.0; %9"},
      {"float", "%a: float = sin %3; %b: float = sin %3 !precise; %r: float = mul %a, %b",
       "sin %3 !precise; mul %8, %8; %9"},
  };
  constexpr Fold kStrict[] = {
      {"float", "add %3, 0.0", "add %3, 0.0; %8"},
      {"float", "sub %3, 0.0", "%3"},
      {"float", "mul %3, 1.0", "%3"},
      {"float", "mul %3, 0.0", "mul %3, 0.0; %8"},
      {"float", "div %3, 10.0", "div %3, 10.0; %8"},
      {"float", "div %3, 4.0", "mul %3, 0.25; %8"},
  };
  check(kLoose);
  check(kStrict, "-Gis");
  check(kStrict, "-Od");
  check(kStrict, "-O3", "precise_is_pending");
}

TEST(Fold, FollowsMembers) {
  constexpr Fold kFolds[] = {
      {"float", "%a: float2 = construct %3, %4; %r: float = extract %a [1]", "%4"},
      {"float", "%a: float4 = insert %6, %3 [0]; %r: float = extract %a [2]", "extract %6 [2]; %8"},
      {"float", "%a: float2 = shuffle %6, %7 [0, 7]; %r: float = extract_dynamic %a, 1", "extract %7 [3]; %8"},
      {"float4", "%a: float4 = shuffle %6, %6 [3, 2, 1, 0]; %r: float4 = shuffle %a, %a [3, 2, 1, 0]", "%6"},
      {"float4", "%a: float = extract %7 [1]; %r: float4 = insert %6, %a [3]", "shuffle %6, %7 [0, 1, 2, 5]; %8"},
      {"float3", "%a: float = extract %6 [2]; %b: float = extract %6 [0]; %r: float3 = construct %a, 1.0, %b",
       "shuffle %6, float2(1.0, 1.0) [2, 4, 0]; %8"},
      {"float4", "select bool4(true, false, false, true), %6, %7", "shuffle %6, %7 [0, 5, 6, 3]; %8"},
      {"float2", "insert float2(1.0, 2.0), %3 [1]", "construct 1.0, %3; %8"},
  };
  constexpr Fold kScalarized[] = {
      {"float2", "%a: float = extract %6 [0]; %b: float = extract %6 [1]; %r: float2 = construct %a, %b",
       "extract %6 [0]; extract %6 [1]; construct %8, %9; %10"},
      {"float", "%a: float2 = construct %3, %4; %r: float = dot %a, float2(0.0, 3.0)", "mul %4, 3.0; %8"},
  };
  check(kFolds);
  check(kScalarized, "-O3", "scalarized");
}

TEST(Fold, LoadsFromKnownGlobals) {
  constexpr Fold kFolds[] = {
      {"float", "%a: float2* = access @table, 1; %b: float* = access %a, 0; %r: float = load %b", "3.0"},
      {"float2", "%a: float2* = access @table, %0; %r: float2 = load %a", "access @table, %0; load %8; %9"},
      {"SamplerState",
       "%a: SamplerState[3]* = access @grid, %2; %b: SamplerState* = access %a, 2; %r: SamplerState = load %b",
       "mul %2, 3u; add %8, 2u; handle &grid, %9; %10"},
  };
  check(kFolds, "-O3",
        "global constant @table: float2[2] = ((1.0, 2.0), (3.0, 4.0))\n"
        "resource &grid: SamplerState[][3]\n"
        "global resource @grid: SamplerState[][3] &grid");
}

}  // namespace
}  // namespace sheen::ir
