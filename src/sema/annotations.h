#pragma once

// Checks attributes and modifiers, and reduces them to the plain values of ast/annotations.h.
//
// It does not know what a semantic means, or which function is the entry point.

#include "sema/checker.h"

namespace sheen::sema {

// Whether the attribute is well-formed and has an effect here.
bool check_attribute(Checker& c, const Attribute& attribute, Subject subject);

// These two report an argument of the wrong kind, and give a harmless value.
uint32_t attribute_number(Checker& c, const Attribute& attribute, size_t position);
std::string_view attribute_text(Checker& c, const Attribute& attribute, size_t position = 0);

// The rest of `annotate`, for a declarator that has something to add. Only this case pays for its copy.
const ast::Annotations* add_annotations(Checker& c, Declarator declarator, Subject subject);
void check_vulkan_global(Checker& c, const ast::Variable& variable, const Declaration& declaration);
void apply_hints(Checker& c, Stmt& statement, std::span<const Attribute> attributes);

// Adds what the modifiers and attributes say to the semantics and registers that the parser has read.
inline const ast::Annotations* annotate(Checker& c, const Declarator& declarator, Subject subject) {
  const bool adds =
      !declarator.attributes.empty() || declarator.modifiers.has(kInterpolations | kPrimitives | kMeshRoles);
  return adds ? add_annotations(c, declarator, subject) : declarator.annotations;
}

}  // namespace sheen::sema
