#include <algorithm>

#include "dxil/bitcode/codes.h"
#include "dxil/listing/printer.h"
#include "dxil/reflection/metadata_view.h"

namespace sheen::dxil {
namespace {

using bc::Opcode;
using bc::Value;
using bc::ValueKind;
using Values = std::span<const Value>;

constexpr std::pair<uint16_t, std::string_view> kOperationNames[] = {
#define SHEEN_DX_OP(opcode, name, ...) {opcode, #name},
#include "dxil/dx_ops.def"
#undef SHEEN_DX_OP
};

std::string linkage_name(bc::Linkage linkage) {
  const std::string word(word_for(bc::kLinkages, uint32_t(linkage)));
  return word.empty() || linkage == bc::Linkage::External ? "" : word + " ";
}

std::string alignment(uint32_t bytes) { return bytes ? fmt::format(", align {}", bytes) : ""; }

// Those of one slot, each after a space.
std::string attributes_in(std::span<const bc::Attribute> list, uint32_t slot) {
  std::string text;
  for (const bc::Attribute& attribute :
       std::span(std::ranges::lower_bound(list, slot, {}, &bc::Attribute::slot), list.end())) {
    if (attribute.slot != slot) break;
    if (attribute.form == bc::kKeyAttribute || attribute.form == bc::kKeyValueAttribute) {
      text += " " + in_quotes(attribute.key) + (attribute.value.empty() ? "" : "=" + in_quotes(attribute.value));
    } else if (const std::string_view flag = word_for(bc::kFlagAttributes, attribute.kind); !flag.empty()) {
      append(text, " {}", flag);
    } else if (attribute.kind == bc::kAlignAttribute) {
      append(text, " align {}", attribute.number);
    } else if (const std::string_view word = word_for(bc::kNumberAttributes, attribute.kind); !word.empty()) {
      append(text, " {}({})", word, attribute.number);
    }
  }
  return text;
}

// The attributes of a function or call as a whole stand at the end of the listing, under a number.
struct AttributeGroups {
  std::map<std::string, size_t> numbers;
  std::string definitions;

  std::string reference_to(std::span<const bc::Attribute> list) {
    const std::string attributes = attributes_in(list, bc::kFunctionAttributeSlot);
    if (attributes.empty()) return "";
    const auto [entry, is_new] = numbers.try_emplace(attributes, numbers.size());
    if (is_new) append(definitions, "attributes #{} = {{{} }}\n", entry->second, attributes);
    return fmt::format(" #{}", entry->second);
  }
};

class BodyPrinter {
 public:
  BodyPrinter(const bc::Module& module, Spelling& spell, AttributeGroups& groups, const bc::Function& function)
      : module_(module), spell_(spell), groups_(groups), function_(function), body_(function.body) {
    // Parameters, blocks and results share one sequence of numbers.
    auto next = uint32_t(module[function.type].members.size());
    labels_.push_back(next++);
    predecessors_.resize(body_.label_blocks.size());
    for (const bc::Inst& inst : body_.insts) {
      results_.push_back(inst.type == bc::Module::kVoid ? 0 : next++);
      if (!inst.is_terminator()) continue;
      for (const Value target : body_.operands(inst)) {
        if (target.is(ValueKind::Label)) append(predecessors_[target.index()], ", %{}", labels_.back());
      }
      labels_.push_back(next++);
    }
  }

  void print(std::string& text) {
    size_t block = 0;
    for (size_t i = 0; i < body_.insts.size(); ++i) {
      const bc::Inst& inst = body_.insts[i];
      text += inst.type == bc::Module::kVoid ? "  " : fmt::format("  %{} = ", results_[i]);
      text += instruction(inst, body_.operands(inst));
      const bc::DebugLocation location = body_.debug.empty() ? bc::DebugLocation() : body_.debug[i];
      if (location.scope) text += ", !dbg " + spell_.location(location);
      if (inst.attachment) text += attachment(inst.attachment_kind, inst.attachment);
      for (const bc::ExtraAttachment& extra : body_.extra_attachments_of(uint32_t(i)))
        text += attachment(extra.kind, extra.node);
      if (inst.opcode == Opcode::DebugCall) {
        text += variable_comment(body_.operands(inst));
      } else if (location.scope && location.line != 0) {
        append(text, " ; line:{} col:{}", location.line, location.column);
      }
      if (inst.opcode == Opcode::Call) text += operation_comment(body_.operands(inst));
      text += '\n';
      if (!inst.is_terminator() || ++block == predecessors_.size()) continue;
      const std::string& from = predecessors_[block];
      append(text, "\n; <label>:{:<39} ; {}\n", labels_[block],
             from.empty() ? "No predecessors!" : "preds =" + from.substr(1));
    }
  }

 private:
  std::string name(Value value) {
    if (value.is(ValueKind::Inst)) return fmt::format("%{}", results_[value.index()]);
    if (value.is(ValueKind::Label)) return fmt::format("%{}", labels_[value.index()]);
    if (value.is(ValueKind::Node)) return spell_.node(bc::NodeRef(value.index()));
    return value.is(ValueKind::Parameter) ? fmt::format("%{}", value.index()) : spell_.value(value);
  }
  bc::TypeRef type_of(Value value) const { return module_.type_of(function_, value); }
  std::string typed(Value value) {
    return (value.is(ValueKind::Label) ? "label" : spell_.type(type_of(value))) + " " + name(value);
  }
  std::string list(Values values) {
    std::string text;
    for (const Value value : values) text += (text.empty() ? "" : ", ") + typed(value);
    return text;
  }
  std::string pointee(Value pointer) {
    const bc::TypeRef element = module_[type_of(pointer)].element;
    return spell_.type(element ? element : bc::Module::kVoid);
  }

  std::string attachment(bc::Attachment kind, bc::NodeRef node) {
    return fmt::format(", {} {}", metadata_name(module_.attachment_names()[size_t(kind)]), spell_.node(node));
  }

  // The last two arguments are the variable, and the piece of it.
  std::string variable_comment(Values operands) {
    const auto record = [&](size_t from_end, bc::MetadataCode code) {
      const Value operand = operands[operands.size() - from_end];
      const bc::Node* node = operand.is(ValueKind::Node) ? &module_[bc::NodeRef(operand.index())] : nullptr;
      return node != nullptr && node->code == code ? node : nullptr;
    };
    const bc::Node* variable = record(2, bc::kLocalVariableNode);
    const bc::Node* piece = record(1, bc::kExpressionNode);
    if (variable == nullptr || piece == nullptr || variable->operands.size() < 2 || !variable->operands[1]) return "";
    return fmt::format(" ; var:{} {}", in_quotes(module_[variable->operands[1]].text), spell_.debug_node(*piece));
  }

  std::string operation_comment(Values operands) const {
    const bool is_operation = module_.function(operands[0]).name.starts_with("dx.op.") && operands.size() > 1 &&
                              operands[1].is(ValueKind::Constant);
    for (const auto& [opcode, operation] : kOperationNames) {
      if (is_operation && opcode == module_.constant(operands[1]).bits) return fmt::format("  ; {}", operation);
    }
    return "";
  }

  std::string arithmetic(const bc::Inst& inst, Values operands) {
    bc::TypeRef scalar = type_of(operands[0]);
    if (module_[scalar].kind == bc::TypeKind::Vector) scalar = module_[scalar].element;
    const bool is_real = module_[scalar].kind != bc::TypeKind::Integer;
    const std::string_view word =
        word_for(is_real ? bc::Keywords(bc::kRealOperators) : bc::kIntegerOperators, inst.mode);
    uint64_t bits = is_real && (inst.flags & 1) != 0 ? bc::kFastMath : inst.flags;
    const std::string flags = take_flag_words(is_real ? bc::kFastMathFlags : bc::flags_of_operator(word), bits, " ");
    std::string text = std::string(word) + flags;
    if (inst.opcode == Opcode::Compare) {
      text = is_real ? fmt::format("fcmp{} {}", flags, word_for(bc::kRealPredicates, inst.mode))
                     : fmt::format("icmp {}", word_for(bc::kIntegerPredicates, inst.mode));
    }
    text += " " + typed(operands[0]);
    return text + ", " + name(operands[1]);
  }

  std::string call(const bc::Inst& inst, Values operands) {
    const std::span<const bc::Attribute> attributes = module_.attribute_list(inst.imm);
    const std::span<const bc::TypeRef> parameters = module_[module_.function(operands[0]).type].members;
    std::string text =
        fmt::format("call{} {} {}(", attributes_in(attributes, 0), spell_.type(inst.type), name(operands[0]));
    for (size_t at = 1; at < operands.size(); ++at) {
      if (at != 1) text += ", ";
      if (module_[parameters[at - 1]].kind == bc::TypeKind::Metadata) {
        text += "metadata " + (operands[at].is(ValueKind::Node) ? name(operands[at]) : typed(operands[at]));
      } else {
        text += spell_.type(type_of(operands[at])) + attributes_in(attributes, uint32_t(at)) + " ";
        text += name(operands[at]);
      }
    }
    return text + ")" + groups_.reference_to(attributes);
  }

  std::string phi(const bc::Inst& inst, Values operands) {
    std::string text = "phi " + spell_.type(inst.type);
    for (size_t i = 0; i < operands.size(); i += 2)
      append(text, "{} [ {}, {} ]", i ? "," : "", name(operands[i]), name(operands[i + 1]));
    return text;
  }

  std::string allocation(const bc::Inst& inst, Value count) {
    const bool is_single = count.is(ValueKind::Constant) && module_.constant(count).bits == 1;
    const std::string text = "alloca " + spell_.type(module_[inst.type].element);
    return text + (is_single ? "" : ", " + typed(count)) + alignment(inst.imm);
  }

  std::string switch_to(Values operands) {
    std::string text = "switch " + list(operands.first(2)) + " [\n";
    for (size_t i = 2; i < operands.size(); i += 2) text += "    " + list(operands.subspan(i, 2)) + "\n";
    return text + "  ]";
  }

  std::string instruction(const bc::Inst& inst, Values operands) {
    const std::string type = spell_.type(inst.type);
    const std::string_view volatility = inst.mode != 0 ? "volatile " : "";
    switch (inst.opcode) {
      case Opcode::Binary:
      case Opcode::Compare: return arithmetic(inst, operands);
      case Opcode::Cast: return fmt::format("{} {} to {}", word_for(bc::kCasts, inst.mode), list(operands), type);
      case Opcode::Select: return "select " + list(operands);
      case Opcode::ExtractValue: return fmt::format("extractvalue {}, {}", list(operands), inst.imm);
      case Opcode::InsertValue: return fmt::format("insertvalue {}, {}", list(operands), inst.imm);
      case Opcode::ExtractElement: return "extractelement " + list(operands);
      case Opcode::Shuffle: return "shufflevector " + list(operands);
      case Opcode::InsertElement: return "insertelement " + list(operands);
      case Opcode::ElementPointer:
        return fmt::format("getelementptr {}{}, {}", inst.mode ? "inbounds " : "", pointee(operands[0]),
                           list(operands));
      case Opcode::Alloca: return allocation(inst, operands[0]);
      case Opcode::Load: return fmt::format("load {}{}, {}{}", volatility, type, list(operands), alignment(inst.imm));
      case Opcode::Store:
        return fmt::format("store {}{}{}", volatility, list(std::array{operands[1], operands[0]}), alignment(inst.imm));
      case Opcode::AtomicRmw:
        return fmt::format("atomicrmw {} {} seq_cst", word_for(bc::kAtomicOperators, inst.mode), list(operands));
      case Opcode::CompareExchange: return fmt::format("cmpxchg {} seq_cst seq_cst", list(operands));
      case Opcode::Phi: return phi(inst, operands);
      case Opcode::Call:
      case Opcode::DebugCall: return call(inst, operands);
      case Opcode::Branch:
        return "br " + (operands.size() == 1 ? list(operands) : typed(operands[2]) + ", " + list(operands.first(2)));
      case Opcode::Switch: return switch_to(operands);
      case Opcode::Return: return "ret " + (operands.empty() ? "void" : list(operands));
      default: return "unreachable";
    }
  }

  const bc::Module& module_;
  Spelling& spell_;
  AttributeGroups& groups_;
  const bc::Function& function_;
  const bc::Body& body_;
  std::vector<uint32_t> results_;
  std::vector<uint32_t> labels_;
  std::vector<std::string> predecessors_;
};

struct ModulePrinter {
  const bc::Module& module;
  Spelling spell{module};
  AttributeGroups groups;
  std::string text;

  void print_global(Value id) {
    const bc::Global& global = module.global(id);
    append(text, "{} = {}{}", spell.value(id),
           global.initializer ? linkage_name(global.linkage) : std::string("external "),
           global.unnamed_address ? "unnamed_addr " : "");
    if (global.address_space != 0) append(text, "addrspace({}) ", global.address_space);
    append(text, "{} {}", global.is_constant ? "constant" : "global", spell.type(global.type));
    if (global.initializer) text += " " + spell.value(global.initializer);
    text += alignment(global.alignment) + "\n";
  }

  void print_function(const bc::Function& function) {
    const bc::Type& signature = module[function.type];
    const std::span<const bc::Attribute> list = module.attribute_list(function.attribute_list);
    const std::string attributes = attributes_in(list, bc::kFunctionAttributeSlot);
    const std::string of_result = attributes_in(list, 0);
    text += attributes.empty() ? "\n" : "\n; Function Attrs:" + attributes + "\n";
    append(text, "{} {}{}{} {}(", function.body.empty() ? "declare" : "define", linkage_name(function.linkage),
           of_result.empty() ? "" : of_result.substr(1) + " ", spell.type(signature.element),
           symbol('@', function.name));
    for (size_t i = 0; i < signature.members.size(); ++i)
      text += (i ? ", " : "") + spell.type(signature.members[i]) + attributes_in(list, uint32_t(i + 1));
    text += ")" + groups.reference_to(list);
    if (!function.body.empty()) {
      text += " {\n";
      BodyPrinter(module, spell, groups, function).print(text);
      text += "}";
    }
    text += "\n";
  }

  std::string named_metadata() {
    std::string lines;
    for (const bc::NamedMetadata& named : module.named_metadata) {
      // Engines find a resource's record by the first mention of its name, which a type's annotation may have too.
      if (named.name == "dx.typeAnnotations") spell.number(MetadataView::named(module, "dx.resources").id());
      lines += metadata_name(named.name) + " = !{";
      for (size_t i = 0; i < named.operands.size(); ++i) lines += (i ? ", " : "") + spell.node(named.operands[i]);
      lines += "}\n";
    }
    return lines;
  }

  std::string print() {
    const std::string names = named_metadata();
    if (!module.globals.empty()) text += "\n";
    for (uint32_t i = 0; i < module.globals.size(); ++i) print_global({ValueKind::Global, i});
    for (const bc::Function& function : module.functions) print_function(function);
    if (!groups.definitions.empty()) text += "\n" + groups.definitions;
    text += "\n" + names + "\n" + spell.define_nodes();
    const std::string structs = spell.define_structs();
    return fmt::format("target datalayout = \"{}\"\ntarget triple = \"{}\"\n{}{}{}",
                       bc::data_layout(module.native_16bit), bc::kTargetTriple, structs.empty() ? "" : "\n", structs,
                       text);
  }
};

}  // namespace

std::string print_module(const bc::Module& module) { return ModulePrinter{module}.print(); }

}  // namespace sheen::dxil
