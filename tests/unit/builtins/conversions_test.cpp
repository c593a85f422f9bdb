#include "sema/conversions.h"

#include <gtest/gtest.h>

#include <initializer_list>
#include <vector>

namespace sheen::sema {
namespace {

using ast::TypeId;
using enum Scalar;

class Conversions : public ::testing::Test {
 protected:
  TypeId record(std::initializer_list<TypeId> members) {
    std::vector<ast::Field> fields;
    for (const TypeId member : members) fields.push_back({.name = symbols.intern("field"), .type = member});
    const ast::RecordId id = tree.records.add({.name = symbols.intern("S"),
                                               .is_complete = true,
                                               .fields = arena.copy(fields),
                                               .extent = measure_fields(tree, fields, false)});
    return types.intern({.kind = ast::TypeKind::Record, .count = id.index});
  }
  Conversion implicit(TypeId from, TypeId to) { return implicit_conversion(tree, language, from, to); }
  bool casts(TypeId from, TypeId to) { return can_cast(tree, language, from, to); }

  // Each group of targets is tied, and better than the next.
  void expect_ranking(Scalar from, std::initializer_list<std::initializer_list<Scalar>> groups) {
    const auto cost = [&](Scalar to) { return implicit(types.scalar(from), types.scalar(to)).cost; };
    const Scalar* better = nullptr;
    for (const auto& group : groups) {
      for (const Scalar to : group) EXPECT_EQ(cost(to), cost(*group.begin())) << name_of(from) << " to " << name_of(to);
      EXPECT_TRUE(better == nullptr || cost(*better) < cost(*group.begin()))
          << name_of(from) << " to " << name_of(*group.begin());
      better = group.begin();
    }
  }

  Arena arena;
  Symbols symbols{arena};
  ast::Ast tree{arena, symbols};
  ast::Types& types = tree.types;
  LanguageOptions language;
};

// The rankings are DXC's, found by overloading a function on each pair of types.
TEST_F(Conversions, RankComponentTypesAsDxcDoes) {
  expect_ranking(
      Int32,
      {{Int32}, {Int64, Uint64}, {Uint32}, {Bool, MinInt16}, {MinUint16}, {Float32, Float64, MinFloat16}, {Half}});
  expect_ranking(Uint32,
                 {{Uint32}, {Uint64}, {Int32}, {Int64}, {Bool, MinInt16, MinUint16}, {Float32, Float64}, {Half}});
  expect_ranking(Int64, {{Int64}, {Uint64}, {Bool, Int32}, {Uint32}, {Float32, Float64}});
  expect_ranking(Half, {{Half}, {Float32, Float64}, {Bool}, {Int32, Uint64, MinFloat16}});
  expect_ranking(Float32, {{Float32}, {Float64}, {Bool, Int32, Uint32, Half, MinFloat16}});
  expect_ranking(MinInt16, {{MinInt16}, {Int32, Int64}, {Bool}, {Uint32, Float32, MinUint16}, {Half}});
  expect_ranking(Uint16, {{Uint16}, {Uint32, Uint64}, {Int16}, {Int32, Int64}, {Bool}, {Float16, Float32}});
  expect_ranking(LiteralInt, {{Int32, Uint32, Int64, Uint16}, {Bool}, {Half, Float32, MinInt16}});
  expect_ranking(LiteralFloat, {{Half, Float32, Float64}, {Bool, Int32, MinUint16}, {MinFloat16}});
}

TEST_F(Conversions, SplattingIsCheapestAndTruncationDearest) {
  const TypeId single = types.scalar(Float32);
  const TypeId pair = types.vector(Float32, 2);
  EXPECT_LT(implicit(single, pair).cost, implicit(single, types.scalar(Float64)).cost);
  EXPECT_LT(implicit(pair, types.vector(Int32, 2)).cost, implicit(pair, single).cost);
  EXPECT_TRUE(implicit(pair, single).truncates);
}

TEST_F(Conversions, VectorsAndMatricesConvertBySize) {
  const TypeId four = types.vector(Float32, 4);
  EXPECT_TRUE(implicit(four, types.matrix(Float32, 2, 2)).is_valid);
  EXPECT_TRUE(implicit(types.matrix(Float32, 4, 1), types.vector(Float32, 3)).truncates);
  EXPECT_FALSE(implicit(types.matrix(Float32, 2, 2), types.vector(Float32, 3)).is_valid);
  EXPECT_FALSE(casts(types.matrix(Float32, 2, 3), types.matrix(Float32, 3, 2)));
  EXPECT_FALSE(casts(types.vector(Float32, 3), four));
}

TEST_F(Conversions, OperandsCombine) {
  EXPECT_EQ(common_scalar(Int64, Uint32), Uint64);
  EXPECT_EQ(common_scalar(MinFloat16, Int64), MinFloat16);
  EXPECT_EQ(common_scalar(Half, Int32), Float32);
  EXPECT_EQ(common_scalar(Half, LiteralFloat), Half);
  EXPECT_EQ(common_scalar(MinInt16, LiteralFloat), Float32);
  EXPECT_EQ(common_scalar(Bool, LiteralInt), Int32);
  EXPECT_EQ(common_type(tree, types.vector(Int32, 4), types.vector(Float32, 3)), types.vector(Float32, 3));
  EXPECT_EQ(common_type(tree, types.scalar(Int32), types.matrix(Uint32, 2, 3)), types.matrix(Uint32, 2, 3));
  EXPECT_FALSE(common_type(tree, types.matrix(Int32, 2, 3), types.matrix(Int32, 3, 2)));
}

TEST_F(Conversions, RecordsOfOneLayoutConvertOnlyBeforeHlsl2021) {
  const TypeId from = record({types.vector(Int32, 2)});
  const TypeId to = record({types.scalar(Int32), types.scalar(Int32)});
  EXPECT_FALSE(implicit(from, to).is_valid);
  EXPECT_TRUE(casts(from, to));
  language.version = 2018;
  EXPECT_TRUE(implicit(from, to).is_valid);
  EXPECT_FALSE(implicit(from, record({types.vector(Float32, 2)})).is_valid);
}

TEST_F(Conversions, FlatCastsNeedEnoughOfTheRightLeaves) {
  const TypeId number = types.scalar(Int32);
  const TypeId sampler = types.intern({.kind = ast::TypeKind::Object, .object = ObjectKind::Sampler});
  EXPECT_TRUE(casts(number, types.array(number, 5)));
  EXPECT_TRUE(casts(types.array(number, 5), types.vector(Float32, 4)));
  EXPECT_FALSE(casts(types.vector(Int32, 2), types.array(number, 3)));
  EXPECT_FALSE(casts(number, record({sampler})));
  EXPECT_TRUE(casts(record({sampler, number}), types.array(sampler, 1)));
  EXPECT_FALSE(casts(record({number, sampler}), types.array(sampler, 1)));
}

TEST_F(Conversions, SizesFollowNaturalAlignment) {
  EXPECT_EQ(size_of(tree, record({types.scalar(Float16), types.scalar(Float64), types.scalar(Bool)}), false), 24U);
  EXPECT_EQ(size_of(tree, types.array(types.vector(Float32, 3), 2), false), 24U);
}

TEST_F(Conversions, RecordsThatDoubleAreMeasuredWithoutFlattening) {
  TypeId type = types.scalar(Int32);
  for (int i = 0; i < 50; ++i) type = record({type, type});
  EXPECT_EQ(flat_count(tree, type), uint64_t{1} << 50);
  EXPECT_FALSE(contains_object(tree, type));
}

}  // namespace
}  // namespace sheen::sema
