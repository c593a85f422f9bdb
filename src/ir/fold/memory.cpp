// Folds of addresses, and of loads from globals whose contents are known.

#include "ir/fold/folder.h"

namespace sheen::ir {
namespace {

Value load_handle(Folder& f, const Global& global, std::span<const Value> indices) {
  Builder& builder = f.builder;
  Value flat = builder.uint(0);
  TypeId array = global.type;
  for (const Value index : indices) {
    const Type& dimension = builder.types()[array];
    const Value scaled = builder.binary(Op::Mul, flat, builder.uint(dimension.count));
    flat = builder.binary(Op::Add, scaled, builder.convert(index, Scalar::Uint32));
    array = dimension.element;
  }
  return builder.emit(Op::Handle, f.type, {flat}, {.imm = global.resource.index});
}

Value load_initializer(Folder& f, const Global& global, std::span<const Value> indices) {
  Value value = global.initializer;
  if (!value) return {};
  for (const Value index : indices) {
    if (!index.is_constant()) return {};
    const uint64_t position = f.constants[index].bits;
    if (position >= f.builder.types().member_count(f.constants[value].type)) return {};
    value = f.constants.member(value, static_cast<uint32_t>(position));
  }
  return value;
}

}  // namespace

// An index has one spelling, whatever its signedness.
Value fold_access(Folder& f) {
  Value& index = f.operands[1];
  if (index.is_constant()) {
    const Constant& constant = f.constants[index];
    if (constant.type != Types::kUint || constant.kind == ConstantKind::Undefined) {
      index = f.constants.uint(static_cast<uint32_t>(constant.bits));
    }
  } else if (const Match conversion = f.match(index, Op::Convert)) {
    const TypeId source = f.builder.type_of(conversion.a);
    if (source == Types::kInt || source == Types::kUint) index = conversion.a;
  }
  return {};
}

Value fold_load(Folder& f) {
  Module& module = f.builder.module();
  const Space space = module.space_of(f.builder.body(), f.a());
  if (space != Space::Resource && space != Space::Constant) return {};
  const PointerPath path = module.trace(f.builder.body(), f.a());
  const Global& global = module.globals[path.root.global()];
  return space == Space::Resource ? load_handle(f, global, path.indices) : load_initializer(f, global, path.indices);
}

}  // namespace sheen::ir
