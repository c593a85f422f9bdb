// The rules of built-in calls that a signature cannot state.

#include <algorithm>

#include "base/barrier_flags.h"
#include "sema/builtins/match.h"
#include "sema/constant.h"
#include "sema/conversions.h"
#include "sema/expression_rules.h"

namespace sheen::sema {
namespace {

using ast::Intrinsic;
using ast::Type;
using ast::TypeId;
using ast::TypeKind;

struct Checker {
  Context& context;
  const ast::Ast& ast;
  const Overload& overload;
  const BuiltinCall& call;
  const Match& match;

  template <typename... Args>
  bool fail(SourceLoc loc, fmt::format_string<Args...> text, Args&&... args) const {
    context.diags.error(loc, text, std::forward<Args>(args)...);
    return false;
  }

  SourceLoc argument_loc(size_t i) const { return ast.exprs[call.arguments[i]].loc; }
  TypeId parameter_type(size_t i) const { return match.parameters[i + (call.object ? 1 : 0)].type; }
  Scalar texel_scalar() const { return ast.types[ast.type_of(call.object).element].scalar; }

  // The type that a templated load or store moves, if this is one.
  TypeId data_type() const {
    if (overload.result.word == Word::Data) return match.result;
    return overload.patterns[1].word == Word::Data ? parameter_type(1) : TypeId();
  }

  bool check_template_arguments() const {
    const TypeId data = data_type();
    if (!data) {
      return call.template_arguments.empty() || fail(call.loc, "'{}' takes no template arguments", overload.name);
    }
    if (!call.template_arguments.empty() && !context.options.language.has_typed_raw_access())
      return fail(call.loc, "'{}' takes a type in '<>' only from -HV 2018", overload.name);
    const TypeKind kind = ast.types[data].kind;
    const bool is_one_type = call.template_arguments.empty() ||
                             (call.template_arguments.size() == 1 && !call.template_arguments[0].is_value);
    if (!is_one_type || kind == TypeKind::Void || contains_object(ast, data) ||
        (kind == TypeKind::Array && ast.types[data].count == Type::kUnbounded)) {
      return fail(call.loc, "'{}' needs a single type that holds only numbers", overload.name);
    }
    return true;
  }

  bool check_struct_argument() const {
    if (overload.count == 0 || overload.parameters().back().word != Word::Struct) return true;
    const size_t last = call.arguments.size() - 1;
    const TypeId type = parameter_type(last);
    if (ast.types[type].kind == TypeKind::Record && !contains_object(ast, type)) {
      return !contains_long_vector(ast, type) ||
             fail(argument_loc(last), "the last argument of '{}' cannot hold a long vector", overload.name);
    }
    return fail(argument_loc(last), "the last argument of '{}' must be a struct that holds only numbers, not '{}'",
                overload.name, ast::type_name(ast, type));
  }

  bool check_sampled_type() const {
    const Scalar scalar = texel_scalar();
    const bool compares = overload.patterns[0].object == ObjectKind::ComparisonSampler;
    const bool samples_integers = context.options.model >= Version{6, 7} && !compares;
    if (context.target.samples_integers_in_any_model || is_float(scalar) || samples_integers) return true;
    return fail(call.loc, "cannot {} from a resource containing {}{}", overload.name, name_of(scalar),
                compares ? "" : " before shader model 6.7");
  }

  bool check_raw_gather() const {
    const Type& texel = ast.types[ast.type_of(call.object).element];
    const bool is_raw =
        texel.scalar == Scalar::Uint16 || texel.scalar == Scalar::Uint32 || texel.scalar == Scalar::Uint64;
    if (is_raw && texel.components() == 1) return true;
    return fail(call.loc, "cannot GatherRaw from a resource containing {}; it needs one unsigned integer",
                ast::type_name(ast, ast.type_of(call.object).element));
  }

  bool check_barrier() const {
    const auto memory = overload.patterns[0].is_numeric() ? evaluate_integer(ast, call.arguments[0]) : std::nullopt;
    if (const auto fault = fault_in_memory_flags(memory.value_or(0))) return fail(argument_loc(0), "{}", *fault);
    const auto semantics = evaluate_integer(ast, call.arguments[1]);
    const auto fault = fault_in_semantic_flags(semantics.value_or(0), context.options.model);
    return !fault || fail(argument_loc(1), "{}", *fault);
  }

  // A long vector goes only where each component is treated alone, and into a dot product.
  bool check_long_vectors() const {
    const Intrinsic intrinsic = overload.intrinsic;
    const bool reads_stage_input =
        intrinsic == Intrinsic::EvaluateAttributeAtSample || intrinsic == Intrinsic::EvaluateAttributeCentroid ||
        intrinsic == Intrinsic::EvaluateAttributeSnapped || intrinsic == Intrinsic::GetAttributeAtVertex;
    const bool is_geometry =
        overload.patterns[0].columns == 'n' && intrinsic != Intrinsic::Dot && intrinsic != Intrinsic::Mul;
    return !(reads_stage_input || is_geometry) || !ast.types[parameter_type(0)].is_long_vector() ||
           fail(call.loc, "'{}' takes vectors of at most four components", overload.name);
  }

  bool check_sharing() const {
    const TypeId record = ast.type_of(call.object).element;
    return ast.records[ast.types[record].record()].tracks_sharing ||
           fail(call.loc, "'FinishedCrossGroupSharing' needs [NodeTrackRWInputSharing] on the struct '{}'",
                ast::type_name(ast, record));
  }

  bool check_pointer_cast() const {
    const Type &from = ast.types[parameter_type(0)], &to = ast.types[match.result];
    if (to.kind == TypeKind::Error) return false;
    if (from.count != 0 && to.count > from.count)
      return fail(call.loc, "a cast cannot raise a pointer's alignment from {} to {} bytes", from.count, to.count);
    return overload.intrinsic != Intrinsic::StaticPointerCast || ast.types.same(from.element, to.element) ||
           is_derived_from(ast, from.element, to.element) ||
           fail(call.loc, "'{}' is no base of '{}'; use vk::reinterpret_pointer_cast", ast::type_name(ast, to.element),
                ast::type_name(ast, from.element));
  }

  bool check_intrinsic() const {
    const Intrinsic intrinsic = overload.intrinsic;
    if (trait_of(intrinsic) == ast::IntrinsicTrait::Filters) return check_sampled_type();
    switch (intrinsic) {
      case Intrinsic::GatherRaw: return check_raw_gather();
      case Intrinsic::FinishedCrossGroupSharing: return check_sharing();
      case Intrinsic::Barrier: return check_barrier();
      case Intrinsic::GetAttributeAtVertex:
        if (ast.types[match.result].scalar == Scalar::Bool)
          context.diags.warn(kNotPortable, call.loc,
                             "a 'bool' is computed from its input, so no vertex holds it; declare the input 'uint'");
        return true;
      case Intrinsic::AddUint64:
        return ast.types[match.result].columns % 2 == 0 || fail(call.loc, "'AddUint64' needs uint2 or uint4 operands");
      default: return true;
    }
  }
};

}  // namespace

bool check_call(Context& context, const ast::Ast& ast, const Overload& overload, const BuiltinCall& call,
                const Match& match) {
  const Checker checker{context, ast, overload, call, match};
  if (overload.result.word == Word::Pointer) return checker.check_pointer_cast();
  return checker.check_template_arguments() && checker.check_struct_argument() && checker.check_long_vectors() &&
         checker.check_intrinsic();
}

}  // namespace sheen::sema
