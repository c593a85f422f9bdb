// The types of inline SPIR-V.

#include "sema/builtins/opaque_types.h"

#include <algorithm>
#include <bit>

#include "base/small_vector.h"

namespace sheen::sema {
namespace {

using ast::OpaqueForm;

// By form, a letter for each argument: `v` for a value and `t` for a type. A star stands for any further types.
constexpr std::string_view kArgumentKinds[] = {"vvv*", "v*", "v", "tv", "t"};

bool has_form(const ast::Ast& ast, ast::TypeId type, OpaqueForm form) {
  return ast.types[type].kind == ast::TypeKind::Opaque && ast.opaques[ast.types[type].opaque()].form == form;
}

// Empty if the arguments suit the form.
std::string find_argument_fault(const ast::Ast& ast, const ast::OpaqueType& written) {
  std::string_view kinds = kArgumentKinds[static_cast<size_t>(written.form)];
  const bool is_open = kinds.ends_with('*');
  kinds.remove_suffix(is_open ? 1 : 0);
  const std::span<const ast::TemplateArgument> arguments = written.arguments;
  if (arguments.size() < kinds.size() || (!is_open && arguments.size() > kinds.size()))
    return fmt::format("takes {}{} in '<>'", kinds.size(), is_open ? " or more arguments" : "");
  for (size_t i = 0; i < arguments.size(); ++i) {
    const bool wants_value = i < kinds.size() && kinds[i] == 'v';
    if (arguments[i].is_value == wants_value) continue;
    return fmt::format("takes {} as argument {}",
                       wants_value ? "a constant integer" : "a type, such as vk::integral_constant<uint, 1>,", i + 1);
  }
  if (written.form == OpaqueForm::Constant) {
    const ast::Type& type = ast.types[arguments[0].type];
    const bool is_whole = type.kind == ast::TypeKind::Scalar && !is_float(type.scalar);
    return is_whole || type.kind == ast::TypeKind::Enum ? "" : "holds an integer, a bool or an enum";
  }
  return std::has_single_bit(written.alignment()) ? "" : "needs an alignment that is a power of two";
}

// The value as a variable of that type would hold it.
int64_t wrapped_to(Scalar scalar, int64_t value) {
  if (scalar == Scalar::Bool) return value != 0 ? 1 : 0;
  const uint32_t spare = 64 - storage_bits(scalar);
  const uint64_t high = static_cast<uint64_t>(value) << spare;
  return is_signed(scalar) ? static_cast<int64_t>(high) >> spare : static_cast<int64_t>(high >> spare);
}

}  // namespace

ast::TypeId opaque_type(Context& context, ast::Ast& ast, BuiltinTables& tables, ast::OpaqueType written,
                        SourceLoc loc) {
  if (const std::string fault = find_argument_fault(ast, written); !fault.empty()) {
    context.diags.error(loc, "'{}' {}", ast::kOpaqueForms[static_cast<size_t>(written.form)], fault);
    return ast.types.error();
  }
  SmallVector<ast::TemplateArgument, 4> arguments(written.arguments);
  uint64_t hash = hash_words(written.form);
  for (ast::TemplateArgument& argument : arguments) {
    if (argument.is_value) {
      argument.type = written.form == OpaqueForm::Constant ? arguments[0].type : ast.types.scalar(Scalar::Uint32);
      argument.value = wrapped_to(ast.types[argument.type].scalar, argument.value);
    } else {
      argument.type = ast.types.canonical(argument.type);
    }
    hash = hash_mix(hash, argument.is_value ? static_cast<uint64_t>(argument.value) : argument.type.index);
  }
  const auto matches = [&](ast::TypeId known) {
    const ast::OpaqueType& other = ast.opaques[ast.types[known].opaque()];
    return other.form == written.form && std::ranges::equal(other.arguments, arguments);
  };
  return tables.opaques.intern(hash, matches, [&] {
    const ast::OpaqueId id = ast.opaques.add({written.form, ast.arena.copy(arguments)});
    return ast.types.intern({.kind = ast::TypeKind::Opaque, .count = id.index});
  });
}

bool is_only_operand(const ast::Ast& ast, ast::TypeId type) {
  return has_form(ast, type, OpaqueForm::Constant) || has_form(ast, type, OpaqueForm::Literal);
}

bool has_faulty_literal(const ast::Ast& ast, ast::TypeId type) {
  if (ast.types[type].kind != ast::TypeKind::Opaque) return false;
  return std::ranges::any_of(ast.opaques[ast.types[type].opaque()].operands(), [&](const ast::TemplateArgument& each) {
    return has_form(ast, each.type, OpaqueForm::Literal) &&
           !has_form(ast, ast.opaques[ast.types[each.type].opaque()].arguments[0].type, OpaqueForm::Constant);
  });
}

}  // namespace sheen::sema
