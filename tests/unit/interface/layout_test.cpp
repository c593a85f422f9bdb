#include "interface/layout.h"

#include "unit/interface/fixture.h"

namespace sheen::iface {
namespace {

using enum LayoutRules;
using Offsets = std::vector<uint32_t>;

class Layouts : public InterfaceTest {
 protected:
  Layout layout(TypeId type, LayoutRules rules) { return LayoutEngine(types, arena, rules).of(type); }
  Offsets offsets(TypeId type, LayoutRules rules) {
    const std::span<const uint32_t> placed = layout(type, rules).field_offsets;
    return {placed.begin(), placed.end()};
  }
  const ast::Annotations* packed_at(uint32_t offset) { return arena.make(ast::Annotations{.pack_offset = offset}); }

  const Field number{.type = Types::kFloat};
};

TEST_F(Layouts, EachRuleSetPlacesVectorsMatricesArraysAndStructs) {
  const TypeId type = record({number,
                              {.type = floats(3)},
                              {.type = record({{.type = floats(3)}})},
                              {.type = matrix(2, 3)},
                              {.type = matrix(2, 3), .row_major = true},
                              {.type = types.array(Types::kInt, 3)},
                              {.type = types.array(floats(2), 2)}});
  EXPECT_EQ(offsets(type, ConstantBuffer), (Offsets{0, 4, 16, 32, 80, 112, 160}));
  EXPECT_EQ(offsets(type, VulkanConstantBuffer), (Offsets{0, 4, 16, 32, 80, 112, 160}));
  EXPECT_EQ(offsets(type, RelaxedStd140), (Offsets{0, 4, 16, 32, 80, 112, 160}));
  EXPECT_EQ(offsets(type, Std140), (Offsets{0, 16, 32, 48, 96, 128, 176}));
  EXPECT_EQ(offsets(type, RelaxedStd430), (Offsets{0, 4, 16, 32, 64, 96, 112}));
  EXPECT_EQ(offsets(type, Std430), (Offsets{0, 16, 32, 48, 80, 112, 128}));
  for (const LayoutRules rules : {Structured, VulkanStructured, Scalar}) {
    EXPECT_EQ(offsets(type, rules), (Offsets{0, 4, 16, 28, 52, 76, 88}));
  }
}

TEST_F(Layouts, OnlyDirect3DPacksIntoTheLastRowOfAnAggregate) {
  const TypeId type = record({{.type = types.array(floats(2), 2)}, number, {.type = record({number})}, number});
  EXPECT_EQ(offsets(type, ConstantBuffer), (Offsets{0, 24, 32, 36}));
  EXPECT_EQ(offsets(type, RelaxedStd140), (Offsets{0, 32, 48, 64}));
}

TEST_F(Layouts, AMatrixOfOneRowIsAVectorExceptInColumnMajorConstants) {
  const TypeId type = record({number, {.type = matrix(1, 3)}, number});
  EXPECT_EQ(offsets(type, ConstantBuffer), (Offsets{0, 16, 52}));
  EXPECT_EQ(offsets(type, VulkanConstantBuffer), (Offsets{0, 16, 52}));
  EXPECT_EQ(offsets(type, RelaxedStd140), (Offsets{0, 4, 16}));
}

TEST_F(Layouts, AVectorLongerThanARowKeepsItsAlignment) {
  const TypeId type = record({number, {.type = types.vector(sheen::Scalar::Float64, 3)}});
  EXPECT_EQ(offsets(type, ConstantBuffer), (Offsets{0, 16}));
  EXPECT_EQ(offsets(type, RelaxedStd430), (Offsets{0, 32}));
  EXPECT_EQ(offsets(type, Structured), (Offsets{0, 8}));
}

TEST_F(Layouts, AnEmptyStructStartsARow) {
  const TypeId type = record({number, {.type = record({})}, number});
  EXPECT_EQ(offsets(type, ConstantBuffer), (Offsets{0, 16, 16}));
  EXPECT_EQ(offsets(type, Std140), (Offsets{0, 16, 16}));
  EXPECT_EQ(offsets(type, Std430), (Offsets{0, 4, 4}));
}

TEST_F(Layouts, MinimumPrecisionHasRowsOfItsOwnOnlyInABlock) {
  const std::vector<Field> fields{number, {.type = types.scalar(sheen::Scalar::MinFloat16)}, number};
  EXPECT_EQ(offsets(record(fields, {.name = "C", .is_block = true}), ConstantBuffer), (Offsets{0, 16, 32}));
  EXPECT_EQ(offsets(record(fields), ConstantBuffer), (Offsets{0, 4, 8}));
}

TEST_F(Layouts, AConstantMatrixOf16BitsEndsInPadding) {
  const Field half{.type = types.scalar(sheen::Scalar::Float16)};
  const Field column{.type = types.matrix(sheen::Scalar::Float16, 3, 1)};
  const std::vector<Field> fields{half, half, half, column, half, {.type = types.matrix(sheen::Scalar::Float16, 2, 2)},
                                  half};
  EXPECT_EQ(offsets(record(fields), ConstantBuffer), (Offsets{0, 2, 4, 6, 18, 32, 56}));
  EXPECT_EQ(offsets(record(fields, {.name = "C", .is_block = true}), ConstantBuffer),
            (Offsets{0, 2, 4, 16, 28, 32, 56}));
  EXPECT_EQ(offsets(record(fields), Structured), (Offsets{0, 2, 4, 6, 12, 14, 22}));
}

TEST_F(Layouts, FieldsWithoutAnOffsetFollowThoseWithOne) {
  const std::vector<Field> fields{number, {.type = Types::kFloat, .annotations = packed_at(32)}, number};
  const TypeId block = record(fields, {.name = "C", .is_block = true});
  EXPECT_EQ(offsets(block, ConstantBuffer), (Offsets{36, 32, 40}));
  EXPECT_EQ(layout(block, ConstantBuffer).size, 44U);
  EXPECT_EQ(offsets(block, RelaxedStd140), (Offsets{0, 32, 36}));
  EXPECT_EQ(offsets(record(fields, {.name = "$Globals", .is_block = true}), RelaxedStd140), (Offsets{36, 32, 40}));
}

TEST_F(Layouts, AStructuredElementIsPaddedToItsAlignment) {
  const TypeId element = record({{.type = types.scalar(sheen::Scalar::Float64)}, number});
  EXPECT_EQ(layout(element, Structured).size, 16U);
  EXPECT_EQ(layout(types.array(element, Type::kUnbounded), Scalar).array_stride, 16U);
  EXPECT_EQ(layout(element, ConstantBuffer).size, 12U);
}

}  // namespace
}  // namespace sheen::iface
