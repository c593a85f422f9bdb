#include "ir/print.h"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <unordered_set>
#include <vector>

#include "ir/number.h"
#include "ir/syntax.h"

namespace sheen::ir {
namespace {

// Spells the names of one kind of thing so that the parser can read them and tell them apart.
class Names {
 public:
  void add(std::string_view wanted) {
    std::string name(wanted.empty() ? "unnamed" : wanted);
    for (char& c : name) c = is_name_character(c) ? c : '_';
    while (!taken_.insert(name).second) name += fmt::format(".{}", names_.size());
    names_.push_back(std::move(name));
  }
  std::string_view operator[](uint32_t index) const {
    return index < names_.size() ? std::string_view(names_[index]) : "?";
  }

 private:
  std::vector<std::string> names_;
  std::unordered_set<std::string> taken_;
};

class Printer {
 public:
  explicit Printer(Module& module) : module_(module), types_(module.types) {}

  std::string print() {
    for (const iface::Resource& resource : module_.resources) resources_.add(resource.name);
    for (const GlobalId id : module_.globals.ids()) globals_.add(module_.globals[id].name);
    for (const Function& function : module_.functions) functions_.add(function.name);

    if (module_.precise_is_pending) write("precise_is_pending\n");
    if (module_.is_scalarized) write("scalarized\n");
    for (uint32_t index = 0; index < types_.size(); ++index) {
      if (types_[TypeId(index)].kind == TypeKind::Struct) print_struct(TypeId(index));
    }
    for (uint32_t index = 0; index < module_.resources.size(); ++index) {
      write("resource &{}: {}\n", resources_[index], type_text(module_.resources[index].type));
    }
    for (const GlobalId id : module_.globals.ids()) print_global(id);
    for (const FunctionId id : module_.function_ids()) {
      if (!module_[id].is_dead) print_function(id);
    }
    return std::move(text_);
  }

 private:
  template <typename... Args>
  void write(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
  }

  std::string object_text(const Type& type) const {
    std::vector<std::string> arguments;
    if (type.element) arguments.push_back(type_text(type.element));
    if (type.count != 0) arguments.push_back(std::to_string(type.count));
    const std::string name = object_name(type.object, type.access);
    return arguments.empty() ? name : fmt::format("{}<{}>", name, fmt::join(arguments, ", "));
  }

  std::string type_text(TypeId id) const {
    std::string dimensions;
    for (; types_[id].kind == TypeKind::Array; id = types_[id].element) {
      dimensions += types_[id].count == Type::kUnbounded ? "[]" : fmt::format("[{}]", types_[id].count);
    }
    const Type& type = types_[id];
    switch (type.kind) {
      case TypeKind::Struct: return fmt::format("${}{}", structs_[type.count], dimensions);
      case TypeKind::Pointer: return type_text(type.element) + "*";
      case TypeKind::Object: return object_text(type) + dimensions;
      default: return types_.name(id) + dimensions;
    }
  }

  static std::string real_text(Scalar scalar, uint64_t bits) {
    const double number = to_real(scalar, bits);
    if (!std::isfinite(number)) return fmt::format("{:#x}", bits);
    std::string text =
        scalar == Scalar::Float64 ? fmt::format("{}", number) : fmt::format("{}", static_cast<float>(number));
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }

  static std::string number_text(Scalar scalar, uint64_t bits) {
    if (scalar == Scalar::Bool) return bits != 0 ? "true" : "false";
    if (is_float(scalar)) return real_text(scalar, bits);
    return is_signed(scalar) ? std::to_string(to_integer(scalar, bits)) : std::to_string(bits);
  }

  // A number stands bare where its form or the composite around it gives its type.
  std::string constant_text(Value value, bool is_member) const {
    const Constant& constant = module_.constants[value];
    if (constant.kind == ConstantKind::Undefined) {
      return is_member ? "undefined" : fmt::format("{}(undefined)", type_text(constant.type));
    }
    if (constant.kind == ConstantKind::Composite) {
      std::vector<std::string> members;
      for (const Value member : constant.members) members.push_back(constant_text(member, true));
      return fmt::format("{}({})", is_member ? "" : type_text(constant.type), fmt::join(members, ", "));
    }
    const Scalar scalar = types_[constant.type].scalar;
    std::string number = number_text(scalar, constant.bits);
    const bool is_plain_float = scalar == Scalar::Float32 && std::isfinite(to_real(scalar, constant.bits));
    if (is_member || scalar == Scalar::Bool || scalar == Scalar::Int32 || is_plain_float) return number;
    return scalar == Scalar::Uint32 ? number + "u" : fmt::format("{}({})", name_of(scalar), number);
  }

  std::string value_text(Value value) const {
    if (value.is_constant()) return constant_text(value, false);
    if (value.is_global()) return fmt::format("@{}", globals_[value.global().index]);
    if (!value) return "_";
    return value.inst().index < numbers_.size() ? fmt::format("%{}", numbers_[value.inst().index]) : "%?";
  }

  void print_struct(TypeId type) {
    structs_.add(types_.struct_of(type).name);
    Names names;
    std::vector<std::string> fields;
    for (const iface::Field& field : types_.fields(type)) {
      names.add(field.name);
      fields.push_back(fmt::format("{}: {}{}{}", names[static_cast<uint32_t>(fields.size())], type_text(field.type),
                                   field.row_major ? " !row_major" : "", field.is_precise ? " !precise" : ""));
    }
    write("struct ${} {{{}}}\n", structs_[types_[type].count], fmt::join(fields, ", "));
  }

  void print_global(GlobalId id) {
    const Global& global = module_.globals[id];
    write("global {} @{}: {}", kSpaceWords[static_cast<size_t>(global.space)], globals_[id.index],
          type_text(global.type));
    if (global.resource) write(" &{}", resources_[global.resource.index]);
    if (global.entry != 0) write(" entry={}", global.entry);
    if (global.element != 0) write(" element={}", global.element);
    if (global.is_precise) write(" !precise");
    if (global.initializer) write(" = {}", constant_text(global.initializer, true));
    write("\n");
  }

  // Results and the constructs that are exited each count from zero, so that a change disturbs few lines.
  void number(const Body& body) {
    numbers_.assign(body.size(), kUnnumbered);
    for (const Inst& inst : body.insts) {
      if (inst.op == Op::Exit && inst.imm < body.size()) numbers_[inst.imm] = 0;
    }
    uint32_t results = 0;
    uint32_t labels = 0;
    for (const InstId id : body.ids()) {
      if (body[id].type != Types::kVoid) {
        numbers_[id.index] = results++;
      } else if (numbers_[id.index] != kUnnumbered) {
        numbers_[id.index] = labels++;
      }
    }
  }

  void print_function(FunctionId id) {
    const Function& function = module_[id];
    const Body& body = function.body;
    number(body);
    std::vector<std::string> parameters;
    parameters.reserve(function.parameters.size());
    for (const TypeId type : function.parameters) {
      parameters.push_back(fmt::format("%{}: {}", parameters.size(), type_text(type)));
    }
    write("{}{} @{}({})", text_.empty() ? "" : "\n", kLinkageWords[static_cast<size_t>(function.linkage)],
          functions_[id.index], fmt::join(parameters, ", "));
    if (function.result != Types::kVoid) write(": {}", type_text(function.result));
    for (const Entry& entry : module_.entries) {
      if (entry.function == id) write(" stage={}", name_of(entry.interface_data.stage));
    }
    if (function.is_noinline) write(" !noinline");
    if (function.linkage == Linkage::Imported) return write("\n");
    write(" {{\n");
    size_t depth = 1;
    for (auto at = static_cast<uint32_t>(parameters.size()); at < body.size(); ++at) {
      const Op op = body.insts[at].op;
      if (has_trait(op, kDivides) && depth > 1) --depth;
      text_.append(2 * depth, ' ');
      print_instruction(body, InstId(at));
      if (has_trait(op, kOpens | kDivides) && op != Op::End) ++depth;
    }
    write("}}\n");
  }

  // What `imm` names stands before the operands.
  std::string named_immediate(const Inst& inst) const {
    switch (info(inst.op).immediate) {
      case Immediate::Construct:
        return fmt::format("^{}", inst.imm < numbers_.size() ? numbers_[inst.imm] : kUnnumbered);
      case Immediate::Function: return fmt::format("@{}", functions_[inst.imm]);
      case Immediate::Resource: return fmt::format("&{}", resources_[inst.imm]);
      case Immediate::Text: return Symbol(inst.imm) ? quoted(module_.context.symbols[Symbol(inst.imm)]) : "";
      default: return "";
    }
  }

  static std::string quoted(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
      if (c == '"' || c == '\\' || c == '\n') result += '\\';
      result += c == '\n' ? 'n' : c;
    }
    return result + '"';
  }

  void print_numeric_immediate(const Inst& inst) {
    const Immediate kind = info(inst.op).immediate;
    if (kind == Immediate::Position || (kind == Immediate::Number && inst.imm != 0)) write(" [{}]", inst.imm);
    if (kind != Immediate::Picks) return;
    SmallVector<uint32_t> picks;
    for (uint32_t lane = 0; lane < types_[inst.type].columns; ++lane) picks.push_back(inst.imm >> (8 * lane) & 0xFF);
    write(" [{}]", fmt::join(picks, ", "));
  }

  void print_instruction(const Body& body, InstId id) {
    const Inst& inst = body[id];
    if (inst.type != Types::kVoid) {
      write("%{}: {} = ", numbers_[id.index], type_text(inst.type));
    } else if (numbers_[id.index] != kUnnumbered) {
      write("^{}: ", numbers_[id.index]);
    }
    std::vector<std::string> items;
    if (std::string name = named_immediate(inst); !name.empty()) items.push_back(std::move(name));
    const auto operands = body.operands(inst);
    for (size_t at = 0; at < operands.size(); ++at) {
      if (!takes_texture_operands(inst.op)) {
        items.push_back(value_text(operands[at]));
      } else if (operands[at]) {
        items.push_back(fmt::format("{}={}", kTextureOperandWords[at], value_text(operands[at])));
      }
    }
    write("{}{}{}", info(inst.op).text, items.empty() ? "" : " ", fmt::join(items, ", "));
    print_numeric_immediate(inst);
    if (inst.mode != 0) write(" mode={}", inst.mode);
    for (size_t bit = 0; bit < std::size(kFlagWords); ++bit) {
      if ((inst.flags >> bit & 1) != 0) write(" !{}", kFlagWords[bit]);
    }
    write("\n");
  }

  static constexpr uint32_t kUnnumbered = UINT32_MAX;

  Module& module_;
  Types& types_;
  std::string text_;
  Names structs_, resources_, globals_, functions_;
  std::vector<uint32_t> numbers_;  // By instruction.
};

}  // namespace

std::string print(Module& module) { return Printer(module).print(); }

}  // namespace sheen::ir
