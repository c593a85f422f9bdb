#include <gtest/gtest.h>

#include <algorithm>

#include "ir/parse.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "unit/ir/test_module.h"

namespace sheen::ir {
namespace {

constexpr std::string_view kEveryForm = R"(precise_is_pending
struct $Light {place: float3 !precise, turn: half2x3[2] !row_major}
resource &lights: RWStructuredBuffer<$Light>[][4]
resource &picture: Texture2DMS<float4, 8>
global constant @table: double2[2] = ((0.1, 1e+300), (undefined, 0x7ff0000000000000))
global resource @picture: Texture2DMS<float4, 8> &picture
global output @color: float4 entry=1 element=2 !precise

entry @main() stage=pixel {
  %0: RayQuery<5>* = variable "a \"query\"\n"
  %1: Texture2DMS<float4, 8> = handle &picture, 0u !non_uniform
  %2: float4 = fetch texture=%1, coordinates=int2(1, -2), sample=3 !wants_status
  %3: float4 = shuffle %2, float2(-0.0, 0x7fc00000) [5, 4, 3, 0]
  %4: int = call @later, uint64_t(18446744073709551615), float2x2(undefined)
  ^0: loop %4 mode=6
    %5: int = param
    ^1: switch %5, true
    case 1, -2
      %6: bool = param
      fallthrough false
    case mode=1
      %7: bool = param
      ^2: if %7
        exit ^0, %3
      else
        exit ^2
      end
      barrier _ mode=18
      exit ^1
    end
    continue 0
  end
  %8: float4 = param
  store @color, %8
  return
}

import @later(%0: uint64_t, %1: float2x2): int !noinline
)";

TEST(IrText, ReadsWhatItWrites) {
  TestModule module;
  ASSERT_EQ(parse(*module, kEveryForm), "");
  EXPECT_EQ(verify(*module), "");
  EXPECT_EQ(print(*module), kEveryForm);
}

TEST(IrText, TellsEqualNamesApart) {
  TestModule module;
  for (const std::string_view name : {"a::b", "a__b", ""}) module->globals.add({.name = name, .type = Types::kInt});
  EXPECT_EQ(print(*module), "global private @a__b: int\nglobal private @a__b.1: int\nglobal private @unnamed: int\n");
}

// The fault in a body, whose instructions stand apart by `;`.
std::string fault_in(std::string body) {
  std::replace(body.begin(), body.end(), ';', '\n');
  TestModule module;
  const std::string fault = parse(*module, "function @f(%c: bool, %n: int) {\n" + body + "\n}");
  return fault.empty() ? verify(*module) : fault;
}

TEST(IrText, NamesTheLineOfASyntaxError) {
  EXPECT_EQ(fault_in("%a: int = add %n, %b"), "line 2: '%b' is not declared");
  EXPECT_EQ(fault_in("%a: int = neg %n; %a: int = neg %n"), "line 3: '%a' is declared twice");
  EXPECT_EQ(fault_in("%a: real = neg %n"), "line 2: unknown type 'real'");
  EXPECT_EQ(fault_in("jump"), "line 2: unknown operation 'jump'");
  EXPECT_EQ(fault_in("%a: int2 = neg int2(1)"), "line 2: expected ','");
  EXPECT_EQ(fault_in("%a: int = neg 1x"), "line 2: '1x' is not a number of the right kind");
  EXPECT_EQ(fault_in("call @g; return"), "line 2: unknown function 'g'");
  EXPECT_EQ(fault_in("end"), "line 2: 'end' stands outside any construct");
  EXPECT_EQ(fault_in("block; return"), "line 4: a construct has no end");
}

TEST(Verify, FindsFaultsOfStructure) {
  EXPECT_EQ(fault_in("%a: int = neg %n"), "in 'f', %2 = neg: the body has no terminator");
  EXPECT_EQ(fault_in("return; return"),
            "in 'f', 'return' before %2: a region ends in one terminator, and has no other");
  EXPECT_EQ(fault_in("return %n"), "in 'f', 'return' before %2: the value's type is not the function's result");
  EXPECT_EQ(fault_in("^b: block; %a: int = neg %n; exit ^b; end; %d: int = neg %a; return"),
            "in 'f', %3 = neg: an operand is not visible");
  EXPECT_EQ(fault_in("^b: if %c; exit ^b; end; return"),
            "in 'f', 'end' before %2: an if has one else, and a switch one default");
  EXPECT_EQ(fault_in("^b: block; exit ^b, 1; end; %r: uint = param; return"),
            "in 'f', 'exit' before %2: a value's type is not its param's");
  EXPECT_EQ(fault_in("block; return; end; return"), "in 'f', 'end' before %2: nothing exits to it, yet code follows");
  EXPECT_EQ(fault_in("block; continue; end; unreachable"), "in 'f', 'continue' before %2: it has nowhere to go");
  EXPECT_EQ(fault_in("^b: block; exit ^b; end; exit ^b"),
            "in 'f', 'exit' before %2: it does not stand in its construct");
}

TEST(Verify, FindsFaultsOfType) {
  EXPECT_EQ(fault_in("%a: int = add %n; return"), "in 'f', %2 = add: the number of operands is wrong");
  EXPECT_EQ(fault_in("%a: int = add %n, 1u; return"), "in 'f', %2 = add: the operands differ in type");
  EXPECT_EQ(fault_in("%a: int = sqrt %n; return"), "in 'f', %2 = sqrt: the component types do not suit the operation");
  EXPECT_EQ(fault_in("%a: int = extract int2(1, 2) [2]; return"), "in 'f', %2 = extract: the position is out of range");
  EXPECT_EQ(fault_in("%p: int* = variable; store %p, %c; return"),
            "in 'f', 'store' before %3: a value's type is not the pointee's");
  EXPECT_EQ(fault_in("%p: int[2]* = variable; %a: int[2] = load %p; return"),
            "in 'f', %3 = load: structs and arrays live only in memory");
}

}  // namespace
}  // namespace sheen::ir
