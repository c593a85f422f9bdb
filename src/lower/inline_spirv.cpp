// Calls of the functions that stand for an instruction of SPIR-V, or for the definition of a type.

#include "base/limits.h"
#include "lower/function_lowering.h"
#include "sema/constant.h"
#include "sema/conversions.h"

namespace sheen::lower {
namespace {

using Role = ir::InlineInstruction::Role;

Role role_of(const ast::Variable& parameter) {
  const ast::InlineSpirv& spirv = *parameter.annotations->vk.spirv;
  return spirv.is_reference ? Role::Reference : spirv.is_literal ? Role::Literal : Role::Value;
}

ir::TypeId as_value_type(ir::Types& types, ir::TypeId type) {
  return types[type].is_aggregate() ? types.bundle(type) : type;
}

// An instruction takes and gives structs and arrays as values. Going member by member keeps them out of memory.
ir::Value load_bundle(ir::Builder& b, ir::Value pointer) {
  const ir::TypeId type = b.pointee(pointer);
  if (!b.types()[type].is_aggregate()) return b.load(pointer);
  ir::Values members;
  for (uint32_t i = 0; i < b.types().member_count(type); ++i) members.push_back(load_bundle(b, b.access(pointer, i)));
  return b.emit(ir::Op::Bundle, b.types().bundle(type), members);
}

void store_bundle(ir::Builder& b, ir::Value pointer, ir::Value value) {
  const ir::TypeId type = b.pointee(pointer);
  if (!b.types()[type].is_aggregate()) return b.store(pointer, value);
  for (uint32_t i = 0; i < b.types().member_count(type); ++i) {
    const ir::Value member = b.access(pointer, i);
    store_bundle(b, member, b.emit(ir::Op::Unbundle, as_value_type(b.types(), b.pointee(member)), {value}, {.imm = i}));
  }
}

}  // namespace

uint32_t Program::inline_instruction(ast::FunctionId source) {
  uint32_t& position = inline_instructions_[source];
  if (position == 0) {
    const ast::Function& declaration = ast.functions[source];
    SmallVector<Role> roles;
    for (const ast::VarId parameter : declaration.parameters) {
      roles.push_back(role_of(ast.variables[parameter]));
      types.require(*ast.variables[parameter].annotations);
    }
    module.inline_instructions.push_back(
        {ast.symbols[declaration.name], declaration.annotations->vk.spirv, module.context.arena.copy(roles)});
    position = static_cast<uint32_t>(module.inline_instructions.size());
  }
  return position - 1;
}

void FunctionLowering::check_bundle(ast::TypeId bundled, SourceLoc loc) {
  if (!is_aggregate(ast_.types[bundled])) return;
  if (program_.types.object_count(bundled) == 0 && sema::flat_count(ast_, bundled) <= limits::kInlineComponents) return;
  program_.diags().fatal(
      loc, "an inline instruction takes and gives no struct or array that holds resources, or more than {} components",
      limits::kInlineComponents);
}

ir::Value FunctionLowering::constant_operand(ast::ExprId argument) {
  const ast::Expr& given = ast_.exprs[argument];
  const ir::TypeId wanted = type(given.type);
  if (b_.types()[wanted].kind == ir::TypeKind::Scalar) {
    if (is_float(b_.types()[wanted].scalar)) {
      if (const auto real = sema::evaluate_float(ast_, argument)) return b_.constants().real(wanted, *real);
    } else if (const auto whole = sema::evaluate_integer(ast_, argument)) {
      return b_.constants().integer(wanted, *whole);
    }
  }
  program_.diags().fatal(given.loc, "this operand must be one number that is known at compile time");
}

ir::Value FunctionLowering::inline_operand(ast::ExprId argument, const ast::Variable& parameter) {
  const ast::Expr& given = ast_.exprs[argument];
  if (role_of(parameter) == Role::Reference && ast_.types[given.type].kind != ast::TypeKind::Object) {
    const ir::Value pointer = pointer_to(b_, place(argument));
    if (!pointer) program_.diags().fatal(given.loc, "this argument cannot be passed by reference");
    return pointer;
  }
  if (role_of(parameter) == Role::Literal) return constant_operand(argument);
  check_bundle(given.type, given.loc);
  return has_aggregate_type(argument) ? load_bundle(b_, address(argument)) : value(argument);
}

ir::Value FunctionLowering::inline_call(const ast::Expr& expr, ir::Value result_pointer) {
  const ast::Function& callee = ast_.functions[expr.function()];
  if (callee.this_type) discard(expr.operands[0]);
  const std::span<const ast::ExprId> arguments = expr.operands.subspan(callee.this_type ? 1 : 0);
  if (callee.annotations->vk.spirv->type_number) {
    define_type(callee, arguments);
    if (ast_.types[callee.result].kind == ast::TypeKind::Void) return {};
    program_.diags().fatal(callee.loc, "a function that defines a type must return 'void'");
  }

  ir::Values operands;
  for (size_t i = 0; i < arguments.size(); ++i)
    operands.push_back(inline_operand(arguments[i], ast_.variables[callee.parameters[i]]));
  locate(expr.loc);
  check_bundle(callee.result, expr.loc);
  const ir::TypeId result_type = as_value_type(b_.types(), type(callee.result));
  const ir::Value result =
      b_.emit(ir::Op::Inline, result_type, operands, {.imm = program_.inline_instruction(expr.function())});
  if (!is_aggregate(ast_.types[callee.result])) return result_type == ir::Types::kVoid ? ir::Value() : result;
  if (!result_pointer) result_pointer = temporary(callee.result);
  store_bundle(b_, result_pointer, result);
  return result_pointer;
}

void FunctionLowering::define_type(const ast::Function& definer, std::span<const ast::ExprId> arguments) {
  using Operand = iface::Opaque::Operand;
  SmallVector<Operand, 4> operands;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ast::Expr& argument = ast_.exprs[arguments[i]];
    const Role role = role_of(ast_.variables[definer.parameters[i]]);
    if (role == Role::Reference) {
      operands.push_back({.type = type(argument.type)});
      continue;
    }
    const ir::Value constant = constant_operand(arguments[i]);
    operands.push_back({role == Role::Literal ? Operand::Kind::Literal : Operand::Kind::Constant, b_.type_of(constant),
                        b_.constants()[constant].bits});
  }
  const ast::InlineSpirv& spirv = *definer.annotations->vk.spirv;
  iface::Opaque& defined = b_.types().opaque_of(program_.types.numbered_type(spirv.type_number.value_or(0)));
  defined.opcode = spirv.opcode;
  defined.operands = program_.module.context.arena.copy(operands);
  program_.types.require(*definer.annotations);
}

}  // namespace sheen::lower
