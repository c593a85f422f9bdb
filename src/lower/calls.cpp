#include <algorithm>

#include "ast/intrinsics.h"
#include "ast/walk.h"
#include "lower/function_lowering.h"
#include "lower/intrinsics.h"
#include "lower/queries.h"

namespace sheen::lower {
namespace {

using ast::Direction;
using ast::Intrinsic;
using ir::Op;
using ir::Value;

// Telling that an argument aliases no other takes a look at each.
constexpr size_t kMaxComparedArguments = 64;

bool is_in_static_constant(const ast::Ast& ast, ast::ExprId place) {
  const ast::Expr* root = &ast.exprs[place];
  while (root->kind == ast::ExprKind::Member || root->kind == ast::ExprKind::Index)
    root = &ast.exprs[root->operands[0]];
  return root->kind == ast::ExprKind::Variable && !root->is_writable &&
         ast.variables[root->variable()].storage == ast::Storage::Static;
}

bool is_unbounded(const ast::Type& type) {
  return type.kind == ast::TypeKind::Array && type.count == ast::Type::kUnbounded;
}

}  // namespace

Value FunctionLowering::call(const ast::Expr& expr, Value result_pointer) {
  const ast::Function& callee = ast_.functions[expr.function()];
  if (callee.annotations->vk.spirv->opcode) return inline_call(expr, result_pointer);
  const bool returns_aggregate = is_aggregate(ast_.types[callee.result]);
  ir::Values passed;
  if (returns_aggregate) passed.push_back(result_pointer ? result_pointer : temporary(callee.result));

  std::span<const ast::ExprId> arguments = expr.operands;
  if (callee.this_type) {
    Value object = evaluate(arguments[0]);
    // The method may write an object that is a constant, or a value that lives in one.
    const ir::Value root = b_.body().root_of(object);
    const bool is_constant = root.is_global() && is_in_static_constant(ast_, arguments[0]);
    if (is_constant || (object.is_global() && !ast_.exprs[arguments[0]].is_place)) object = copy_of(object);
    passed.push_back(convert(object, ast_.exprs[arguments[0]].type, callee.this_type));
    arguments = arguments.subspan(1);
  }
  SmallVector<ast::Parameter> parameters;
  for (const ast::VarId id : callee.parameters)
    parameters.push_back({ast_.variables[id].type, ast_.variables[id].direction});
  std::vector<WriteBack> write_backs;
  pass_arguments(arguments, parameters, passed, write_backs);

  locate(expr.loc);
  const bool takes_any_length = std::any_of(parameters.begin(), parameters.end(),
                                            [&](const ast::Parameter& p) { return is_unbounded(ast_.types[p.type]); });
  std::vector<ir::TypeId> passed_types;
  if (takes_any_length) {
    for (const Value argument : passed) passed_types.push_back(b_.type_of(argument));
  }
  const ir::FunctionId function =
      takes_any_length ? program_.specialize(expr.function(), passed_types) : program_.function(expr.function());
  program_.calls.add(function_, function, expr.loc);
  const ir::TypeId result_type = program_.module[function].result;
  const Value result = b_.emit(Op::Call, result_type, passed, {.imm = function.index});
  write_back(write_backs);
  for (const Value argument : passed) note_write(argument);
  if (returns_aggregate) return passed[0];
  return result_type == ir::Types::kVoid ? Value() : result;
}

Value FunctionLowering::intrinsic(const ast::Expr& expr) {
  const ast::Signature& signature = ast_.signatures[expr.signature()];
  const bool returns_aggregate = is_aggregate(ast_.types[expr.type]);
  switch (signature.intrinsic) {
    case Intrinsic::Subscript:
    case Intrinsic::Dereference: {
      const Place element = signature.intrinsic == Intrinsic::Subscript ? subscript_place(expr) : pointee_place(expr);
      return returns_aggregate ? element.base : read(b_, element);
    }
    case Intrinsic::HeapSubscript: return b_.convert(value(expr.operands.back()), Scalar::Uint32);
    case Intrinsic::Length: return length_of(expr.operands[0]);
    case Intrinsic::StreamAppend:
    case Intrinsic::RestartStrip: stream_method(expr, signature.intrinsic == Intrinsic::StreamAppend); return {};
    case Intrinsic::Mips:
    case Intrinsic::Samples: program_.diags().fatal(expr.loc, "'.mips' and '.sample' need two subscripts");
    default: break;
  }

  ir::Values passed;
  std::vector<WriteBack> write_backs;
  pass_arguments(expr.operands, signature.parameters, passed, write_backs);
  bool row_major = program_.types.is_row_major(signature.result);
  if (!expr.operands.empty()) {
    const ast::TypeId object = ast_.exprs[expr.operands[0]].type;
    const bool is_raw_store =
        ast_.types[object].is_object(ObjectKind::RawBuffer) && type(signature.result) == ir::Types::kVoid;
    if (is_raw_store) row_major = program_.types.is_row_major(signature.parameters.back().type);
    if (ast_.types[object].kind == ast::TypeKind::Object && ast_.types[object].element)
      row_major = program_.types.has_rows_by_option(object);
  }

  locate(expr.loc);
  const Value result_pointer = returns_aggregate ? temporary(expr.type) : Value();
  const Value result =
      lower_intrinsic(b_, {signature.intrinsic, expr.loc, passed, type(expr.type), result_pointer, row_major});
  write_back(write_backs);
  for (const Value argument : passed) note_write(argument);
  return returns_aggregate ? result_pointer : result;
}

Value FunctionLowering::copy_of(Value pointer) {
  const Value copy = b_.variable(b_.pointee(pointer));
  b_.copy(copy, pointer);
  return copy;
}

Value FunctionLowering::length_of(ast::ExprId id) {
  const ast::Type& measured = ast_.type_of(id);
  return b_.uint(measured.is_numeric() ? measured.components() : measured.count);
}

// A stream may have been passed to a function, so its number is known only after inlining.
void FunctionLowering::stream_method(const ast::Expr& expr, bool appends) {
  const Value stream = value(expr.operands[0]);
  const ir::TypeId vertex_type = type(ast_.type_of(expr.operands[0]).element);
  const Value vertex = appends ? evaluate(expr.operands[1]) : Value();
  locate(expr.loc);
  for (uint32_t i = 0; i < program_.streams.size(); ++i) {
    const Stream& candidate = program_.streams[i];
    if (program_.module.globals[candidate.output].type != vertex_type) continue;
    const bool is_in_doubt = program_.streams.size() > 1;
    if (is_in_doubt) b_.begin_if(b_.compare(Op::Eq, stream, b_.uint(i)));
    if (appends && has_aggregate_type(expr.operands[1])) {
      b_.copy(candidate.output, vertex);
    } else if (appends) {
      b_.store(candidate.output, vertex);
    }
    b_.emit(appends ? Op::EmitVertex : Op::EndPrimitive, ir::Types::kVoid, {}, {.imm = candidate.number});
    if (is_in_doubt) b_.end();
  }
}

void FunctionLowering::pass_arguments(std::span<const ast::ExprId> arguments,
                                      std::span<const ast::Parameter> parameters, ir::Values& passed,
                                      std::vector<WriteBack>& write_backs) {
  const size_t first = passed.size();
  passed.resize(first + arguments.size());
  for (const uint32_t i : evaluation_order(arguments, parameters)) {
    const ast::Parameter parameter =
        i < parameters.size() ? parameters[i] : ast::Parameter{ast_.exprs[arguments[i]].type};
    passed[first + i] = pass_argument(arguments[i], parameter, passed, write_backs);
  }
}

// The language leaves it open, and it shows only if an argument has an effect.
SmallVector<uint32_t> FunctionLowering::evaluation_order(std::span<const ast::ExprId> arguments,
                                                         std::span<const ast::Parameter> parameters) const {
  SmallVector<uint32_t> order;
  for (uint32_t i = 0; i < arguments.size(); ++i) order.push_back(i);
  if (!program_.target().evaluates_arguments_backwards || arguments.size() < 2 ||
      std::ranges::none_of(arguments, [&](ast::ExprId each) { return may_write(ast_, each); })) {
    return order;
  }
  // Outputs and objects come first, then numbers from right to left, and last the copies of structs and arrays.
  const auto turn = [&](uint32_t i) -> std::pair<int, int64_t> {
    const ast::Expr& argument = ast_.exprs[arguments[i]];
    const bool is_input = i >= parameters.size() || parameters[i].direction == Direction::In;
    if (!is_input || ast_.types[argument.type].kind == ast::TypeKind::Object) return {0, i};
    if (has_aggregate_type(arguments[i])) return {argument.is_place ? 2 : 0, i};
    return {1, -int64_t{i}};
  };
  std::ranges::sort(order, {}, turn);
  return order;
}

// `others` lacks the arguments whose turn has not come.
Value FunctionLowering::pass_argument(ast::ExprId id, const ast::Parameter& parameter, std::span<const Value> others,
                                      std::vector<WriteBack>& write_backs) {
  const ast::Expr& argument = ast_.exprs[id];
  const Direction direction = parameter.direction;
  if (is_unbounded(ast_.types[parameter.type])) {
    const Value array = address(argument.kind == ast::ExprKind::Convert ? argument.operands[0] : id);
    const bool is_copied = direction == Direction::In && program_.types.object_count(parameter.type) == 0 &&
                           b_.types()[b_.pointee(array)].count != ir::Type::kUnbounded;
    return is_copied ? copy_of(array) : array;
  }
  const bool is_read_only_output =
      direction != Direction::In && direction != Direction::Reference && !argument.is_writable;
  if (is_read_only_output || (direction == Direction::In && has_aggregate_type(id))) {
    const Value copy = temporary(argument.type);
    initialize(copy, id);
    return copy;
  }
  if (direction == Direction::In) return value(id);

  const Place target = place(id);
  const bool has_same_type = type(argument.type) == type(parameter.type);
  if (direction == Direction::Reference) {
    Place referred = target;
    // A 1x1 matrix may stand for the scalar that an atomic operation takes.
    if (!has_same_type && target.is_pointer() && ast_.types[argument.type].kind == ast::TypeKind::Matrix)
      referred.components = {0};
    const Value pointer = pointer_to(b_, referred);
    if (!pointer) program_.diags().fatal(argument.loc, "this argument cannot be passed by reference");
    return pointer;
  }

  // Copying in and out is idle for a local that nothing else can reach during the call. A ray's payload must not be
  // copied, since `IgnoreHit` never comes back.
  const Value root = b_.body().root_of(target.base);
  const auto shares_root = [&](Value other) { return other && b_.body().root_of(other) == root; };
  const bool stands_alone =
      others.size() <= kMaxComparedArguments && target.is_pointer() && is_own_memory(root) && has_same_type &&
      std::ranges::none_of(others, shares_root) &&
      std::ranges::none_of(write_backs, [&](const WriteBack& other) { return shares_root(other.place.base); });
  return stands_alone ? target.base : pass_output(argument, target, parameter, write_backs);
}

bool FunctionLowering::is_own_memory(Value root) const {
  if (b_.body().match(root, Op::Variable)) return true;
  return b_.body().match(root, Op::Param) && root != this_pointer_ &&
         std::ranges::count(reference_parameters_, root) == 0;
}

// None unless one pointer of that type names the place, and other threads may see it.
Value FunctionLowering::shared_pointer(const Place& place, ir::TypeId wanted) {
  if (place.kind != Place::Kind::Memory) return {};
  const ir::Space space = program_.module.space_of(b_.body(), place.base);
  const Value pointer = ir::is_shared(space) || space == ir::Space::Parameter ? pointer_to(b_, place) : Value();
  return pointer && b_.pointee(pointer) == wanted ? pointer : Value();
}

// DXC works on a variable in place where it can, so shaders count on what a function leaves unwritten in an `out`.
bool FunctionLowering::keeps_unwritten_parts(const Place& target, ast::TypeId argument, ast::TypeId parameter) {
  if (target.kind != Place::Kind::Memory || type(argument) != type(parameter)) return false;
  const ir::Space space = program_.module.space_of(b_.body(), target.base);
  return (space == ir::Space::Function || space == ir::Space::Private) && program_.types.object_count(parameter) == 0;
}

Value FunctionLowering::pass_output(const ast::Expr& argument, const Place& target, const ast::Parameter& parameter,
                                    std::vector<WriteBack>& write_backs) {
  const Value shared = shared_pointer(target, type(parameter.type));
  const Value copy = temporary(parameter.type);
  if (parameter.direction == Direction::InOut && shared) {
    b_.copy(copy, shared);
  } else if (parameter.direction == Direction::InOut || keeps_unwritten_parts(target, argument.type, parameter.type)) {
    const Value before = convert(is_aggregate(ast_.types[argument.type]) ? target.base : read(b_, target),
                                 argument.type, parameter.type);
    if (is_aggregate(ast_.types[parameter.type])) {
      b_.copy(copy, before);
    } else {
      b_.store(copy, before);
    }
  }
  write_backs.push_back({&argument, parameter.type, target, copy, shared});
  return copy;
}

void FunctionLowering::write_back(const std::vector<WriteBack>& write_backs) {
  for (const WriteBack& each : write_backs) {
    const auto converted = [&] {
      const Value passed = is_aggregate(ast_.types[each.parameter_type]) ? each.temporary : b_.load(each.temporary);
      return convert(passed, each.parameter_type, each.argument->type);
    };
    if (each.shared) {
      b_.emit(Op::Copy, ir::Types::kVoid, {each.shared, each.temporary}, {.flags = ir::kWriteBack});
    } else if (is_aggregate(ast_.types[each.argument->type])) {
      b_.copy(each.place.base, converted());
    } else {
      write(b_, each.place, converted());
    }
    note_write(each.place.base);
  }
}

}  // namespace sheen::lower
