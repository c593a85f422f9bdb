// Finds built-in functions and methods, and picks their overloads.

#include <algorithm>
#include <string>

#include "sema/builtins.h"
#include "sema/builtins/match.h"

namespace sheen::sema {
namespace {

using ast::Type;
using ast::TypeId;
using ast::TypeKind;

// An id is the position of a name's first overload; methods follow functions.
BuiltinFunctionId method_id(const Overload* first) {
  return BuiltinFunctionId(static_cast<uint32_t>(all_functions().size() + (first - all_methods().data())));
}

std::span<const Overload> overloads_of(BuiltinFunctionId id) {
  const size_t functions = all_functions().size();
  return id.index < functions ? functions_from(id.index) : methods_from(id.index - functions);
}

bool belongs_to(const Overload& method, const Type& object) {
  if (object.kind == TypeKind::Array) return (method.owners & kArrays) != 0;
  if (object.kind == TypeKind::BufferPointer) return (method.owners & kBufferPointers) != 0;
  const Receivers excluded = object.access == Access::Read ? kIfWritable : kIfReadOnly;
  return object.kind == TypeKind::Object && (method.owners & receivers(object.object)) != 0 &&
         (method.owners & excluded) == 0;
}

// The overloads as they are called on that object, if any. Most calls have none, and need no copy in `storage`.
std::span<const Overload> candidates_for(BuiltinFunctionId id, const Type* object, SmallVector<Overload, 4>& storage) {
  if (object == nullptr) return overloads_of(id);
  for (const Overload& method : overloads_of(id)) {
    if (belongs_to(method, *object)) storage.push_back(object->has_sampler ? method.without_sampler() : method);
  }
  return storage;
}

std::string list_of(const TypeSet& set) {
  std::string list;
  for (size_t i = 0; i < kScalarCount; ++i) {
    if (!is_in_ir(static_cast<Scalar>(i)) || !set.has(static_cast<Scalar>(i))) continue;
    if (!list.empty()) list += ", ";
    list += name_of(static_cast<Scalar>(i));
  }
  return list;
}

// The overload's text, with the sizes that the object fixes filled in.
std::string describe(const Overload& overload, const Type* object) {
  std::string text(overload.text);
  if (const size_t sampler = text.find("(Sampler");
      sampler != std::string::npos && object != nullptr && object->has_sampler)
    text.erase(sampler + 1, text.find(", ", sampler) + 1 - sampler);
  for (size_t at = 0; object != nullptr && (at = text.find('<', at)) != std::string::npos;) {
    char& size = text[++at];
    if (size == 'D') size = static_cast<char>('0' + dimensions_of(object->object));
    if (size == 'L' || size == 'M')
      size = static_cast<char>((size == 'M' ? '1' : '0') + coordinates_of(object->object));
  }
  if (overload.set.is_exact() && overload.set.members != 0) text += ", where T is one of " + list_of(overload.set);
  return text;
}

TypeId type_of_object(const ast::Ast& ast, const BuiltinCall& call) {
  return call.object ? ast.exprs[call.object].type : TypeId();
}

bool has_literal_types(const ast::Ast& ast, const Match& match) {
  const auto is_of_literals = [&](TypeId type) { return is_literal(ast.types[type].scalar); };
  return is_of_literals(match.result) || std::ranges::any_of(match.parameters, is_of_literals, &ast::Parameter::type);
}

bool has_error(const ast::Ast& ast, const BuiltinCall& call) {
  return std::any_of(call.arguments.begin(), call.arguments.end(),
                     [&](ast::ExprId argument) { return ast.type_of(argument).kind == TypeKind::Error; }) ||
         (call.object && ast.type_of(call.object).element &&
          ast.types[ast.type_of(call.object).element].kind == TypeKind::Error);
}

}  // namespace

BuiltinFunctionId Builtins::find_function(std::string_view name) const {
  const Overload* first = first_function(name);
  if (first == nullptr || (name.starts_with("vk::") && !is_namespace("vk"))) return {};
  return BuiltinFunctionId(static_cast<uint32_t>(first - all_functions().data()));
}

BuiltinFunctionId Builtins::find_method(TypeId object, std::string_view name) const {
  const Overload* first = first_method(name);
  if (first == nullptr) return {};
  for (const Overload& method : overloads_of(method_id(first))) {
    if (belongs_to(method, ast_.types[object])) return method_id(first);
  }
  return {};
}

std::optional<Builtins::Resolution> Builtins::resolve(BuiltinFunctionId id, const BuiltinCall& call) {
  const TypeId object = type_of_object(ast_, call);
  uint64_t hash = hash_words(uint64_t{id.index} << 32 | object.index);
  for (const ast::ExprId argument : call.arguments) hash = hash_mix(hash, ast_.exprs[argument].type.index);
  const MemoId known = memo_index_.find(hash, [&](MemoId each) {
    const Memo& memo = memos_[each.index];
    return memo.id == id && memo.object == object &&
           std::ranges::equal(memo.arguments, call.arguments,
                              [&](TypeId type, ast::ExprId argument) { return type == ast_.exprs[argument].type; });
  });
  if (known && call.template_arguments.empty()) return memos_[known.index].resolution;
  return resolve_anew(id, call, hash);
}

std::optional<Builtins::Resolution> Builtins::resolve_anew(BuiltinFunctionId id, const BuiltinCall& call,
                                                           uint64_t hash) {
  if (has_error(ast_, call)) return std::nullopt;
  const Type* object = call.object ? &ast_.type_of(call.object) : nullptr;
  for (SmallVector<Overload, 4> methods; const Overload& overload : candidates_for(id, object, methods)) {
    if (!overload.takes(call.arguments.size())) continue;
    const Match match = match_overload(ast_, context_.options.language, *this, overload, call);
    if (!match.result) continue;
    if (!check_call(context_, ast_, overload, call, match)) return std::nullopt;
    Resolution resolution{.signature = intern_signature({overload.intrinsic, match.result, match.parameters}),
                          .has_literal_types = has_literal_types(ast_, match)};
    if (object != nullptr && overload.intrinsic == ast::Intrinsic::Subscript && overload.result.word == Word::Element) {
      const Type& resource = object->is_object(ObjectKind::Slice) ? ast_.types[object->element] : *object;
      resolution.is_place = true;
      resolution.is_writable = is_writable(resource.object, resource.access);
    } else if (overload.intrinsic == ast::Intrinsic::Dereference) {
      resolution.is_place = true;
      resolution.is_writable = !ast_.types[ast_.types.innermost(match.result)].qualifiers.is_const;
    }
    // A barrier's flags are checked by value, and each reading of a vertex may get a warning.
    if (match.rests_on_types && call.template_arguments.empty() && overload.intrinsic != ast::Intrinsic::Barrier &&
        overload.intrinsic != ast::Intrinsic::GetAttributeAtVertex) {
      memo_index_.insert(hash, MemoId(static_cast<uint32_t>(memos_.size())));
      const std::span<TypeId> types = ast_.arena.make_array<TypeId>(call.arguments.size());
      for (size_t i = 0; i < types.size(); ++i) types[i] = ast_.exprs[call.arguments[i]].type;
      memos_.push_back({id, type_of_object(ast_, call), types, resolution});
    }
    return resolution;
  }
  report_no_match(id, call);
  return std::nullopt;
}

ast::SignatureId Builtins::intern_signature(const ast::Signature& signature) {
  uint64_t hash = hash_words(signature.intrinsic, signature.result.index);
  for (const ast::Parameter& parameter : signature.parameters) hash = hash_mix(hash, parameter.type.index);
  const auto matches = [&](ast::SignatureId id) {
    const ast::Signature& known = ast_.signatures[id];
    return known.intrinsic == signature.intrinsic && known.result == signature.result &&
           std::equal(known.parameters.begin(), known.parameters.end(), signature.parameters.begin(),
                      signature.parameters.end(), [](const ast::Parameter& a, const ast::Parameter& b) {
                        return a.type == b.type && a.direction == b.direction;
                      });
  };
  return tables_.signatures.intern(hash, matches, [&] {
    return ast_.signatures.add({signature.intrinsic, signature.result, ast_.arena.copy(signature.parameters)});
  });
}

void Builtins::report_no_match(BuiltinFunctionId id, const BuiltinCall& call) {
  Diagnostics& diags = context_.diags;
  const Type* object = call.object ? &ast_.type_of(call.object) : nullptr;
  diags.error(call.loc, "the built-in {}function '{}' does not take these arguments",
              object != nullptr ? "member " : "", overloads_of(id)[0].name);
  for (SmallVector<Overload, 4> methods; const Overload& overload : candidates_for(id, object, methods)) {
    const std::string candidate = describe(overload, object);
    if (!overload.takes(call.arguments.size())) {
      diags.note(call.loc, "candidate does not take {} argument{}: {}", call.arguments.size(),
                 call.arguments.size() == 1 ? "" : "s", candidate);
    } else if (const auto bad = match_overload(ast_, context_.options.language, *this, overload, call).bad_argument) {
      const ast::Expr& argument = ast_.exprs[call.arguments[*bad]];
      const bool is_reference = *bad < overload.count && overload.patterns[*bad].direction == ast::Direction::Reference;
      if (is_reference && overload.set.has(ast_.types[argument.type].scalar) &&
          ast_.types[argument.type].kind == TypeKind::Scalar) {
        diags.note(argument.loc, "candidate needs writable memory that is not a bit-field: {}", candidate);
        continue;
      }
      diags.note(argument.loc, "candidate does not accept this '{}' as argument {}: {}",
                 ast::type_name(ast_, argument.type), *bad + 1, candidate);
    } else {
      diags.note(call.loc, "candidate does not accept these types: {}", candidate);
    }
  }
}

std::vector<std::string> Builtins::describe_overloads(BuiltinFunctionId id, TypeId object) const {
  const Type* owner = object ? &ast_.types[object] : nullptr;
  std::vector<std::string> texts;
  for (const Overload& overload : overloads_of(id)) {
    if (owner == nullptr || belongs_to(overload, *owner)) texts.push_back(describe(overload, owner));
  }
  return texts;
}

std::vector<std::string_view> Builtins::function_names() {
  std::vector<std::string_view> names;
  for (const Overload& function : all_functions()) {
    if (names.empty() || names.back() != function.name) names.push_back(function.name);
  }
  return names;
}

std::vector<std::string_view> Builtins::method_names(TypeId object) const {
  std::vector<std::string_view> names;
  for (const Overload& method : all_methods()) {
    const std::string_view name = method.name.substr(method.name.starts_with('.') ? 1 : 0);
    if (belongs_to(method, ast_.types[object]) && (names.empty() || names.back() != name)) names.push_back(name);
  }
  return names;
}

}  // namespace sheen::sema
