#include <algorithm>

#include "dxil/bitcode/codes.h"
#include "dxil/listing/printer.h"

namespace sheen::dxil {
namespace {

using bc::Opcode;
using bc::Value;
using bc::ValueKind;
using Values = std::span<const Value>;

constexpr std::string_view kIntegerOperators[] = {"add", "sub",  "mul",  "udiv", "sdiv", "urem", "srem",
                                                  "shl", "lshr", "ashr", "and",  "or",   "xor"};
constexpr std::string_view kRealOperators[] = {"fadd", "fsub", "fmul", "fdiv", "fdiv", "frem", "frem"};
constexpr std::string_view kRealPredicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                                "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
constexpr std::string_view kIntegerPredicates[] = {"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
constexpr std::string_view kAtomicOperators[] = {"xchg", "add", "sub", "and",  "nand", "or",
                                                 "xor",  "max", "min", "umax", "umin"};
constexpr std::pair<bc::Attributes, std::string_view> kAttributes[] = {
    {bc::kAlwaysInline, "alwaysinline"}, {bc::kNoDuplicate, "noduplicate"}, {bc::kNoInline, "noinline"},
    {bc::kNoReturn, "noreturn"},         {bc::kNoUnwind, "nounwind"},       {bc::kReadNone, "readnone"},
    {bc::kReadOnly, "readonly"},
};
constexpr std::pair<uint16_t, std::string_view> kOperationNames[] = {
#define SHEEN_DX_OP(opcode, name, ...) {opcode, #name},
#include "dxil/dx_ops.def"
#undef SHEEN_DX_OP
};

std::string_view linkage_name(bc::Linkage linkage) {
  if (linkage == bc::Linkage::Appending) return "appending ";
  if (linkage == bc::Linkage::Internal) return "internal ";
  return linkage == bc::Linkage::Private ? "private " : "";
}

std::string alignment(uint32_t bytes) { return bytes ? fmt::format(", align {}", bytes) : ""; }

std::string attributes_of(const bc::Function& function) {
  std::string text;
  for (const auto& [bit, name] : kAttributes) {
    if (function.attributes & bit) append(text, " {}", name);
  }
  if (!function.denormal_mode.empty()) append(text, R"( "{}"="{}")", bc::kDenormalAttribute, function.denormal_mode);
  if (function.waves_include_helper_lanes) append(text, R"( "{}")", bc::kHelperLaneAttribute);
  return text;
}

class BodyPrinter {
 public:
  BodyPrinter(const bc::Module& module, Spelling& spell, const bc::Function& function)
      : module_(module), spell_(spell), function_(function), body_(function.body) {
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
      if (inst.opcode == Opcode::Removed) continue;
      text += inst.type == bc::Module::kVoid ? "  " : fmt::format("  %{} = ", results_[i]);
      text += instruction(inst, body_.operands(inst));
      if (!body_.debug.empty() && body_.debug[i].scope) text += ", !dbg " + spell_.location(body_.debug[i]);
      if (inst.attachment)
        append(text, ", !{} {}", bc::kAttachmentNames[size_t(inst.attachment_kind)], spell_.node(inst.attachment));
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
    const std::string_view fast = inst.flags & 1 ? " fast" : "";
    std::string text;
    if (inst.opcode == Opcode::Compare) {
      text = inst.mode < uint8_t(bc::Predicate::Eq)
                 ? fmt::format("fcmp{} {}", fast, kRealPredicates[inst.mode % std::size(kRealPredicates)])
                 : fmt::format("icmp {}", kIntegerPredicates[inst.mode - uint8_t(bc::Predicate::Eq)]);
    } else if (is_real) {
      text = fmt::format("{}{}", kRealOperators[inst.mode % std::size(kRealOperators)], fast);
    } else {
      const auto operation = bc::Binary(inst.mode);
      const bool may_wrap = operation == bc::Binary::Add || operation == bc::Binary::Sub ||
                            operation == bc::Binary::Mul || operation == bc::Binary::Shl;
      text = kIntegerOperators[inst.mode];
      if (inst.flags & 1) text += may_wrap ? " nuw" : " exact";
      if (inst.flags & 2) text += " nsw";
    }
    return fmt::format("{} {}, {}", text, typed(operands[0]), name(operands[1]));
  }

  std::string phi(const bc::Inst& inst, Values operands) {
    std::string text = "phi " + spell_.type(inst.type);
    for (size_t i = 0; i < operands.size(); i += 2)
      append(text, "{} [ {}, {} ]", i ? "," : "", name(operands[i]), name(operands[i + 1]));
    return text;
  }

  std::string switch_to(Values operands) {
    std::string text = "switch " + list(operands.first(2)) + " [\n";
    for (size_t i = 2; i < operands.size(); i += 2) text += "    " + list(operands.subspan(i, 2)) + "\n";
    return text + "  ]";
  }

  std::string instruction(const bc::Inst& inst, Values operands) {
    const std::string type = spell_.type(inst.type);
    switch (inst.opcode) {
      case Opcode::Binary:
      case Opcode::Compare: return arithmetic(inst, operands);
      case Opcode::Cast: return fmt::format("{} {} to {}", cast_name(inst.mode), list(operands), type);
      case Opcode::Select: return "select " + list(operands);
      case Opcode::ExtractValue: return fmt::format("extractvalue {}, {}", list(operands), inst.imm);
      case Opcode::ExtractElement: return "extractelement " + list(operands);
      case Opcode::Shuffle: return "shufflevector " + list(operands);
      case Opcode::InsertElement: return "insertelement " + list(operands);
      case Opcode::ElementPointer:
        return fmt::format("getelementptr {}{}, {}", inst.mode ? "inbounds " : "", pointee(operands[0]),
                           list(operands));
      case Opcode::Alloca: return "alloca " + spell_.type(module_[inst.type].element) + alignment(inst.imm);
      case Opcode::Load: return fmt::format("load {}, {}{}", type, list(operands), alignment(inst.imm));
      case Opcode::Store:
        return fmt::format("store {}, {}{}", typed(operands[1]), typed(operands[0]), alignment(inst.imm));
      case Opcode::AtomicRmw:
        return fmt::format("atomicrmw {} {} seq_cst", kAtomicOperators[inst.mode], list(operands));
      case Opcode::CompareExchange: return fmt::format("cmpxchg {} seq_cst seq_cst", list(operands));
      case Opcode::Phi: return phi(inst, operands);
      case Opcode::Call: return fmt::format("call {} {}({})", type, name(operands[0]), list(operands.subspan(1)));
      case Opcode::Branch:
        return "br " + (operands.size() == 1 ? list(operands) : typed(operands[2]) + ", " + list(operands.first(2)));
      case Opcode::Switch: return switch_to(operands);
      case Opcode::Return: return "ret " + (operands.empty() ? "void" : list(operands));
      default: return "unreachable";
    }
  }

  const bc::Module& module_;
  Spelling& spell_;
  const bc::Function& function_;
  const bc::Body& body_;
  std::vector<uint32_t> results_;
  std::vector<uint32_t> labels_;
  std::vector<std::string> predecessors_;
};

struct ModulePrinter {
  const bc::Module& module;
  Spelling spell{module};
  std::vector<std::string> attribute_groups;
  std::string text;

  void print_global(Value id) {
    const bc::Global& global = module.global(id);
    append(text, "{} = {}{}", spell.value(id), global.initializer ? linkage_name(global.linkage) : "external ",
           global.unnamed_address ? "unnamed_addr " : "");
    if (global.address_space != 0) append(text, "addrspace({}) ", global.address_space);
    append(text, "{} {}", global.is_constant ? "constant" : "global", spell.type(global.type));
    if (global.initializer) text += " " + spell.value(global.initializer);
    text += alignment(global.alignment) + "\n";
  }

  void print_function(const bc::Function& function) {
    const bc::Type& signature = module[function.type];
    const std::string attributes = attributes_of(function);
    text += attributes.empty() ? "\n" : "\n; Function Attrs:" + attributes + "\n";
    append(text, "{} {}{} {}(", function.body.empty() ? "declare" : "define", linkage_name(function.linkage),
           spell.type(signature.element), symbol('@', function.name));
    for (size_t i = 0; i < signature.members.size(); ++i) text += (i ? ", " : "") + spell.type(signature.members[i]);
    text += ")";
    if (!attributes.empty()) {
      const auto group = std::find(attribute_groups.begin(), attribute_groups.end(), attributes);
      append(text, " #{}", group - attribute_groups.begin());
      if (group == attribute_groups.end()) attribute_groups.push_back(attributes);
    }
    if (!function.body.empty()) {
      text += " {\n";
      BodyPrinter(module, spell, function).print(text);
      text += "}";
    }
    text += "\n";
  }

  std::string named_metadata() {
    std::string lines;
    for (const bc::NamedMetadata& named : module.named_metadata) {
      append(lines, "!{} = !{{", named.name);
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
    if (!attribute_groups.empty()) text += "\n";
    for (size_t i = 0; i < attribute_groups.size(); ++i)
      append(text, "attributes #{} = {{{} }}\n", i, attribute_groups[i]);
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
