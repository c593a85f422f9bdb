// IDxcAssembler on good text. The file tests also assemble the listing of each shader that they compile.

#include <regex>

#include "assembler_fixture.h"
#include "dxil/reflection/reflection.h"

namespace sheen::dxcapi {
namespace {

using driver::part_named;

std::string assembled(std::string_view module) {
  const Ref<Result> result = assemble(module);
  EXPECT_EQ(messages_of(result), "");
  EXPECT_EQ(status_of(result), S_OK);
  return object_of(result);
}

std::string module_text_of(std::string_view object) {
  const std::string listing = listing_of(object);
  return listing.substr(std::min(listing.find("target datalayout"), listing.size()));
}

// The text comes back with each of these in it, and then stays the same.
void expect_kept(const std::string& text, std::initializer_list<std::string_view> pieces) {
  const std::string listing = module_text_of(assembled(text + std::string(kComputeMetadata)));
  for (const std::string_view piece : pieces)
    EXPECT_NE(listing.find(piece), std::string::npos) << piece << "\n" << listing;
  EXPECT_EQ(module_text_of(assembled(listing)), listing);
}

TEST(Assembler, LeavesSigningToTheValidator) {
  const std::string container = assembled(listing_of(pixel_shader()));
  EXPECT_EQ(container, without_hash(container));
  EXPECT_EQ(faults_of(container), "");
  Result* result = nullptr;
  EXPECT_EQ(create<Assembler>(kAssemblerClass)->assemble(nullptr, &result), E_POINTER);
}

TEST(Assembler, TakesBitcodeAndTextAsItIsSaved) {
  const std::string shader = pixel_shader();
  const std::string listing = listing_of(shader);
  const std::string expected = assembled(listing);
  EXPECT_EQ(assembled(as_text(dxil::program_bitcode(as_bytes(part_named(shader, "DXIL"))))), expected);
  EXPECT_EQ(assembled("\xEF\xBB\xBF" + std::regex_replace(listing, std::regex("\n"), "\r\n")), expected);
  EXPECT_EQ(object_of(assemble(bytes_of(make_text(listing, kWide).get()), kWide)), expected);
  EXPECT_EQ(module_text_of(part_named(shader, "DXIL")), module_text_of(shader));
}

TEST(Assembler, ReadsNamesAttributesAndBlocksInAnyOrder) {
  expect_kept(
      R"(
$"\01?twice@@YAMM@Z" = comdat any
define void @main() #0 {
entry:
  br label %"first block"
last:
  %sum = fadd nnan arcp float %half.way, 0x3FB99999A0000000, !dx.precise !{i32 1}, !tbaa !{!"float"}
  %0 = tail call fastcc float @"\01?twice@@YAMM@Z"(float %sum, %pair* nonnull %both) readnone
  ret void
"first block":
  %both = alloca %pair, align 4
  %half.way = fmul fast float 0x7FF4000000000000, -0.5
  switch i32 4294967295, label %last [
    i32 1, label %last
  ]
}
define linkonce_odr fastcc float @"\01?twice@@YAMM@Z"(float %x, %pair* noalias nocapture dereferenceable(8)) comdat align 2 {
  %2 = add nuw nsw i32 1, 2
  %3 = lshr exact i32 %2, 1
  ret float %x
}
%pair = type { %inner, half }
%inner = type <{ i16 }>
attributes #0 = { nounwind "fp32-denorm-mode"="ftz" })",
      {"%2 = fadd nnan arcp float %6, 0x3FB99999A0000000, !dx.precise !", ", !tbaa !",
       "(float %2, %pair* nonnull %5) #1", "fmul fast float 0x7FF4000000000000, -5.000000e-01",
       "switch i32 -1, label %1", "define linkonce_odr float", "(float, %pair* noalias nocapture dereferenceable(8))",
       "add nuw nsw i32", "lshr exact", "%inner = type <{ i16 }>",
       R"(attributes #0 = { nounwind "fp32-denorm-mode"="ftz" })", "attributes #1 = { readnone }"});
}

TEST(Assembler, ReadsVectorsAndMemory) {
  const std::initializer_list<std::string_view> lines = {
      "%1 = insertelement <2 x half> <half 0xH3C00, half undef>, half 0xH4000, i32 1",
      "%2 = shufflevector <2 x half> %1, <2 x half> zeroinitializer, <3 x i32> <i32 3, i32 undef, i32 0>",
      "%3 = fcmp fast olt <3 x half> %2, %2",
      "%4 = select <3 x i1> %3, <3 x half> %2, <3 x half> undef",
      "%5 = fptosi <3 x half> %4 to <3 x i32>",
      "%6 = extractelement <3 x i32> %5, i32 2",
      "%7 = getelementptr [4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 %6",
      "%8 = atomicrmw umax i32 addrspace(3)* %7, i32 %6 seq_cst",
      "%9 = cmpxchg i32 addrspace(3)* %7, i32 %8, i32 0 seq_cst seq_cst",
      "%10 = insertvalue { i32, i1 } %9, i1 true, 1",
      "%11 = load volatile i8, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @table, i32 0, i32 1), align 1",
      "%12 = bitcast <2 x half> %1 to float",
      "store float %12, float addrspace(3)* bitcast ([4 x i32] addrspace(3)* @shared to float addrspace(3)*), align 4",
      "unreachable",
      "}",
      "@shared = external addrspace(3) global [4 x i32], align 4",
      R"(@table = internal unnamed_addr constant [2 x i8] c"a\22")"};
  std::string text = "define void @main() {\n";
  for (const std::string_view line : lines) text.append(line).push_back('\n');
  expect_kept(text, lines);
}

TEST(Assembler, KeepsVariablesOnlyInTheDebugModule) {
  const std::string text = R"(
define void @main() {
  %slot = alloca i32
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !4, metadata !DIExpression()), !dbg !8
  call void @llvm.dbg.value(metadata i32 7, i64 0, metadata !4, metadata !7), !dbg !8
  ret void, !dbg !DILocation(line: 9, column: 1, scope: !2)
}
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!{i32 2, !"Debug Info Version", i32 3}}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, subprograms: !{!2}, enums: !{!9})
!1 = !DIFile(filename: "a.hlsl", directory: "")
!2 = !DISubprogram(name: "main", scope: !1, flags: DIFlagPrototyped | DIFlagPublic, function: void ()* @main)
!4 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "hit", scope: !2, type: !5)
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "Hit", size: 64, elements: !{!6})
!6 = !DIDerivedType(tag: DW_TAG_member, name: "t", scope: !5, baseType: !DIBasicType(name: "int", encoding: DW_ATE_signed))
!7 = !DIExpression(DW_OP_bit_piece, 6, 34)
!8 = !DILocation(line: 3, column: 7, scope: !2)
!9 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !{!DIEnumerator(name: "Back", value: -1), !DISubrange(count: -1)}))";
  expect_kept(text, {"@llvm.dbg.declare(metadata i32* %1, metadata !", "(metadata i32 7, i64 0, metadata !",
                     R"(; var:"hit" !DIExpression(DW_OP_bit_piece, 6, 34))", "; line:9 col:1",
                     "flags: DIFlagPublic | DIFlagPrototyped", R"(!DIEnumerator(value: -1, name: "Back"))",
                     "!DISubrange(count: -1)", R"(directory: "")"});
  const std::string container = assembled(text + std::string(kComputeMetadata));
  EXPECT_EQ(faults_of(container), "");
  EXPECT_EQ(part_named(container, "HASH")[0], 1);
  EXPECT_NE(driver::debug_name(container), "");
  EXPECT_EQ(listing_of(part_named(container, "DXIL")).find("llvm."), std::string::npos);
}

// ---- The edits with which Diligent moves bindings

constexpr std::string_view kBound = R"hlsl(
struct Light { float4 colour; };
ConstantBuffer<Light> light : register(b1);
Texture2D<float4> first[4] : register(t0);
Texture2D<float4> second[4] : register(t0, space1);
[RootSignature("CBV(b1), DescriptorTable(SRV(t0, numDescriptors = 4), SRV(t0, space = 1, numDescriptors = 4))")]
float4 main(uint i : I) : SV_Target { return first[i][0.xx] * second[i][0.xx] * light.colour; }
struct Payload { float4 colour; };
[shader("miss")] void missed(inout Payload payload) { payload.colour = light.colour; })hlsl";

uint32_t register_of(std::string_view container, std::string_view name) {
  const std::vector<dxil::ReflectedBinding> bindings = dxil::reflect(as_bytes(container))->bindings;
  const auto found = std::ranges::find(bindings, name, &dxil::ReflectedBinding::name);
  return found == bindings.end() ? UINT32_MAX : found->first_register;
}

TEST(Assembler, MovesAnArrayThatIsIndexedAtRunTime) {
  std::string text = listing_of(object_of(compile(kBound, {L"-T", L"ps_6_6"})));
  // Each handle has a sum of its own, which ends its line.
  const std::regex handle(R"((%\d+) = add i32 %\d+, 0\n.* @dx.op.createHandleFromBinding\(i32 217, [^}]*\}, i32 \1,)");
  EXPECT_EQ(std::distance(std::sregex_iterator(text.begin(), text.end(), handle), std::sregex_iterator()), 2) << text;
  text = replaced(text, ", 0\n", ", 20\n");
  text = replaced(text, "{ i32 0, i32 3, i32 0, i8 0 }",
                  "{ i32 20, i32 29, i32 0, i8 0 }");  // The engine's range is longer.
  text = replaced(text, R"([4 x %"class.Texture2D<vector<float, 4> >"]* undef, !"", i32 0, i32 0,)",
                  R"([4 x %"class.Texture2D<vector<float, 4> >"]* undef, !"first", i32 0, i32 20,)");

  const Ref<Result> result = assemble(text);
  EXPECT_TRUE(
      std::regex_search(messages_of(result),
                        std::regex(R"(^shader:\d+:1: warning: the container leaves this root signature out: .*t20)")))
      << messages_of(result);
  EXPECT_EQ(part_named(object_of(result), "RTS0"), "");
  EXPECT_EQ(faults_of(object_of(result)), "");
  EXPECT_EQ(register_of(object_of(result), "first"), 20U);
}

TEST(Assembler, MovesALibrarysResourceAtTheFirstMentionOfItsName) {
  const std::string text =
      listing_of(object_of(compile(kBound, {L"-T", L"lib_6_3", L"-Zi", L"-Qembed_debug", L"-Od"})));
  const std::string_view record = R"(!"light", i32 0, i32 1,)";
  EXPECT_EQ(text.find(R"(!"light")"), text.find(record));
  const std::string container = assembled(replaced(text, record, R"(!"light", i32 0, i32 9,)"));
  EXPECT_EQ(faults_of(container), "");
  EXPECT_EQ(register_of(container, "light"), 9U);
}

}  // namespace
}  // namespace sheen::dxcapi
