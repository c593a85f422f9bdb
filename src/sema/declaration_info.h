#pragma once

// What checking needs to know of a function or type, beyond what the tree keeps.

#include <cstdint>
#include <span>

#include "sema/scopes.h"
#include "sema/syntax.h"
#include "sema/template_table.h"

namespace sheen::sema {

struct FunctionInfo {
  Scope* scope = nullptr;                // Where its body's names are looked up.
  const Declaration* pattern = nullptr;  // What its body is instantiated from.
  const Template* origin = nullptr;
  Scope* arguments = nullptr;  // Where the parameters of `origin` name this instance's arguments.
  bool is_const = false;
  bool is_defined = false;
  bool is_requested = false;
  bool is_specialized = false;
  bool deduces_result = false;
  ExprId patch_function_name;
  uint32_t outer_stray_subscripts = 0;
  uint32_t earlier_effects = 0;  // The count when its body began.
};

struct RecordInfo {
  Scope* members = nullptr;
  Template* origin = nullptr;
  const Binding* named_template = nullptr;  // If it only stands for a template, as an argument.
  const Template* chosen = nullptr;         // `origin`, or the partial specialisation that defines it.
  std::span<const ast::TemplateArgument> chosen_arguments;
  bool is_open = false;      // Its definition has begun.
  bool is_poisoned = false;  // Its instantiation failed while messages were hidden, so each later use reports it.
  bool is_interface = false;
  std::span<const FunctionId> unimplemented;  // The methods of its interfaces that it lacks.
  SourceLoc field_register;                   // The first `register` on any field, at any depth.
  uint32_t field_count = 0;
  uint32_t depth = 0;  // Of the records nested in it.
};

struct EnumInfo {
  Scope* members = nullptr;
  bool is_defined = false;
  int64_t next_value = 0;
  std::span<const Binding* const> enumerators;
};

// A function that has just been declared. A template, or a function inside one, has a pattern instead of an id.
struct DeclaredFunction {
  FunctionId id;
  Declaration* pattern = nullptr;
};

// A struct or enum whose declaration has begun.
struct OpenType {
  TypeId type;
  Scope* members = nullptr;  // Null unless a definition follows.
  Declaration* pattern = nullptr;
  size_t statement_mark = 0;
  size_t field_mark = 0;
};

}  // namespace sheen::sema
