#pragma once

// Statements. They gather on a stack until a block or a control statement takes them.
//
// It takes finished expressions, and declares nothing.

#include "sema/checker.h"

namespace sheen::sema {

// Removes the statements that were pushed since `Checker::statement_mark` gave `mark`.
std::span<const StmtId> take_statements(Checker& c, size_t mark);
StmtId take_block(Checker& c, size_t mark, SourceLoc loc);

// A block, unless there is just one statement that declares nothing.
StmtId take_substatement(Checker& c, size_t mark, SourceLoc loc);
void push_children(Checker& c, StmtId block);

// Converts what a statement of this kind tests: to `bool`, or for a switch to an integer.
ExprId condition(Checker& c, ExprId value, StmtKind statement);

// For an expression whose value is not used.
ExprId discarded(Checker& c, ExprId value);

// Pushes an `if`, a loop or a switch, with its hints applied and its labels checked.
void push_control(Checker& c, Stmt statement, std::span<const Attribute> attributes);
void push_return(Checker& c, ExprId value, SourceLoc loc);
void check_assertion(Checker& c, const Declaration& declaration);

}  // namespace sheen::sema
