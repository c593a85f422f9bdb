// Each message of the assembler. In the texts, a backtick stands where the message points.

#include <fmt/core.h>

#include "assembler_fixture.h"

namespace sheen::dxcapi {
namespace {

struct BadText {
  std::string text;
  std::string_view message;
};

void expect_error(std::string text, std::string_view message) {
  const size_t at = text.find('`');
  text.erase(at, 1);
  const std::string_view before = std::string_view(text).substr(0, at);
  const Ref<Result> result = assemble(text);
  const std::string messages = messages_of(result);
  EXPECT_EQ(
      messages.substr(0, messages.find('\n')),
      fmt::format("shader:{}:{}: error: {}", std::ranges::count(before, '\n') + 1, at - before.rfind('\n'), message));
  EXPECT_EQ(status_of(result), E_FAIL);
  EXPECT_FALSE(result->has_output(Out::Object));
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- != 0) all += text;
  return all;
}

TEST(AssemblerErrors, AtTheTopLevel) {
  const BadText cases[] = {
      {"`", "'dx.shaderModel' names no stage"},
      {"`float4 main();", "expected a type, a global, a function or metadata, not 'float4'"},
      {"target triple = `\"dxil", "this string never ends"},
      {"target triple = `\"x86\"", "'\"x86\"' is not DXIL's target"},
      {"target datalayout = `\"e\"", "'\"e\"' is not DXIL's data layout"},
      {"target triple`", "expected '=', not the end of the text"},
      {"@a = global i32 0\n`@a = global i32 0", "'@a' is defined twice"},
      {"@a = `alias i32 0", "expected 'global' or 'constant', not 'alias'"},
      {"@a = global i32 0, align `3", "the alignment '3' is not a power of two"},
      {"@a = global i32* `@b", "'@b' is not defined"},
      {"@a = global i32 `@a", "expected the type 'i32', not 'i32*'"},
      {"define void @f() `{ ret void", "this function's body never ends"},
      {"declare void @f() `#1", "'#1' is not defined"},
      {"declare void @f() `\"\\00\"", "an attribute may not hold a zero byte"},
      {"attributes #0 = { `quick }", "expected an attribute of a function, not 'quick'"},
      {"attributes `#0 = { " + repeated("cold ", 1000) + "}", "this group is longer than the limit of 4096 bytes"},
  };
  for (const auto& [text, message] : cases) expect_error(text, message);
  EXPECT_EQ(messages_of(assemble("BC\xC0\xDE????")),
            "error: the bitcode is damaged, or has an instruction that DXIL does not\n");
  EXPECT_TRUE(
      messages_of(assemble(std::string_view("\xFE\xFF\xD8\x00", 4))).starts_with("error: cannot read the text: "));
}

TEST(AssemblerErrors, InTypesAndConstants) {
  const BadText cases[] = {
      {"%a = type { `%b }", "the type '%b' is not defined"},
      {"%a = type { `%a* }", "the type '%a' refers to itself, which DXIL does not allow"},
      {"%a = type { `int }", "expected a type, not 'int'"},
      {"%a = type { `i128 }", "'i128' is not supported; an integer has 1 to 64 bits"},
      {"%a = type { `void }", "no value can have this type"},
      {"%a = type { void`* }", "nothing can point to this type"},
      {"%a = type { `<0 x i8> }", "a vector holds one or more numbers"},
      {"%a = type { [`-1 x i8] }", "expected a whole number from 0 to 4294967295, not '-1'"},
      {"%a = type { i8" + repeated("*", 510) + "`* }", "this type is deeper than the limit of 512 levels"},
      {"%a = type { " + repeated("[1 x ", 512) + "`i8", "this lies deeper than the limit of 512 levels"},
      {"!0 = " + repeated("!{", 64) + "`!{", "this lies deeper than the limit of 64 levels"},
      {"@a = global i8 `256", "'256' is no value of the type 'i8'"},
      {"@a = global i8 `-129", "'-129' is no value of the type 'i8'"},
      {"@a = global i8 `1.0", "expected an integer of at most 64 bits, not '1.0'"},
      {"@a = global float `1.0e+39", "'1.0e+39' is no value of the type 'float'"},
      {"@a = global float `true", "'true' is no value of the type 'float'"},
      {"@a = global [2 x i8] `[i8 1]", "this list has 1 members, but its type has 2"},
      {"@a = global [2 x i8] c`\"a\"", "expected the type '[2 x i8]', not '[1 x i8]'"},
      {"@a = global i8 trunc (`float 1.0 to i8)", "'trunc' cannot turn 'float' into 'i8'"},
  };
  for (const auto& [text, message] : cases) expect_error(text, message);
}

TEST(AssemblerErrors, InInstructions) {
  std::string attachments;
  for (int kind = 0; kind < 252; ++kind) attachments += fmt::format(", !k{} !{{}}", kind);
  const BadText cases[] = {
      {"`fence seq_cst", "expected an instruction that DXIL has, not 'fence'"},
      {"%a = add i32 `%b, 1", "'%b' is not defined"},
      {"%a = add i32 1, 1\n`%a = add i32 1, 1", "'%a' is defined twice"},
      {"`%2 = add i32 1, 1", "the next number is %1; name the value, or renumber what follows"},
      {"%a = add i32 `%b, 1\n%b = add i8 1, 1", "expected the type 'i32', not 'i8'"},
      {"%a = add `float 1.0, 1.0", "expected an integer, not a value of type 'float'"},
      {"%a = fcmp `slt float 1.0, 1.0", "expected a comparison, not 'slt'"},
      {"%a = select `<2 x i1> undef, i8 1, i8 2", "expected the type 'i1', not '<2 x i1>'"},
      {"%a = add i32 1, 1\n`next:", "the block before this ends without a branch or a return"},
      {"`%a = store i32 1, i32* @g", "this instruction has no result to name '%a'"},
      {"store i8 1, `i32* @g", "expected the type 'i8', not 'i32'"},
      {"%a = load `atomic i32, i32* @g", "DXIL has no atomic loads or stores"},
      {"%a = atomicrmw add i32* @g, i32 1 `soon", "expected an ordering, such as 'seq_cst', not 'soon'"},
      {"%a = getelementptr {i8}, {i8}* null, i32 0, `i32 1", "this index names no member of '{...}'"},
      {"%a = extractvalue {{i8}} undef, 0`, 0", "more than one index is not supported"},
      {"%a = extractelement `i8 1, i32 0", "expected a vector, not a value of type 'i8'"},
      {"%a = shufflevector <1 x i8> undef, <1 x i8> undef, `<1 x i32> <i32 2>",
       "a shuffle's picks are constants of the type 'i32' that lie within its two vectors"},
      {"call void `@g()", "'@g' is no function"},
      {"call void `@main(i32 1)", "this function takes 0 arguments, not 1"},
      {"%a = call i8 `@noted(metadata !{})", "a function that takes metadata cannot have a result"},
      {"switch i8 1, label %0 [ `i8 undef, label %0 ]", "a case must be a constant number"},
      {"ret `i32 1", "expected 'void', not 'i32'"},
      {"ret void, !dbg `!90", "'!90' is no '!DILocation'"},
      {"ret void" + attachments + ", `!last !{}", "the module has more than the limit of 256 kinds of attachment"},
  };
  for (const auto& [text, message] : cases) {
    expect_error(
        fmt::format("@g = global i32 0\ndeclare i8 @noted(metadata)\ndefine void @main() {{\n{}\nret void\n}}{}", text,
                    kComputeMetadata),
        message);
  }
}

TEST(AssemblerErrors, InMetadata) {
  const BadText cases[] = {
      {"!0 = !{`!1}", "'!1' is not defined"},
      {"!0 = `i32 1", "expected a node of metadata, not 'i32'"},
      {"!0 = `!DIMacro()", "'!DIMacro' is no kind of node that DXIL has"},
      {"!0 = !DILocation(line: 1, `line: 2)", "this node has no field 'line:', or has it already"},
      {"!0 = `!DILocation(scope: null)", "this node lacks the field 'scope'"},
      {"!0 = !DIBasicType(tag: `DW_ATE_float)", "expected a constant that suits this field, not 'DW_ATE_float'"},
      {"!dx.resources = !{!{!{!0}}}\n`!0 = !{i32 0}", "a resource is of the unknown kind 0"},
      {"!dx.rootSignature = !{!0}\n`!0 = !{i32 0}", "this root signature or subobject is malformed, or too large"},
      {"!dx.subobjects = !{!0}\n`!0 = !{!\"a\", i32 5, i32 0}",
       "this root signature or subobject is malformed, or too large"},
      {"!dx.subobjects = !{" + repeated("!0, ", 64) + "!0}\n`!0 = !{!\"" + std::string(1 << 20, 'a') +
           "\", i32 0, i32 0}",
       "this root signature or subobject is malformed, or too large"},
  };
  for (const auto& [text, message] : cases)
    expect_error(fmt::format("define void @main() {{ ret void }}\n{}{}", text, kComputeMetadata), message);
}

}  // namespace
}  // namespace sheen::dxcapi
