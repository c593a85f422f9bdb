#pragma once

#include <span>

#include "ast/ast.h"
#include "ir/builder.h"
#include "lower/place.h"
#include "lower/program.h"

namespace sheen::lower {

// Lowers one function. A local that changes is a Variable, for the optimiser to promote. The members are defined in
// the file that each heading names.
class FunctionLowering {
 public:
  FunctionLowering(Program& program, ir::FunctionId function);

  void lower_body(const ast::Function& source);
  // Makes it a function that returns a numeric expression.
  void lower_getter(ast::ExprId expr);
  // Gives the static's value if that is a constant. Otherwise gives none, and the function stores the value.
  ir::Value lower_static_initializer(ast::VarId id);

 private:
  struct JumpTargets {
    ir::InstId on_break;
    ir::InstId on_continue;
  };

  struct LabelSearch {
    ir::Value sought;     // Points to the label's number from one, or to zero once the search has ended.
    uint32_t passed = 0;  // How many labels have been lowered.
  };

  // The outcome of an assignment or increment.
  struct Update {
    Place place;
    ir::Value before;
    ir::Value after;
  };

  // An `out` or `inout` argument, and the temporary that stands in for it during the call.
  struct WriteBack {
    const ast::Expr* argument;
    ast::TypeId parameter_type;
    Place place;
    ir::Value temporary;
    ir::Value shared;  // A pointer to the place, if other threads may see it.
  };

  // ---- statements.cpp
  void bind_parameters(const ast::Function& source);
  void statement(ast::StmtId id);
  void block(const ast::Stmt& stmt);
  void declare(ast::VarId id, bool is_allocated);
  void declare_static(ast::VarId id);
  void allocate(ast::VarId id);
  void construct_objects(ir::Value pointer, ast::TypeId type);
  void if_statement(const ast::Stmt& stmt);
  void long_if_chain(const ast::Stmt& first);
  void loop(const ast::Stmt& stmt, LabelSearch* search = nullptr);
  void test_loop(const ast::Stmt& loop, ir::InstId construct);
  void switch_statement(const ast::Stmt& stmt);
  void return_statement(const ast::Stmt& stmt);

  // ---- nested_labels.cpp
  void switch_by_search(const ast::Stmt& stmt, ir::Value selector);
  ir::Value is_sought_in(ast::StmtId id, const LabelSearch& search);
  ir::Value search_has_ended(const LabelSearch& search);
  void search_statement(ast::StmtId id, LabelSearch& search);
  void search_choice(const ast::Stmt& stmt, LabelSearch& search);

  // ---- expressions.cpp
  // The value of anything but an aggregate; none if it is void.
  ir::Value value(ast::ExprId id);
  // A pointer to an aggregate, good for reading until the next side effect.
  ir::Value address(ast::ExprId id);
  ir::Value evaluate(ast::ExprId id) { return has_aggregate_type(id) ? address(id) : value(id); }
  void discard(ast::ExprId id);
  // Gives a value to storage that the expression cannot see.
  void initialize(ir::Value destination, ast::ExprId id);
  ir::Value literal(const ast::Expr& expr);
  ir::Value unary(const ast::Expr& expr);

  ir::Value binary_chain(const ast::Expr& expr);
  ir::Value logical(ast::Operator op, ir::Value left, ast::ExprId right);
  Update assign(const ast::Expr& expr);
  Update increment(const ast::Expr& expr);
  ir::Value result_of(const Update& update);
  ir::Value conditional(const ast::Expr& expr);
  ir::Value conditional_aggregate(const ast::Expr& expr);
  bool short_circuits() const { return program_.options().language.short_circuits(); }

  // ---- places.cpp
  Place place(ast::ExprId id);
  Place place_or_split(ast::ExprId id);
  Place variable_place(ast::VarId id);
  Place member_place(const ast::Expr& expr);
  Place index_place(const ast::Expr& expr);
  Place truncated_place(const ast::Expr& cast);
  Place subscript_place(const ast::Expr& expr);
  Place pointee_place(const ast::Expr& expr);
  ir::Value index_value(ast::ExprId id);
  ir::Value buffer_contents(ir::Value buffer);
  Place uniform_place(ast::VarId id);
  Place split_place(ast::TypeId type, ir::Value data, ir::GlobalId first_object);
  Place member_of_split(const Place& whole, ast::TypeId type, uint32_t member);
  void assemble(Place& place, ast::TypeId type);
  void note_write(ir::Value pointer);

  // ---- conversions.cpp
  // These take and give a pointer for an aggregate, and a value for anything else.
  ir::Value convert(ir::Value source, ast::TypeId from, ast::TypeId to);
  ir::Value qualify(ir::Value value, ast::TypeId type) {
    const ir::Flags coherence = coherence_of(ast_.types[type].qualifiers);
    return coherence != 0 ? make_coherent(value, coherence) : value;
  }
  ir::Value make_coherent(ir::Value resource, ir::Flags coherence);
  ir::Value construct(const ast::Expr& expr);
  Update assign_through_cast(const ast::Expr& cast, ir::Value source);

  // ---- calls.cpp
  ir::Value call(const ast::Expr& expr, ir::Value result_pointer = {});
  ir::Value intrinsic(const ast::Expr& expr);
  ir::Value copy_of(ir::Value pointer);
  ir::Value length_of(ast::ExprId id);
  void stream_method(const ast::Expr& expr, bool appends);
  void pass_arguments(std::span<const ast::ExprId> arguments, std::span<const ast::Parameter> parameters,
                      ir::Values& passed, std::vector<WriteBack>& write_backs);
  SmallVector<uint32_t> evaluation_order(std::span<const ast::ExprId> arguments,
                                         std::span<const ast::Parameter> parameters) const;
  ir::Value pass_argument(ast::ExprId id, const ast::Parameter& parameter, std::span<const ir::Value> others,
                          std::vector<WriteBack>& write_backs);
  bool is_own_memory(ir::Value root) const;
  ir::Value shared_pointer(const Place& place, ir::TypeId wanted);
  bool keeps_unwritten_parts(const Place& target, ast::TypeId argument, ast::TypeId parameter);
  ir::Value pass_output(const ast::Expr& argument, const Place& target, const ast::Parameter& parameter,
                        std::vector<WriteBack>& write_backs);
  void write_back(const std::vector<WriteBack>& write_backs);

  // ---- inline_spirv.cpp
  ir::Value inline_call(const ast::Expr& expr, ir::Value result_pointer);
  ir::Value constant_operand(ast::ExprId argument);
  ir::Value inline_operand(ast::ExprId argument, const ast::Variable& parameter);
  void check_bundle(ast::TypeId bundled, SourceLoc loc);
  void define_type(const ast::Function& definer, std::span<const ast::ExprId> arguments);

  bool has_aggregate_type(ast::ExprId id) const { return is_aggregate(ast_.type_of(id)); }
  ir::TypeId type(ast::TypeId source) { return program_.types.type(source); }
  ir::Value temporary(ast::TypeId source) { return b_.variable(type(source)); }
  void locate(SourceLoc loc) {
    b_.set_location({loc});
    if (describer_) describer_->locate(loc);
  }
  // Gives a debugger a place to stop at, even if no code comes from there.
  void stop_at(SourceLoc loc) {
    locate(loc);
    if (describer_) describer_->stop();
  }

  Program& program_;
  const ast::Ast& ast_;
  ir::FunctionId function_;
  ir::Builder b_;
  ir::Value result_pointer_;
  ir::Value this_pointer_;
  ir::Values reference_parameters_;  // These and `this` may point to memory that has another name.
  ir::Values precise_parameters_;    // Those that are pointers.
  bool result_is_precise_ = false;
  JumpTargets targets_;
  std::optional<FunctionDescriber> describer_;  // With debug info, in a function of the source.
};

}  // namespace sheen::lower
