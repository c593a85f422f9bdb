#include "dxil/unit.h"

#include <bit>
#include <string>
#include <vector>

#include "base/half.h"
#include "base/small_vector.h"
#include "dxil/function_order.h"

namespace sheen::dxil {
namespace {

using ir::TypeKind;

std::string_view denormal_mode(const ir::Function& function, const Options& options) {
  const Denormals mode = function.denormals.value_or(options.denormals);
  if (mode == Denormals::Any || function.linkage == ir::Linkage::Imported) return {};
  return mode == Denormals::Preserve ? "preserve" : "ftz";
}

std::vector<Landmarks> landmarks_of(const ir::Module& module) {
  const ir::Body nothing;
  std::vector<Landmarks> landmarks;
  landmarks.reserve(module.functions.size());
  for (const ir::Function& function : module.functions)
    landmarks.emplace_back(function.is_dead ? nothing : function.body);
  return landmarks;
}

}  // namespace

Unit::Unit(ir::Module& source, bc::Module& target, Summary& result)
    : module(source),
      bitcode(target),
      summary(result),
      landmarks(landmarks_of(source)),
      ops(target, options().model),
      resources(source, landmarks, target, ops, result),
      data_types(source.types, target, is_library() ? DataTypes::Form::Library : DataTypes::Form::Shader),
      functions(source.functions.size()),
      globals_(source.globals.size()) {
  declare_functions();
}

void Unit::declare_functions() {
  for (FunctionRole& role : functions) role.stage = options().stage;
  for (uint32_t index = 0; index < module.entries.size(); ++index) {
    const ir::Entry& entry = module.entries[index];
    for (const ir::FunctionId id : {entry.function, entry.patch_function}) {
      if (id) functions[id.index] = {.stage = entry.interface_data.stage, .entry = index};
    }
  }
  for (const ir::FunctionId id : live_functions_in_order(module)) {
    const ir::Function& function = module[id];
    FunctionRole& role = functions[id.index];
    SmallVector<bc::TypeRef> parameters;
    for (const ir::TypeId parameter : function.parameters) parameters.push_back(value_type(parameter));
    bc::Function symbol{
        .name = function.mangled_name.empty() ? function.name : function.mangled_name,
        .type = bitcode.function_type(value_type(function.result), parameters),
        .linkage = function.linkage == ir::Linkage::Internal ? bc::Linkage::Internal : bc::Linkage::External,
        .attributes = bc::kNoUnwind | (function.is_noinline && !role.entry ? bc::kNoInline : 0),
        .denormal_mode = denormal_mode(function, options()),
    };
    if (role.entry) {
      const ir::Entry& entry = module.entries[*role.entry];
      symbol.waves_include_helper_lanes = entry.interface_data.attributes->wave_ops_include_helper_lanes;
      if (!is_library() && entry.function == id) symbol.name = entry.interface_data.name;
    }
    role.symbol = bitcode.add_function(std::move(symbol));
    role.position = static_cast<uint32_t>(summary.functions.size());
    summary.functions.push_back({.source = id, .symbol = role.symbol});
  }
}

void Unit::error(ir::Location location, std::string_view text) const {
  module.context.diags.error(location.source, "{}", text);
  module.note_call_chain(location);
}

bc::Value Unit::constant(ir::Value value) {
  const uint32_t index = value.constant().index;
  if (index >= constants_.size()) constants_.resize(module.constants.size());
  if (constants_[index]) return constants_[index];
  const ir::Constant& source = module.constants[value];
  const Scalar scalar = module.types[source.type].scalar;
  if (source.kind == ir::ConstantKind::Undefined) return bitcode.undefined(register_type(scalar));
  const uint64_t bits = scalar == Scalar::MinFloat16
                            ? double_to_half(std::bit_cast<float>(static_cast<uint32_t>(source.bits)))
                            : source.bits;
  return constants_[index] = bitcode.number(register_type(scalar), bits);
}

bc::Value Unit::stored_constant(ir::Value value, bc::TypeRef type, bool row_major) {
  if (module.constants.is_undefined(value)) return bitcode.null(type);
  const ir::TypeId source = module.constants[value].type;
  const ir::Type& info = module.types[source];
  if (info.kind == TypeKind::Scalar) return bitcode.number(type, bitcode.constant(constant(value)).bits);
  if (info.kind == TypeKind::Matrix) return stored_matrix(value, type, row_major);
  std::vector<bc::Value> members(module.types.member_count(source));
  for (uint32_t at = 0; at < members.size(); ++at) {
    const bool orientation = info.kind == TypeKind::Struct ? module.types.fields(source)[at].row_major : row_major;
    members[at] = stored_constant(module.constants.member(value, at), bitcode.member(type, at), orientation);
  }
  return bitcode.aggregate(type, members);
}

bc::Value Unit::stored_matrix(ir::Value value, bc::TypeRef type, bool row_major) {
  if (bitcode[type].kind == bc::TypeKind::Struct) {
    const bc::Value lines = stored_matrix(value, bitcode.member(type, 0), row_major);
    return bitcode.aggregate(type, {&lines, 1});
  }
  const ir::Type& matrix = module.types[module.constants[value].type];
  const bc::TypeRef line_type = bitcode[type].element;
  SmallVector<bc::Value, 4> lines;
  SmallVector<bc::Value, 4> line;
  for (uint32_t at = 0; at < matrix.components(); ++at) {
    ir::Value scalar = module.constants.member(value, row_major ? at / matrix.columns : at % matrix.rows);
    if (matrix.columns > 1)
      scalar = module.constants.member(scalar, row_major ? at % matrix.columns : at / matrix.rows);
    line.push_back(stored_constant(scalar, bitcode[line_type].element, false));
    if (line.size() < bitcode[line_type].count) continue;
    lines.push_back(bitcode.aggregate(line_type, line));
    line.clear();
  }
  return bitcode.aggregate(type, lines);
}

bc::TypeRef Unit::variable_type(ir::TypeId type) {
  const ir::TypeId leaf = module.types.innermost(type);
  return leaf == type ? data_types.of(type) : bitcode.array(data_types.of(leaf), module.types.flat_length(type));
}

void Unit::append_elements(ir::Value array, bc::TypeRef element, std::vector<bc::Value>& elements) {
  const ir::Type& info = module.types[module.constants[array].type];
  if (info.kind != TypeKind::Array) return elements.push_back(stored_constant(array, element, false));
  for (uint32_t at = 0, count = info.count; at < count; ++at) {
    append_elements(module.constants.member(array, at), element, elements);
  }
}

bc::Value Unit::initial_value(const ir::Global& source, bc::TypeRef type) {
  if (!source.initializer || module.constants.is_undefined(source.initializer)) return bitcode.null(type);
  if (module.types[source.type].kind != TypeKind::Array) return stored_constant(source.initializer, type, false);
  std::vector<bc::Value> elements;
  append_elements(source.initializer, bitcode[type].element, elements);
  return bitcode.aggregate(type, elements);
}

bc::Value Unit::global(ir::GlobalId id) {
  if (globals_[id.index]) return globals_[id.index];
  const ir::Global& source = module.globals[id];
  bc::Global global{.name = source.name, .type = variable_type(source.type)};
  // A struct named `llvm` or `dx` splits into variables whose names are reserved.
  if (source.name.starts_with("llvm.") || source.name.starts_with("dx.")) {
    global.name = module.context.arena.copy_text("_" + std::string(source.name));
  }
  global.alignment = bitcode.alignment_of(global.type);
  if (source.space == ir::Space::GroupShared) {
    global.address_space = kGroupSharedSpace;
    if (is_library() && !source.is_external) global.linkage = bc::Linkage::Internal;
    global.initializer = bitcode.undefined(global.type);
  } else {
    global.linkage = bc::Linkage::Internal;
    global.is_constant = source.space == ir::Space::Constant;
    global.unnamed_address = true;
    global.initializer = initial_value(source, global.type);
  }
  return globals_[id.index] = bitcode.add_global(global);
}

bc::TypeRef Unit::value_type(ir::TypeId type) {
  const ir::Type& info = module.types[type];
  if (passes_by_address(info)) return bitcode.pointer(data_types.of(type));
  // DXC's linker cannot take apart a matrix whose first row is constant. An offline library may pass a vector instead.
  const bool is_struct = info.kind == TypeKind::Matrix && options().model != kOfflineModel;
  if (!info.is_numeric() || is_struct) return data_types.of(type);
  const bc::TypeRef component = register_type(info.scalar);
  return info.kind == TypeKind::Scalar ? component : bitcode.vector(component, info.components());
}

std::optional<uint64_t> Unit::number(bc::Value value) const {
  if (!value.is(bc::ValueKind::Constant)) return {};
  const bc::Constant& known = bitcode.constant(value);
  if (known.kind != bc::ConstantKind::Integer && known.kind != bc::ConstantKind::Real) return {};
  return known.bits;
}

}  // namespace sheen::dxil
