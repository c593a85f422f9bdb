// Checks each instruction against the types of its operands, and each `dx.op` call against the operation table.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "dxil/op_builder.h"
#include "dxil/validate/checks.h"

namespace sheen::dxil {
namespace {

class CodeChecker {
 public:
  CodeChecker(Diagnostics& diags, const DeclaredShader& shader)
      : diags_(diags), shader_(shader), module_(shader.module), ops_(shader.module, shader.model) {
    for (const DeclaredResource* resource : shader.listed_resources()) {
      ranges_.insert({resource->lower_bound, resource->space, uint64_t(resource->shape.resource_class)});
    }
  }

  void run() {
    std::vector<const DeclaredEntry*> entries = shader_.entries_by_function();
    for (const DeclaredEntry& entry : shader_.entries) {
      if (entry.patch_function()) entries[entry.patch_function().index()] = &entry;
    }
    for (size_t index = 0; index < module_.functions.size(); ++index) {
      function_ = &module_.functions[index];
      // Outside a library, a function that was not inlined serves the one entry point.
      entry_ = shader_.is_library() ? entries[index] : shader_.entries.data();
      check_declaration();
      for (const bc::Inst& inst : function_->body.insts) {
        if (!has_fitting_types(inst)) {
          fail("an instruction has an operand of the wrong type");
        } else if (inst.opcode == bc::Opcode::Call) {
          check_call(function_->body.operands(inst));
        }
      }
    }
  }

 private:
  template <typename... Args>
  void fail(fmt::format_string<Args...> text, Args&&... args) {
    diags_.error({}, "in {:?}: {}", function_->name, fmt::format(text, std::forward<Args>(args)...));
  }

  bc::TypeRef type_of(bc::Value value) const { return module_.type_of(*function_, value); }

  void check_declaration() {
    if (is_built_in(*function_) && !function_->body.empty()) fail("a function of this name may not have a body");
    if (!is_built_in(*function_) && function_->body.empty() && !shader_.is_library())
      fail("the function has no body, which only a library allows");
  }

  bool has_fitting_types(const bc::Inst& inst) const {
    using enum bc::Opcode;
    const std::span<const bc::Value> operands = function_->body.operands(inst);
    const auto points_to = [&](bc::Value value) { return module_[type_of(operands[0])].element == type_of(value); };
    switch (inst.opcode) {
      case Binary:
      case Shuffle:
      case Compare: return type_of(operands[0]) == type_of(operands[1]);
      case Select: return type_of(operands[1]) == type_of(operands[2]);
      case Store:
      case AtomicRmw:
      case CompareExchange: return std::ranges::all_of(operands.subspan(1), points_to);
      case Phi:
        return std::ranges::all_of(
            operands, [&](bc::Value value) { return value.is(bc::ValueKind::Label) || type_of(value) == inst.type; });
      case Call:
        return std::ranges::equal(operands.subspan(1), module_[module_.function(operands[0]).type].members, {},
                                  [&](bc::Value value) { return type_of(value); });
      case Branch: return operands.size() == 1 || type_of(operands[2]) == bc::Module::kI1;
      case Return:
        return (operands.empty() ? bc::Module::kVoid : type_of(operands[0])) == module_[function_->type].element;
      default: return true;
    }
  }

  void check_call(std::span<const bc::Value> operands) {
    const bc::Function& callee = module_.function(operands[0]);
    if (!is_operation(callee)) return;
    const std::optional<uint64_t> opcode = operands.size() > 1 ? shader_.number(operands[1]) : std::nullopt;
    if (!opcode) return fail("{:?} is called without a constant opcode", callee.name);
    const OpRecord* record = find_op(*opcode);
    if (record == nullptr) return fail("{:?} is called with the unknown opcode {}", callee.name, *opcode);

    const Stage stage = entry_ != nullptr ? entry_->stage : Stage::Library;
    const std::array<uint32_t, 3> use{operands[0].index(), uint32_t(*opcode), uint32_t(stage)};
    if (!allowed_uses_.contains(use)) {
      const bc::TypeRef overload = overload_of(*record, callee);
      if (!overload) {
        return fail("{:?} is no form of opcode {} ('{}'), whose class is '{}'", callee.name, *opcode, record->hlsl_name,
                    record->class_name);
      }
      if (const std::string why = ops_.violation(record->op, overload, stage); !why.empty()) return fail("{}", why);
      allowed_uses_.insert(use);
    }
    check_arguments(*record, operands.subspan(2));
  }

  // Among a function's parameters, or else at the start of the struct that it gives.
  bc::TypeRef first_vector(const bc::Type& function) const {
    const auto is_vector = [&](bc::TypeRef type) { return module_[type].kind == bc::TypeKind::Vector; };
    for (const std::span<const bc::TypeRef> types : {function.members, module_[function.element].members}) {
      if (const auto found = std::ranges::find_if(types, is_vector); found != types.end()) return *found;
    }
    return {};
  }

  // None if the function's name or type is not one of the operation's.
  bc::TypeRef overload_of(const OpRecord& record, const bc::Function& callee) {
    if (const bc::TypeRef vector = first_vector(module_[callee.type])) {
      const bool is_form = (record.traits & kOnVectors) != 0 && bc::Module::is_basic(module_[vector].element) &&
                           callee.name == ops_.function_name(record, vector) &&
                           callee.type == ops_.function_type(record, vector);
      return is_form ? vector : bc::TypeRef();
    }
    if (record.first.overloads == "u") {
      const bc::Type type = module_[callee.type];
      const size_t position = record.signature.find('o');
      if (position > type.members.size()) return {};
      const bc::TypeRef overload = position == 0 ? type.element : type.members[position - 1];
      // A struct may have been renamed since the function was named after it.
      const bool has_class = callee.name.starts_with(ops_.function_name(record, bc::Module::kVoid) + '.');
      return has_class && callee.type == ops_.function_type(record, overload) ? overload : bc::TypeRef();
    }
    if (record.signature[0] == 'e') return {};  // It takes only vectors.
    for (bc::TypeRef overload = bc::Module::kVoid; overload.index <= bc::Module::kI64.index; ++overload.index) {
      if (callee.name == ops_.function_name(record, overload))
        return callee.type == ops_.function_type(record, overload) ? overload : bc::TypeRef();
    }
    return {};
  }

  void check_arguments(const OpRecord& record, std::span<const bc::Value> arguments) {
    switch (record.op) {
      case DxOp::CreateHandle: return check_handle(arguments);
      case DxOp::CreateHandleFromBinding: return check_binding(arguments[0]);
      case DxOp::LoadInput:
      case DxOp::EvalSnapped:
      case DxOp::EvalSampleIndex:
      case DxOp::EvalCentroid:
      case DxOp::AttributeAtVertex: return check_element(0, arguments);
      case DxOp::StoreOutput:
      case DxOp::StoreVertexOutput: return check_element(1, arguments);
      case DxOp::LoadPatchConstant:
      case DxOp::StorePatchConstant:
      case DxOp::StorePrimitiveOutput: return check_element(2, arguments);
      default: return;
    }
  }

  void check_handle(std::span<const bc::Value> arguments) {
    const std::optional<uint64_t> resource_class = shader_.number(arguments[0]);
    const std::optional<uint64_t> id = shader_.number(arguments[1]);
    const DeclaredResource* resource = resource_class && id ? shader_.resource_at(*resource_class, *id) : nullptr;
    if (resource == nullptr) return fail("a handle is made for a resource that the module does not declare");
    const std::optional<uint64_t> index = shader_.number(arguments[2]);
    if (index && (*index < resource->lower_bound || *index > upper_bound(*resource)))
      fail("a handle is made for register {}, which lies outside its resource", *index);
  }

  // The range's end is not compared: an engine that moves a binding writes the length of its own descriptor range
  // there.
  void check_binding(bc::Value range) {
    const std::array fields{shader_.field(range, 0), shader_.field(range, 2), shader_.field(range, 3)};
    if (!range.is(bc::ValueKind::Constant) || !ranges_.contains(fields))
      fail("a handle is made for registers that the module does not declare");
  }

  // The arguments begin with the element's id, a row and a column.
  void check_element(size_t signature, std::span<const bc::Value> arguments) {
    const std::optional<uint64_t> id = shader_.number(arguments[0]);
    if (entry_ == nullptr || !id || *id >= entry_->signatures[signature].size())
      return fail("the code uses a signature element that the entry point does not declare");
    const DescribedElement& element = entry_->signatures[signature][*id];
    if (shader_.number(arguments[1]).value_or(0) >= element.indices.size() ||
        shader_.number(arguments[2]).value_or(0) >= element.columns)
      fail("the code uses a component outside the signature element {:?}", element.name);
  }

  Diagnostics& diags_;
  const DeclaredShader& shader_;
  const bc::Module& module_;
  OpBuilder ops_;
  std::set<std::array<uint64_t, 3>> ranges_;        // A first register, a space and a class.
  std::set<std::array<uint32_t, 3>> allowed_uses_;  // A function, an opcode and a stage.
  const bc::Function* function_ = nullptr;
  const DeclaredEntry* entry_ = nullptr;
};

}  // namespace

void check_code(Diagnostics& diags, const DeclaredShader& shader) { CodeChecker(diags, shader).run(); }

}  // namespace sheen::dxil
