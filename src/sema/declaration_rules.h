#pragma once

// What a declaration may say, judged from its own words and its position. These only report.

#include "base/context.h"
#include "sema/scopes.h"
#include "sema/syntax.h"

namespace sheen::sema {

// Of a variable or field.
void check_variable_form(Context& context, const ast::Ast& ast, const Position& at, const Declaration& declaration);
// `scope` is the one that it is a member of.
void check_function_form(Context& context, const ast::Ast& ast, const Scope& scope, const Declaration& declaration);
void check_redeclaration(Context& context, const ast::Ast& ast, const Position& at, const ast::Function& earlier,
                         const Declaration& later);
// Of the first declaration of a template that is no function.
void check_template_form(Diagnostics& diags, const Declaration& declaration);
// `body` is that of a switch.
void check_skipped_initializers(Diagnostics& diags, const ast::Ast& ast, const ast::Stmt& body);
void check_pack_offsets(Context& context, const ast::Ast& ast);

}  // namespace sheen::sema
