#include "dxil/op_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "base/arena.h"
#include "dxil/op_builder.h"

namespace sheen::dxil {
namespace {

using bc::Module;
using nlohmann::json;

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

std::set<char> reference_overloads(const std::string& overloads) {
  const std::map<char, char> renamed{{'8', 'b'}, {'o', 'u'}};
  std::set<char> letters;
  for (const char letter : overloads) {  // Those after a `<` are the components of vectors.
    if (letter != 'v' && letter != '<') letters.insert(renamed.contains(letter) ? renamed.at(letter) : letter);
  }
  return letters;
}

StageMask reference_stages(const std::vector<std::string>& names) {
  StageMask stages = names.empty() ? kEveryStage : 0;
  for (uint32_t index = 0; index <= static_cast<uint32_t>(Stage::Node); ++index) {
    const auto stage = static_cast<Stage>(index);
    if (std::ranges::count(names, std::string(name_of(stage))) != 0) stages |= mask_of(stage);
  }
  return stages;
}

// The reference gives no type for an operand that must be constant.
bool has_type(char letter, const std::string& declaration) {
  const std::map<std::string, char> letters{
      {"v", 'v'},           {"i1", '1'},      {"i8", 'b'},         {"u8", 'b'},         {"i16", 'w'},
      {"i32", 'i'},         {"u32", 'i'},     {"i64", 'l'},        {"h", 'h'},          {"f", 'f'},
      {"d", 'd'},           {"$o", 'o'},      {"$udt", 'o'},       {"$obj", 'o'},       {"$o_i1", '1'},
      {"$o_i32", 'i'},      {"res", 'H'},     {"$r", 'T'},         {"$cb", 'R'},        {"dims", 'D'},
      {"twoi32", '2'},      {"fouri32", '4'}, {"i32c", 'C'},       {"$vec4", 'V'},      {"SamplePos", 'S'},
      {"splitdouble", 'X'}, {"$elt", 'e'},    {"hit_object", 'O'}, {"nodehandle", 'N'}, {"noderecordhandle", 'r'}};
  const std::string type = declaration.substr(0, declaration.find(' '));
  return type == "const" || letters.at(type) == letter;
}

void expect_same(const OpRecord& record, const json& reference) {
  const OpConstraints latest = constraints_of(record.op, kLatestMinor);
  EXPECT_EQ(lower_case(record.class_name), lower_case(reference["class"].get<std::string>()));
  EXPECT_EQ("6." + std::to_string(record.first_minor), reference["model"].get<std::string>());
  EXPECT_EQ(std::set<char>(latest.overloads.begin(), latest.overloads.end()),
            reference_overloads(reference["overloads"]));
  EXPECT_EQ(latest.stages, reference_stages(reference["stages"]));

  const std::map<std::string, Effect> effects{{"rn", Effect::None},        {"ro", Effect::Reads},
                                              {"", Effect::Writes},        {"amo", Effect::WritesArguments},
                                              {"nd", Effect::NoDuplicate}, {"nr", Effect::NoReturn}};
  EXPECT_EQ(record.effect, effects.at(reference["attribute"]));
  const std::map<std::string, OpTraits> traits{{"gradient", kNeedsDerivatives},
                                               {"deriv", kNeedsDerivatives},
                                               {"wave", kWaveOp},
                                               {"feedback", kFeedbackOp},
                                               {"barrier", kBarrierOp}};
  OpTraits wanted = reference["overloads"].get<std::string>().find('<') != std::string::npos ? kOnVectors : 0;
  for (const json& trait : reference["traits"]) wanted |= traits.at(trait);
  EXPECT_EQ(record.traits, wanted);

  EXPECT_TRUE(has_type(record.signature[0], reference["returns"]));
  const std::string_view operands = record.signature.substr(2);
  ASSERT_EQ(operands.size(), reference["operands"].size());
  for (size_t at = 0; at < operands.size(); ++at) EXPECT_TRUE(has_type(operands[at], reference["operands"][at])) << at;
}

TEST(OpTable, AgreesWithTheReference) {
  std::ifstream file(SHEEN_SOURCE_DIR "/../shared/reference/dxil-ops.json");
  if (!file) GTEST_SKIP() << "the reference is not beside the checkout";
  size_t compared = 0;
  for (const json& reference : json::parse(file)) {
    const auto opcode = reference["opcode"].get<uint64_t>();
    const auto name = reference["name"].get<std::string>();
    SCOPED_TRACE(name);
    if (const OpRecord* record = find_op(opcode)) {
      expect_same(*record, reference);
      ++compared;
      continue;
    }
    const bool is_only_for_converted_dxbc = opcode < static_cast<uint64_t>(DxOp::LoadInput);
    EXPECT_TRUE(is_only_for_converted_dxbc || name.starts_with("Reserved") || opcode >= kDxOpLimit);
  }
  EXPECT_EQ(compared, all_ops().size());
}

TEST(OpTable, OperationsOfOneClassShareASignature) {
  std::map<std::pair<std::string_view, bool>, const OpRecord*> first_of_class;
  for (const OpRecord& record : all_ops()) {
    const auto* first =
        first_of_class.try_emplace({record.class_name, record.first.overloads.empty()}, &record).first->second;
    EXPECT_EQ(record.signature, first->signature) << record.hlsl_name;
    EXPECT_EQ(record.effect, first->effect) << record.hlsl_name;
  }
}

std::string violation(DxOp op, bc::TypeRef overload, Stage stage, uint8_t minor) {
  Arena arena;
  Module bitcode(arena);
  return OpBuilder(bitcode, {6, minor}).violation(op, overload, stage);
}

TEST(OpBuilder, SaysWhatWouldAllowAnOperation) {
  EXPECT_EQ(violation(DxOp::Sample, Module::kFloat, Stage::Compute, 6), "");
  EXPECT_EQ(violation(DxOp::Sample, Module::kFloat, Stage::Compute, 5),
            "'Sample' needs shader model 6.6 in compute shaders");
  EXPECT_EQ(violation(DxOp::Sample, Module::kI32, Stage::Pixel, 0),
            "'Sample' on 32-bit integers needs shader model 6.7");
  EXPECT_EQ(violation(DxOp::WaveMatch, Module::kI32, Stage::Pixel, 4), "'WaveMatch' needs shader model 6.5");
  EXPECT_EQ(violation(DxOp::Sin, Module::kDouble, Stage::Pixel, 8), "'sin' does not take doubles");
  EXPECT_EQ(violation(DxOp::Discard, Module::kVoid, Stage::Vertex, 8),
            "'discard' is not available in vertex shaders, only in pixel shaders");
}

TEST(OpBuilder, DeclaresOneFunctionForEachClassAndOverload) {
  Arena arena;
  Module bitcode(arena);
  OpBuilder ops(bitcode, {6, 0});
  const bc::Value sine = ops.declare(DxOp::Sin, Module::kFloat);
  EXPECT_EQ(sine, ops.declare(DxOp::Cos, Module::kFloat));
  EXPECT_NE(sine, ops.declare(DxOp::Sin, Module::kHalf));
  EXPECT_EQ(bitcode.function(sine).name, "dx.op.unary.f32");
  EXPECT_EQ(bitcode.function(sine).attributes, bc::kNoUnwind | bc::kReadNone);
}

}  // namespace
}  // namespace sheen::dxil
