#pragma once

// Matches patterns against actual types to find template arguments, and against each other.
//
// It knows no conversions, and no statements.

#include "sema/checker.h"

namespace sheen::sema {

TypeId without_modifiers(const Checker& c, TypeId id);

// The instance for arguments of the `actual` types, or none. `result` is given for an explicit specialisation.
FunctionId deduce_function(Checker& c, const Template& generic, const Name& name, std::span<const TypeId> actual,
                           TypeId result = {});
std::optional<FixedArgument> first_fixed_argument(Checker& c, std::span<const Argument> patterns);

// The class template in a pattern such as `Grid<T, 4>`; null for any other type.
const Template* class_template_of(Checker& c, TypeId pattern);

// Indexes a partial specialisation by the first argument that it fixes, so that thousands are not all tried.
void file_partial(Checker& c, const Template& partial);

// Gives the primary template or its best partial specialisation, and replaces `arguments` with those of that one.
const Template* choose_partial(Checker& c, const Template& primary, InstanceArguments& arguments, SourceLoc loc);

// Whether `second` accepts whatever `first` does.
bool is_as_specialized(Checker& c, const Template& first, const Template& second);

// Whether two patterns say the same. Template parameters are compared by position, since declarations may name them
// differently.
bool equivalent(Checker& c, TypeId first, TypeId second);
bool equivalent(Checker& c, ExprId first, ExprId second);
bool equivalent(Checker& c, std::span<const Argument> first, std::span<const Argument> second);

bool equivalent(Checker& c, const Deferred& first, const Deferred& second);

}  // namespace sheen::sema
