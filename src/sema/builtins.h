#pragma once

// Built-in types, constants, functions and methods. They are constant tables: ask when a name is not found in
// the program, and keep the answer.

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ast/ast.h"
#include "base/context.h"
#include "base/hash_index.h"

namespace sheen::sema {

using BuiltinTemplateId = Id<struct BuiltinTemplateTag>;
using BuiltinFunctionId = Id<struct BuiltinFunctionTag>;  // All overloads of one name.

struct BuiltinCall {
  SourceLoc loc;
  ast::ExprId object;  // None for a free function.
  std::span<const ast::TemplateArgument> template_arguments;
  std::span<const ast::ExprId> arguments;
};

// The built-in declarations that have been added to a tree so far.
struct BuiltinTables {
  HashIndex<ast::SignatureId> signatures;
  HashIndex<ast::TypeId> opaques;
  std::array<ast::TypeId, 3> structs;
};

// Names in a built-in namespace are asked for in full, as "vk::RawBufferLoad".
class Builtins {
 public:
  Builtins(Context& context, ast::Ast& ast, BuiltinTables& tables) : context_(context), ast_(ast), tables_(tables) {}

  bool is_namespace(std::string_view name) const;

  // A type that takes no template arguments: `uint`, `half3x2`, `SamplerState`, `RayDesc`, `RAY_FLAG`...
  ast::TypeId find_type(std::string_view name, SourceLoc loc);
  // Makes the built-in structs now, which are otherwise made when they are first named.
  void declare_structs();
  // How many of those were of a type that is compiled as another. Only a name's first mention warns of that.
  uint32_t promoted_names() const { return promoted_names_; }

  // `vector`, `matrix`, `Texture2D`, `InputPatch`...
  BuiltinTemplateId find_template(std::string_view name) const;
  static std::string_view name_of_template(BuiltinTemplateId id);
  // Fills in defaults and checks the arguments. Reports a fault and gives the error type.
  ast::TypeId instantiate(BuiltinTemplateId id, std::span<const ast::TemplateArgument> arguments, SourceLoc loc);
  // Whether its type arguments must have a size already. What a pointer points to may be defined later.
  static bool needs_complete_arguments(BuiltinTemplateId id);
  ast::TypeId buffer_pointer(const BuiltinCall& cast);
  // The inverse, for deduction: the template that made a type, if any, and its arguments.
  BuiltinTemplateId template_of(ast::TypeId type, std::vector<ast::TemplateArgument>& arguments);

  // A new expression for `RAY_FLAG_NONE`, `ResourceDescriptorHeap`...; none if there is no such name.
  ast::ExprId find_value(std::string_view name, SourceLoc loc);

  BuiltinFunctionId find_function(std::string_view name) const;
  // Subscripts are the method "operator[]". The properties `mips`, `sample` and `Length` are methods whose
  // names begin with a dot, called without arguments.
  BuiltinFunctionId find_method(ast::TypeId object, std::string_view name) const;

  struct Resolution {
    ast::SignatureId signature;
    bool is_place = false;  // As the result of a subscript is.
    bool is_writable = false;
    bool has_literal_types = false;
  };
  // Picks the overload; the caller converts the arguments. Reports a failure with its candidates.
  std::optional<Resolution> resolve(BuiltinFunctionId id, const BuiltinCall& call);

  // For suggesting and completing. Not every name is one that the options allow.
  static std::vector<std::string_view> function_names();
  static std::vector<std::string_view> scalar_names();
  static std::vector<std::string_view> type_names();  // But for numbers, and what only old effects use.
  static std::vector<std::string_view> template_names();
  static std::vector<std::string_view> value_names();
  std::vector<std::string_view> method_names(ast::TypeId object) const;
  // Each overload as messages show it. `object` is none for a free function.
  std::vector<std::string> describe_overloads(BuiltinFunctionId id, ast::TypeId object) const;

 private:
  // The outcome for every call of one name on one list of types.
  using MemoId = Id<struct BuiltinMemoTag>;
  struct Memo {
    BuiltinFunctionId id;
    ast::TypeId object;
    std::span<const ast::TypeId> arguments;
    Resolution resolution;
  };

  [[gnu::noinline]] std::optional<Resolution> resolve_anew(BuiltinFunctionId id, const BuiltinCall& call,
                                                           uint64_t hash);
  ast::SignatureId intern_signature(const ast::Signature& signature);
  void report_no_match(BuiltinFunctionId id, const BuiltinCall& call);

  Context& context_;
  ast::Ast& ast_;
  BuiltinTables& tables_;
  PlainVector<Memo> memos_;
  HashIndex<MemoId> memo_index_;
  uint32_t promoted_names_ = 0;
};

}  // namespace sheen::sema
