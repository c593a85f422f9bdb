#include "dxil/translate/translator.h"

#include <algorithm>

#include "opt/cloner.h"

namespace sheen::dxil {

using bc::Cast;
using bc::Module;
using bc::Value;

Translator::Translator(Unit& shared, ir::FunctionId id)
    : Emitter(shared.bitcode, shared.bitcode.function(shared.functions[id.index].symbol)),
      unit(shared),
      module(shared.module),
      bitcode(shared.bitcode),
      function(shared.module[id]),
      body(function.body),
      landmarks(shared.landmarks[id.index]),
      role(shared.functions[id.index]),
      record_types(module.types, bitcode, DataTypes::Form::Shader),
      strictness_(shared.options().ieee_strict ? ir::kPrecise : 0),
      held_(body.size()) {
  scalars_.reserve(body.size());
  bc::Body& target = bitcode.function(role.symbol).body;
  target.insts.reserve(size_t{body.size()} * 3 / 2);
  target.operand_pool.reserve(size_t{body.size()} * 4);
}

bc::TypeRef Translator::held_type(const ir::Type& type) const {
  if (is_opaque_handle(type)) return opaque_handle(bitcode, type.object);
  return type.is_long_vector() ? bitcode.vector(register_type(type.scalar), type.columns) : register_type(type.scalar);
}

Value Translator::raw_constant(ir::Value value, uint32_t component) {
  if (value.is_global()) return unit.global(value.global());
  if (const Value number = unit.known_number(value)) return number;
  const ir::Type& info = type(value);
  if (is_opaque_handle(info) || (info.is_long_vector() && module.constants.is_undefined(value)))
    return undefined(held_type(info));
  if (info.is_long_vector()) {
    bc::Values members;
    for (const ir::Value member : module.constants[value].members) members.push_back(scalar(member));
    return bitcode.aggregate(held_type(info), members);
  }
  if (!info.is_numeric()) {
    error("this refers to something that does not exist, such as an element beyond the end of its array");
    throw CompileAborted{};
  }
  if (info.kind == ir::TypeKind::Matrix) value = module.constants.member(value, component / info.columns);
  if (info.columns > 1) value = module.constants.member(value, component % info.columns);
  return unit.constant(value);
}

void Translator::append_scalars(ir::Value value, bc::Values& values) {
  const uint32_t count = value ? held_count(type(value)) : 0;
  for (uint32_t component = 0; component < count; ++component) values.push_back(scalar(value, component));
}

bc::Values Translator::scalars(ir::Value value) {
  bc::Values values;
  append_scalars(value, values);
  return values;
}

bool Translator::has_undefined_part(ir::Value value) {
  for (uint32_t at = 0; at < held_count(type(value)); ++at) {
    if (is_undefined(raw(value, at))) return true;
  }
  return false;
}

bc::Values Translator::arguments() {
  bc::Values values;
  for (const ir::Value value : body.operands(inst())) append_scalars(value, values);
  return values;
}

void Translator::define(std::span<const Value> values) {
  held_[current.index] = {values[0], static_cast<uint32_t>(scalars_.size())};
  scalars_.append(values);
}

void Translator::define_fields(Value aggregate) {
  bc::Values fields;
  for (uint32_t index = 0; index < result().components(); ++index) fields.push_back(field(aggregate, index));
  define(fields);
}

void Translator::define_as_part(ir::Value whole, uint32_t first_component) {
  if (whole.is_inst()) {
    held_[current.index] = {raw(whole, first_component), held_[whole.inst().index].position + first_component};
    return;
  }
  bc::Values part;
  for (uint32_t at = 0; at < result().components(); ++at) part.push_back(raw(whole, first_component + at));
  define(part);
}

void Translator::fail(std::string_view text) {
  error(text);
  define(bc::Values(result().components() + 1, bitcode.null(held_type(result()))));
}

Value Translator::convert(Value value, Scalar from, Scalar to) {
  if (register_type(from) == register_type(to)) return value;
  const bc::TypeRef target = shaped_like(value, register_type(to));
  if (to == Scalar::Bool) {
    return compare(is_float(from) ? bc::Predicate::UnorderedNe : bc::Predicate::Ne,
                   {value, bitcode.null(type_of(value))});
  }
  // The ids of the scalar types grow with their width.
  const bool widens = register_type(from).index < register_type(to).index;
  if (is_float(from) && is_float(to)) return cast(widens ? Cast::FpExt : Cast::FpTrunc, value, target);
  if (is_float(from)) return cast(is_signed(to) ? Cast::FpToSi : Cast::FpToUi, value, target);
  if (is_float(to)) return cast(is_signed(from) ? Cast::SiToFp : Cast::UiToFp, value, target);
  if (!widens) return cast(Cast::Trunc, value, target);
  return extend(value, target, is_signed(from));
}

Value Translator::to_stored(Value value) {
  if (component_of(type_of(value)) != Module::kI1) return value;
  if (const auto truth = unit.number(value)) return i32(static_cast<uint32_t>(*truth));
  return cast(Cast::ZExt, value, shaped_like(value, Module::kI32));
}

Value Translator::from_stored(Value value, Scalar to) {
  return to == Scalar::Bool ? convert(value, Scalar::Uint32, to) : value;
}

Value Translator::dx(DxOp op, bc::TypeRef overload, std::span<const Value> arguments) {
  // DXIL has no precise operation of minimum precision, which may always be computed at 32 bits instead.
  const auto is_half = [&](Value argument) { return type_of(argument) == overload; };
  if (is_precise() && component_of(overload) == Module::kHalf && !bitcode.native_16bit &&
      record_of(op).signature[0] == 'o' && std::ranges::any_of(arguments, is_half)) {
    const bc::TypeRef floats = shaped_like(*std::ranges::find_if(arguments, is_half), Module::kFloat);
    bc::Values wide;
    for (const Value argument : arguments) {
      wide.push_back(is_half(argument) ? cast(Cast::FpExt, argument, floats) : argument);
    }
    return cast(Cast::FpTrunc, dx(op, floats, wide), overload);
  }
  check_allowed(op, overload);
  const Value opcode = i32(static_cast<uint32_t>(op));
  return call({unit.ops.declare(op, overload), opcode}, arguments);
}

void Translator::check_allowed(DxOp op, bc::TypeRef overload) {
  const uint16_t bit = Module::is_basic(overload) ? 1U << overload.index : 0;
  uint16_t& allowed = allowed_overloads_[static_cast<size_t>(op)];
  if ((allowed & bit) != 0 || !unit.options().dxil.check_rules) return;
  const std::string problem = unit.ops.violation(op, overload, role.stage);
  if (!problem.empty()) return error(problem);
  allowed |= bit;
}

namespace {

bool asks_for_helper_lanes(const Unit& unit) {
  for (const ir::FunctionId function : unit.module.function_ids()) {
    for (const ir::InstId id : unit.landmarks[function.index].operations) {
      if (unit.module[function].body[id].op == Op::IsHelperLane) return true;
    }
  }
  return false;
}

// Libraries run this function before any of their shaders.
void list_initializer(Unit& unit, Value function) {
  Module& bitcode = unit.bitcode;
  const bc::TypeRef data = bitcode.pointer(Module::kI8);
  const bc::TypeRef members[] = {Module::kI32, bitcode.type_of(function), data};
  const bc::TypeRef record = bitcode.intern(bc::Type{.kind = bc::TypeKind::Struct, .members = members});
  constexpr uint32_t kLowestPriority = 65535;
  const Value fields[] = {bitcode.i32(kLowestPriority), function, bitcode.null(data)};
  const Value only = bitcode.aggregate(record, fields);
  const bc::TypeRef list = bitcode.array(record, 1);
  bitcode.add_global({.name = "llvm.global_ctors",
                      .type = list,
                      .linkage = bc::Linkage::Appending,
                      .initializer = bitcode.aggregate(list, {&only, 1})});
}

}  // namespace

void translate(Unit& unit) {
  ir::Module& module = unit.module;
  if (!unit.has_model(6) && asks_for_helper_lanes(unit)) {
    unit.helper_state = unit.bitcode.add_global({.name = "dx.ishelper",
                                                 .type = Module::kI32,
                                                 .linkage = bc::Linkage::Internal,
                                                 .alignment = 4,
                                                 .initializer = unit.bitcode.i32(0)});
  }
  for (const ir::FunctionId id : module.function_ids()) {
    if (!opt::is_defined(module[id])) continue;
    Translator translator(unit, id);
    translate_body(translator);
    remove_dead_instructions(unit.bitcode, unit.bitcode.function(translator.role.symbol).body);
  }
  if (module.initializer) {
    list_initializer(unit, unit.functions[module.initializer.index].symbol);
  }
}

}  // namespace sheen::dxil
