// Writes the module-level blocks of the bitcode.

#include <algorithm>
#include <bit>
#include <vector>

#include "base/small_vector.h"
#include "dxil/bitcode/bit_writer.h"
#include "dxil/bitcode/module.h"
#include "dxil/bitcode/numbering.h"
#include "dxil/bitcode/write_body.h"

namespace sheen::dxil::bc {
namespace {

using Fields = SmallVector<uint64_t, 64>;

void append_text(Fields& fields, std::string_view text) {
  for (const char byte : text) fields.push_back(static_cast<uint8_t>(byte));
}

void append_terminated(Fields& fields, std::string_view text) {
  append_text(fields, text);
  fields.push_back(0);
}

void append_attribute(Fields& fields, const Attribute& attribute) {
  fields.push_back(attribute.form);
  if (attribute.form == kFlagAttribute || attribute.form == kNumberAttribute) {
    fields.push_back(attribute.kind);
  } else {
    append_terminated(fields, attribute.key);
  }
  if (attribute.form == kNumberAttribute) fields.push_back(attribute.number);
  if (attribute.form == kKeyValueAttribute) append_terminated(fields, attribute.value);
}

SmallVector<Attribute> listed_attributes(const Function& function) {
  SmallVector<Attribute> list;
  for (Attributes rest = function.attributes; rest != 0; rest &= rest - 1)
    list.push_back({.kind = static_cast<uint8_t>(std::countr_zero(rest))});
  if (!function.denormal_mode.empty())
    list.push_back({.form = kKeyValueAttribute, .key = kDenormalAttribute, .value = function.denormal_mode});
  if (function.waves_include_helper_lanes) list.push_back({.form = kKeyAttribute, .key = kHelperLaneAttribute});
  return list;
}

size_t expected_words(const Module& module) {
  size_t words = 512;
  for (const Function& function : module.functions) words += function.body.operand_pool.size();
  return words;
}

class ModuleWriter {
 public:
  ModuleWriter(const Module& module, Variants variant)
      : module_(module), variant_(variant), numbers_(module, variant), out_(expected_words(module)) {}

  std::vector<uint8_t> run() {
    out_.fixed(kMagic, 32);
    out_.enter(kModuleBlock);
    out_.record(kVersion, {1});
    write_attributes();
    write_types();
    out_.text_record(kTriple, kTargetTriple);
    out_.text_record(kDataLayout, data_layout(module_.native_16bit));
    for (const Value global : numbers_.globals) write_global(module_.global(global));
    for (const Value function : numbers_.functions) write_declaration(module_.function(function));
    write_constants();
    write_metadata();
    write_symbols();
    for (const Value value : numbers_.functions) {
      const Function& function = module_.function(value);
      if (numbers_.has_body(function)) write_body(out_, module_, numbers_, function, variant_ == kDebug);
    }
    out_.leave();
    return out_.finish();
  }

 private:
  // The module's attribute lists come first, and then one for each set that the compiler's functions have. Zero for a
  // function without attributes, or whose set is not listed yet.
  uint32_t attribute_list_of(const Function& function) const {
    if (function.attribute_list != 0) return function.attribute_list;
    const auto* found = std::ranges::find_if(attribute_sets_, [&](const Function* other) {
      return other->attributes == function.attributes && other->denormal_mode == function.denormal_mode &&
             other->waves_include_helper_lanes == function.waves_include_helper_lanes;
    });
    if (found == attribute_sets_.end()) return 0;
    return module_.attribute_list_count() + static_cast<uint32_t>(found - attribute_sets_.begin()) + 1;
  }

  void write_attributes() {
    for (const Value value : numbers_.functions) {
      const Function& function = module_.function(value);
      const bool has_any =
          function.attributes != 0 || !function.denormal_mode.empty() || function.waves_include_helper_lanes;
      if (has_any && attribute_list_of(function) == 0) attribute_sets_.push_back(&function);
    }
    if (attribute_sets_.empty() && module_.attribute_list_count() == 0) return;
    SmallVector<uint64_t> last_groups{0};  // Of each list, after a zero.
    out_.enter(kAttributeGroupBlock);
    for (uint32_t list = 1; list <= module_.attribute_list_count(); ++list)
      last_groups.push_back(write_attribute_groups(module_.attribute_list(list), last_groups.back()));
    for (const Function* function : attribute_sets_)
      last_groups.push_back(write_attribute_groups(listed_attributes(*function), last_groups.back()));
    out_.leave();
    out_.enter(kAttributeBlock);
    for (size_t list = 1; list < last_groups.size(); ++list) {
      out_.begin_record(kAttributeList, last_groups[list] - last_groups[list - 1]);
      for (uint64_t group = last_groups[list - 1]; group < last_groups[list];) out_.variable(++group);
    }
    out_.leave();
  }

  // One group for each slot, numbered on from `group`. Gives the last number.
  uint64_t write_attribute_groups(std::span<const Attribute> list, uint64_t group) {
    for (size_t at = 0; at < list.size();) {
      Fields fields{++group, list[at].slot};
      for (; at < list.size() && list[at].slot == fields[1]; ++at) append_attribute(fields, list[at]);
      out_.record(kAttributeGroup, fields);
    }
    return group;
  }

  void write_types() {
    out_.enter(kTypeBlock);
    out_.define_packed_text(kStructName, false);
    out_.record(kTypeCount, {numbers_.types.size()});
    for (const TypeRef type : numbers_.types) write_type(module_[type]);
    out_.leave();
  }

  void write_type(const Type& type) {
    switch (type.kind) {
      case TypeKind::Void: return out_.begin_record(kVoidType, 0);
      case TypeKind::Half: return out_.begin_record(kHalfType, 0);
      case TypeKind::Float: return out_.begin_record(kFloatType, 0);
      case TypeKind::Double: return out_.begin_record(kDoubleType, 0);
      case TypeKind::Label: return out_.begin_record(kLabelType, 0);
      case TypeKind::Metadata: return out_.begin_record(kMetadataType, 0);
      case TypeKind::Integer: return out_.record(kIntegerType, {type.count});
      case TypeKind::Pointer: return out_.record(kPointerType, {numbers_[type.element], type.count});
      case TypeKind::Array: return out_.record(kArrayType, {type.count, numbers_[type.element]});
      case TypeKind::Vector: return out_.record(kVectorType, {type.count, numbers_[type.element]});
      case TypeKind::Struct:
        if (!type.name.empty()) out_.packed_text(type.name);
        if (type.count == kOpaqueStruct) return out_.record(kOpaqueType, {0});
        return write_members(type.name.empty() ? kLiteralStruct : kNamedStruct, type);
      case TypeKind::Function: return write_members(kFunctionType, type);
    }
  }

  void write_members(TypeCode code, const Type& type) {
    Fields fields{type.count};  // Whether a struct is packed; no function is variadic.
    if (type.element) fields.push_back(numbers_[type.element]);
    for (const TypeRef member : type.members) fields.push_back(numbers_[member]);
    out_.record(code, fields);
  }

  void write_global(const Global& global) {
    const uint64_t kind = (global.is_constant ? 1 : 0) | kExplicitGlobalType | global.address_space << 2;
    const uint64_t initializer = global.initializer ? numbers_[global.initializer] + 1 : 0;
    out_.record(kGlobalVariable,
                {numbers_[global.type], kind, initializer, static_cast<uint64_t>(global.linkage),
                 encode_alignment(global.alignment), 0, 0, 0, global.unnamed_address ? 1U : 0U, 0, 0, 0});
  }

  void write_declaration(const Function& function) {
    const bool has_body = numbers_.has_body(function);
    const Linkage linkage = has_body ? function.linkage : Linkage::External;
    out_.record(kFunction, {numbers_[function.type], 0, has_body ? 0U : 1U, static_cast<uint64_t>(linkage),
                            attribute_list_of(function), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  }

  void write_constants() {
    if (numbers_.constants.empty()) return;
    out_.enter(kConstantBlock);
    TypeRef current;
    for (const Value value : numbers_.constants) {
      const Constant& constant = module_.constant(value);
      if (constant.type != current) out_.record(kSetType, {numbers_[constant.type]});
      current = constant.type;
      write_constant(constant);
    }
    out_.leave();
  }

  void write_constant(const Constant& constant) {
    switch (constant.kind) {
      case ConstantKind::Undefined: return out_.begin_record(kUndefinedConstant, 0);
      case ConstantKind::Null: return out_.begin_record(kNullConstant, 0);
      case ConstantKind::Real: return out_.record(kRealConstant, {constant.bits});
      case ConstantKind::Integer: {
        const uint32_t spare = 64 - module_[constant.type].count;
        return out_.record(kIntegerConstant, {encode_signed(static_cast<int64_t>(constant.bits << spare) >> spare)});
      }
      case ConstantKind::Aggregate: {
        const bool is_packed = numbers_.is_packed(constant);
        out_.begin_record(is_packed ? kDataConstant : kAggregateConstant, constant.operands.size());
        for (const Value member : constant.operands) {
          out_.variable(is_packed ? module_.constant(member).bits : numbers_[member]);
        }
        return;
      }
      case ConstantKind::ElementPointer:
        return write_expression(constant.bits == 0 ? kInBoundsPointerConstant : kElementPointerConstant,
                                numbers_[module_[module_.type_of(constant.operands[0])].element], constant);
      case ConstantKind::Cast: return write_expression(kCastConstant, constant.bits, constant);
    }
  }

  void write_expression(ConstantCode code, uint64_t first_field, const Constant& constant) {
    Fields fields{first_field};
    for (const Value operand : constant.operands) {
      fields.push_back(numbers_[module_.type_of(operand)]);
      fields.push_back(numbers_[operand]);
    }
    out_.record(code, fields);
  }

  void write_metadata() {
    out_.enter(kMetadataBlock);
    out_.define_packed_text(kStringNode, false);
    for (const NodeRef node : numbers_.nodes) write_node(module_[node]);
    for (const NamedMetadata& named : module_.named_metadata) {
      if ((named.variants & variant_) == 0) continue;
      out_.text_record(kMetadataName, named.name);
      out_.begin_record(kNamedNode, named.operands.size());
      for (const NodeRef node : named.operands) out_.variable(numbers_[node]);
    }
    out_.leave();
    if (variant_ != kReflection) write_attachment_kinds();
  }

  void write_attachment_kinds() {
    out_.enter(kMetadataBlock);
    uint64_t kind = kFirstAttachmentKind;
    for (const std::string_view name : module_.attachment_names()) {
      Fields fields{kind++};
      if (name == kVariableLayoutAttachment && variant_ != kDebug) continue;
      append_text(fields, name);
      out_.record(kAttachmentKind, fields);
    }
    out_.leave();
  }

  void write_node(const Node& node) {
    switch (node.kind) {
      case NodeKind::String: return out_.packed_text(node.text);
      case NodeKind::Value:
        return out_.record(kValueNode, {numbers_[module_.type_of(node.value)], numbers_[node.value]});
      case NodeKind::Tuple:
        out_.begin_record(node.is_distinct ? kDistinctTupleNode : kTupleNode, node.operands.size());
        for (const NodeRef operand : node.operands) out_.variable(numbers_.optional(operand));
        return;
      case NodeKind::Record: return write_debug_node(node);
    }
  }

  void write_debug_node(const Node& node) {
    out_.begin_record(node.code, node.fields.size());
    size_t next = 0;
    for (size_t field = 0; field < node.fields.size(); ++field) {
      if (next == node.operands.size() || (node.node_fields >> field & 1) == 0) {
        out_.variable(node.fields[field]);
        continue;
      }
      // A location's scope is the one reference that cannot be null.
      const bool is_scope = node.code == kLocationNode && next == 0;
      out_.variable(is_scope ? numbers_[node.operands[next]] : numbers_.optional(node.operands[next]));
      ++next;
    }
  }

  void write_symbols() {
    out_.enter(kSymbolBlock);
    out_.define_packed_text(kValueSymbol, true);
    for (const Value global : numbers_.globals) write_symbol(global, module_.global(global).name);
    for (const Value function : numbers_.functions) write_symbol(function, module_.function(function).name);
    out_.leave();
  }

  void write_symbol(Value value, std::string_view name) {
    if (!name.empty()) out_.packed_text(numbers_[value], name);
  }

  const Module& module_;
  Variants variant_;
  Numbering numbers_;
  BitWriter out_;
  SmallVector<const Function*> attribute_sets_;  // The first function with each.
};

}  // namespace

std::vector<uint8_t> write(const Module& module, Variants variant) { return ModuleWriter(module, variant).run(); }

}  // namespace sheen::dxil::bc
