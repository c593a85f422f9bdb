// Folds of addresses, and of loads from globals whose contents are known.

#include <algorithm>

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

// Whether any index gives the same. Long tables are not searched, so that each load takes a bounded time.
bool repeats_one_member(const Constant& table) {
  constexpr size_t kLongestSearched = 1024;
  return !table.members.empty() && table.members.size() <= kLongestSearched &&
         std::ranges::all_of(table.members, [&](Value member) { return member == table.members[0]; });
}

// HLSL 2016 follows FXC, where an index outside a local array of resources gives its first element.
bool falls_back_to_first(const Folder& f, uint64_t index) {
  Module& module = f.builder.module();
  if (!module.context.options.language.follows_fxc()) return false;
  const TypeId array = f.builder.pointee(f.a());
  return module.types[module.types.innermost(array)].kind == TypeKind::Object &&
         module.space_of(f.body, f.a()) == Space::Function && index >= module.types[array].count;
}

Value load_initializer(Folder& f, const Global& global, std::span<const Value> indices) {
  Value value = global.initializer;
  if (!value) return {};
  for (const Value index : indices) {
    if (!index.is_constant() && !repeats_one_member(f.constants[value])) return {};
    const uint64_t position = index.is_constant() ? f.constants[index].bits : 0;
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
    if (falls_back_to_first(f, f.constants[index].bits)) index = f.constants.uint(0);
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
