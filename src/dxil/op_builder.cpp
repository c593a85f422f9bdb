#include "dxil/op_builder.h"

#include <fmt/core.h>

#include <bit>

#include "base/small_vector.h"
#include "dxil/data_types.h"

namespace sheen::dxil {
namespace {

using bc::Module;
using bc::TypeRef;

struct ScalarSpelling {
  char letter;
  std::string_view suffix;
  std::string_view description;
};

// By the ids that every bitcode module gives these types.
constexpr ScalarSpelling kOverloadTypes[] = {
    {'v', "", ""},
    {'h', "f16", "16-bit floats"},
    {'f', "f32", "32-bit floats"},
    {'d', "f64", "doubles"},
    {'1', "i1", "booleans"},
    {'b', "i8", "8-bit integers"},
    {'w', "i16", "16-bit integers"},
    {'i', "i32", "32-bit integers"},
    {'l', "i64", "64-bit integers"},
};

// By Effect.
constexpr bc::Attributes kAttributes[] = {bc::kReadNone,           bc::kReadOnly,    0,
                                          bc::kArgumentMemoryOnly, bc::kNoDuplicate, bc::kNoReturn};

bool allows_stage(const OpConstraints& constraints, Stage stage) { return (constraints.stages & mask_of(stage)) != 0; }

}  // namespace

std::string list_stages(StageMask stages) {
  uint32_t rest = stages & ~mask_of(Stage::Library);
  std::string text;
  while (rest != 0) {
    text += name_of(static_cast<Stage>(std::countr_zero(rest)));
    rest &= rest - 1;
    if (rest != 0) text += std::has_single_bit(rest) ? " and " : ", ";
  }
  return text;
}

bool OpBuilder::allows_overload(DxOp op, uint8_t minor, TypeRef overload) const {
  const std::string_view letters = constraints_of(op, minor).overloads;
  if (letters.empty()) return overload == Module::kVoid;
  if (bitcode_[overload].kind == bc::TypeKind::Vector) {
    if (minor < 9 || (record_of(op).traits & kOnVectors) == 0) return false;
    overload = bitcode_[overload].element;
  }
  return letters.find(Module::is_basic(overload) ? kOverloadTypes[overload.index].letter : 'u') !=
         std::string_view::npos;
}

bool OpBuilder::has_overload(DxOp op, TypeRef overload) const { return allows_overload(op, kLatestMinor, overload); }

std::string OpBuilder::violation(DxOp op, TypeRef overload, Stage stage) const {
  const auto allows = [&](uint8_t minor) {
    return allows_stage(constraints_of(op, minor), stage) && allows_overload(op, minor, overload);
  };
  if (allows(model_.minor)) return {};

  const OpRecord& record = record_of(op);
  const OpConstraints latest = constraints_of(op, kLatestMinor);
  const std::string_view operands =
      Module::is_basic(overload) ? kOverloadTypes[overload.index].description : "this type";
  if (!allows_stage(latest, stage)) {
    return fmt::format("'{}' is not available in {} shaders, only in {} shaders", record.hlsl_name, name_of(stage),
                       list_stages(latest.stages));
  }
  if (!allows(kLatestMinor)) return fmt::format("'{}' does not take {}", record.hlsl_name, operands);
  uint8_t minor = model_.minor;
  while (!allows(minor)) ++minor;
  if (minor == record.first_minor) return fmt::format("'{}' needs shader model 6.{}", record.hlsl_name, minor);
  if (allows_overload(op, minor - 1, overload)) {
    return fmt::format("'{}' needs shader model 6.{} in {} shaders", record.hlsl_name, minor, name_of(stage));
  }
  return fmt::format("'{}' on {} needs shader model 6.{}", record.hlsl_name, operands, minor);
}

std::string OpBuilder::suffix_of(TypeRef overload) const {
  if (overload == Module::kVoid) return {};
  if (Module::is_basic(overload)) return fmt::format(".{}", kOverloadTypes[overload.index].suffix);
  const bc::Type& type = bitcode_[overload];
  if (type.kind == bc::TypeKind::Vector) return fmt::format(".v{}{}", type.count, suffix_of(type.element).substr(1));
  return fmt::format(".{}", type.kind == bc::TypeKind::Pointer ? bitcode_[type.element].name : type.name);
}

std::string OpBuilder::function_name(const OpRecord& record, TypeRef overload) const {
  return fmt::format("dx.op.{}{}", record.class_name, suffix_of(overload));
}

TypeRef OpBuilder::function_type(const OpRecord& record, TypeRef overload) {
  SmallVector<TypeRef, 20> parameters{Module::kI32};
  for (const char letter : record.signature.substr(2)) parameters.push_back(type_of(letter, overload));
  TypeRef result = type_of(record.signature[0], overload);
  if (bitcode_[overload].kind == bc::TypeKind::Vector && (record.signature[0] == '1' || record.signature[0] == 'i'))
    result = bitcode_.vector(result, bitcode_[overload].count);
  return bitcode_.function_type(result, parameters);
}

// The operations of one class share a function for each overload.
bc::Value OpBuilder::find_or_add(const OpRecord& record, TypeRef overload) {
  for (const Declared& known : declared_) {
    if (known.overload == overload && known.class_name == record.class_name) return known.function;
  }
  const bc::Value function = bitcode_.add_function({
      .name = bitcode_.arena().copy_text(function_name(record, overload)),
      .type = function_type(record, overload),
      .attributes = bc::kNoUnwind | kAttributes[static_cast<size_t>(record.effect)],
  });
  declared_.push_back({record.class_name, overload, function});
  return function;
}

TypeRef OpBuilder::type_of(char letter, TypeRef overload) {
  constexpr TypeRef i32 = Module::kI32;
  const TypeRef o = overload;
  switch (letter) {
    case 'o': return overload;
    case 'H': return bitcode_.named_struct("dx.types.Handle", {bitcode_.pointer(Module::kI8)});
    case 'e': return bitcode_[overload].element;
    case 'O': return opaque_handle(bitcode_, ObjectKind::HitObject);
    case 'N': return opaque_handle(bitcode_, ObjectKind::NodeOutput);
    case 'r': return opaque_handle(bitcode_, ObjectKind::ThreadInput);
    case 'I': return bitcode_.named_struct("dx.types.NodeInfo", {i32, i32});
    case 'J': return bitcode_.named_struct("dx.types.NodeRecordInfo", {i32, i32});
    case 'P': return bitcode_.named_struct("dx.types.ResourceProperties", {i32, i32});
    case 'B': return bitcode_.named_struct("dx.types.ResBind", {i32, i32, i32, Module::kI8});
    case 'D': return bitcode_.named_struct("dx.types.Dimensions", {i32, i32, i32, i32});
    case 'S': return bitcode_.named_struct("dx.types.SamplePos", {Module::kFloat, Module::kFloat});
    case 'X': return bitcode_.named_struct("dx.types.splitdouble", {i32, i32});
    case '2': return bitcode_.named_struct("dx.types.twoi32", {i32, i32});
    case '4': return bitcode_.named_struct("dx.types.fouri32", {i32, i32, i32, i32});
    case 'C': return bitcode_.named_struct("dx.types.i32c", {i32, Module::kI1});
    case 'T':
      if (bitcode_[o].kind == bc::TypeKind::Vector)
        return bitcode_.named_struct("dx.types.ResRet" + suffix_of(o), {o, i32});
      return bitcode_.named_struct("dx.types.ResRet" + suffix_of(o), {o, o, o, o, i32});
    case 'V': return bitcode_.named_struct(o == i32 ? "dx.types.fouri32" : "dx.types.fouri16", {o, o, o, o});
    case 'R': {
      const SmallVector<TypeRef> members(16 / bitcode_.size_of(o), o);
      return bitcode_.named_struct("dx.types.CBufRet" + suffix_of(o) + (members.size() == 8 ? ".8" : ""), members);
    }
    default: break;
  }
  uint32_t index = 0;
  while (kOverloadTypes[index].letter != letter) ++index;
  return TypeRef(index);
}

}  // namespace sheen::dxil
