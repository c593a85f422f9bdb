#include "sema/usage.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/small_vector.h"
#include "sema/constant.h"
#include "sema/flow.h"

namespace sheen::sema {
namespace {

using ast::Direction;
using ast::Expr;
using ast::ExprId;
using ast::ExprKind;
using ast::Stmt;
using ast::StmtId;
using ast::StmtKind;
using ast::VarId;

constexpr Warning kParameterUsage{"parameter-usage"};
constexpr Warning kArrayBounds{"array-bounds"};

// A bit for each tracked variable; those past the first 64 of a function go unchecked.
using Variables = uint64_t;

// DXC refuses a constant index that is out of bounds only in the very operand of a statement, an operator or a call, so
// not in `a[3].x` or `float2(a[3], 0)`. It refuses a matrix's row only in the `m[3][0]` that is such an operand.
enum class Use : uint8_t { Direct, IndexedDirectly, Nested };

struct Usage {
  struct Finding {
    Variables bit;
    VarId variable;
    SourceLoc loc;
  };
  struct State {
    Variables assigned = 0;  // On some path to here, so that only certain faults are reported.
    bool is_reached = true;
  };

  Context& context;
  const ast::Ast& ast;
  bool checks_bounds;
  bool tracks_locals;
  SmallVector<VarId> tracked;
  size_t output_count = 0;  // The `out` parameters come first.
  State state;
  Variables ever_assigned = 0;
  std::vector<Finding> findings;

  void track(VarId id) {
    if (tracked.size() < 64 && ast.types[ast.variables[id].type].kind == ast::TypeKind::Scalar) tracked.push_back(id);
  }

  Variables bit_of(VarId id) const {
    const VarId* found = std::find(tracked.begin(), tracked.end(), id);
    return found == tracked.end() ? 0 : Variables{1} << (found - tracked.begin());
  }

  void use(VarId id, SourceLoc loc) {
    const Variables bit = bit_of(id);
    if ((bit & ~state.assigned) == 0) return;
    findings.push_back({bit, id, loc});
    state.assigned |= bit;
  }

  void leave(SourceLoc loc) {
    for (size_t i = 0; i < output_count; ++i) use(tracked[i], loc);
    state.is_reached = false;
  }

  std::optional<bool> truth_of(ExprId test) const {
    const std::optional<int64_t> value = evaluate_integer(ast, test);
    return value ? std::optional(*value != 0) : std::nullopt;
  }

  void write(ExprId id, Use how = Use::Direct) {
    const Expr& place = ast.exprs[id];
    if (place.kind == ExprKind::Variable) {
      state.assigned |= bit_of(place.variable());
      ever_assigned |= state.assigned;
    } else if (place.kind == ExprKind::Index || place.kind == ExprKind::Swizzle) {
      write(place.operands[0], place.kind == ExprKind::Index ? read_index(place, how) : Use::Nested);
    } else {
      read(id, how);
    }
  }

  bool is_matrix_row(const Expr& node) const {
    return node.kind == ExprKind::Index && ast.type_of(node.operands[0]).kind == ast::TypeKind::Matrix;
  }

  // Gives the use of the subscript's container.
  Use read_index(const Expr& subscript, Use how) {
    if (checks_bounds) {
      const bool is_refused = is_matrix_row(subscript) ? how == Use::IndexedDirectly : how == Use::Direct;
      report_stray_index(context, ast, subscript, is_refused);
    }
    read(subscript.operands[1], Use::Nested);
    return how == Use::Direct ? Use::IndexedDirectly : Use::Nested;
  }

  void call(const Expr& node) {
    const bool is_intrinsic = node.kind == ExprKind::Intrinsic;
    const size_t first = !is_intrinsic && ast.functions[node.function()].this_type ? 1 : 0;
    for (size_t i = 0; i < node.operands.size(); ++i) {
      const Direction direction = is_intrinsic ? ast.signatures[node.signature()].parameters[i].direction
                                  : i < first
                                      ? Direction::In
                                      : ast.variables[ast.functions[node.function()].parameters[i - first]].direction;
      const Use how = is_intrinsic || i < first ? Use::Nested : Use::Direct;
      if (direction == Direction::In) {
        read(node.operands[i], how);
      } else {
        write(node.operands[i], how);
      }
    }
  }

  void read_chain(const Expr& last) {
    SmallVector<const Expr*> chain{&last};
    while (ast.exprs[chain.back()->operands[0]].kind == ExprKind::Binary)
      chain.push_back(&ast.exprs[chain.back()->operands[0]]);
    const ExprId first = chain.back()->operands[0];
    read(first);
    const ast::Operator op = chain.back()->op;
    const bool is_decided = is_logical(op) && truth_of(first) == (op == ast::Operator::LogicalOr);
    for (; !chain.empty(); chain.pop_back()) {
      if (!is_decided || chain.back()->op != op) read(chain.back()->operands[1]);
    }
  }

  void read(ExprId id, Use how = Use::Direct) {
    if (!id) return;
    const Expr& node = ast.exprs[id];
    switch (node.kind) {
      case ExprKind::Variable: return use(node.variable(), node.loc);
      case ExprKind::Binary: return read_chain(node);
      case ExprKind::Call:
      case ExprKind::Intrinsic: return call(node);
      case ExprKind::Index: return read(node.operands[0], read_index(node, how));
      case ExprKind::Assign:
        read(node.operands[1]);
        return node.op == ast::Operator::None ? write(node.operands[0]) : read(node.operands[0]);
      case ExprKind::Conditional:
        if (const std::optional<bool> truth = truth_of(node.operands[0])) return read(node.operands[*truth ? 1 : 2]);
        break;
      case ExprKind::Convert:
        if (ast.types[node.type].kind == ast::TypeKind::Void) return write(node.operands[0], Use::Nested);
        [[fallthrough]];
      case ExprKind::Member:
      case ExprKind::Swizzle:
      case ExprKind::Construct:
        for (const ExprId operand : node.operands) read(operand, Use::Nested);
        return;
      default: break;
    }
    for (const ExprId operand : node.operands) read(operand);
  }

  void follow_choices(StmtId id) {
    State after{.is_reached = false};
    const auto join = [&] {
      if (state.is_reached) after = {after.assigned | state.assigned, true};
    };
    while (id && ast.stmts[id].kind == StmtKind::If && state.is_reached) {
      const Stmt& choice = ast.stmts[id];
      read(choice.expr);
      const std::optional<bool> truth = truth_of(choice.expr);
      const State before = state;
      state.is_reached = truth != false;
      follow(choice.children[0]);
      join();
      state = {before.assigned, truth != true};
      id = choice.children.size() == 2 ? choice.children[1] : StmtId();
    }
    if (id) follow(id);
    join();
    state = after;
  }

  // A later iteration may read what an earlier one wrote. So whatever a loop or switch assigns counts as assigned
  // throughout it.
  void follow_repeats(const Stmt& statement) {
    const auto first = static_cast<std::ptrdiff_t>(findings.size());
    read(statement.expr);
    const State before = state;
    state.is_reached = statement.kind != StmtKind::While || !statement.expr || truth_of(statement.expr) != false;
    for (const StmtId child : statement.children) {
      if (statement.kind == StmtKind::Switch &&
          (ast.stmts[child].kind == StmtKind::Case || ast.stmts[child].kind == StmtKind::Default)) {
        state = {state.assigned | before.assigned, true};
      }
      follow(child);
    }
    read(statement.step);
    state = {before.assigned | ever_assigned, true};
    findings.erase(std::remove_if(findings.begin() + first, findings.end(),
                                  [&](const Finding& finding) { return (finding.bit & ever_assigned) != 0; }),
                   findings.end());
  }

  void follow(StmtId id) {
    if (!state.is_reached) return;
    const Stmt& statement = ast.stmts[id];
    switch (statement.kind) {
      case StmtKind::Block:
        for (const StmtId child : statement.children) follow(child);
        break;
      case StmtKind::Declare: {
        const ast::Variable& variable = ast.variables[statement.variable];
        if (tracks_locals && !variable.initializer && variable.storage == ast::Storage::Local)
          track(statement.variable);
        read(variable.initializer);
        break;
      }
      case StmtKind::If: follow_choices(id); break;
      case StmtKind::While:
      case StmtKind::DoWhile:
      case StmtKind::Switch: follow_repeats(statement); break;
      case StmtKind::Break:
      case StmtKind::Continue: state.is_reached = false; break;
      case StmtKind::Discard: state.assigned |= (Variables{1} << std::min<size_t>(output_count, 63)) - 1; break;
      case StmtKind::Return:
        read(statement.expr);
        leave(statement.loc);
        break;
      default: read(statement.expr); break;
    }
  }
};

}  // namespace

std::optional<int64_t> stray_index(const ast::Ast& ast, const Expr& subscript) {
  const ast::Type& container = ast.type_of(subscript.operands[0]);
  if (container.kind == ast::TypeKind::Object) return std::nullopt;
  const uint32_t length = container.kind == ast::TypeKind::Array    ? container.count
                          : container.kind == ast::TypeKind::Matrix ? container.rows
                                                                    : container.columns;
  const std::optional<int64_t> index = evaluate_integer(ast, subscript.operands[1]);
  return index && (*index < 0 || *index >= length) ? index : std::nullopt;
}

void report_stray_index(Context& context, const ast::Ast& ast, const Expr& subscript, bool is_refused) {
  const std::optional<int64_t> index = stray_index(ast, subscript);
  if (!index) return;
  const ast::TypeKind kind = ast.type_of(subscript.operands[0]).kind;
  const bool is_array = kind == ast::TypeKind::Array;
  const std::string_view lack = is_array                        ? "array has no element"
                                : kind == ast::TypeKind::Matrix ? "matrix has no row"
                                                                : "vector has no component";
  const SourceLoc loc = ast.exprs[subscript.operands[1]].loc;
  if (is_refused && !(is_array && context.options.language.follows_fxc())) {
    context.diags.error(loc, "the {} {}", lack, *index);
  } else {
    context.diags.warn(kArrayBounds, loc, "the {} {}", lack, *index);
  }
}

void check_usage(Context& context, const ast::Ast& ast, const ast::Function& function, SourceLoc closing_brace,
                 std::span<const VarId> outputs, bool tracks_locals, bool checks_bounds) {
  Usage usage{context, ast, checks_bounds, tracks_locals};
  for (const VarId output : outputs) usage.track(output);
  usage.output_count = usage.tracked.size();
  if (usage.tracked.empty() && !usage.tracks_locals && !checks_bounds) return;
  usage.follow(function.body);
  if (usage.state.is_reached && can_complete(ast, function.body)) usage.leave(closing_brace);
  Variables reported = 0;
  for (const Usage::Finding& finding : usage.findings) {
    if ((std::exchange(reported, reported | finding.bit) & finding.bit) != 0) continue;
    const ast::Variable& variable = ast.variables[finding.variable];
    const bool is_parameter = variable.storage == ast::Storage::Parameter;
    context.diags.warn(is_parameter ? kParameterUsage : kUninitialized, finding.loc,
                       "{} '{}' is read before anything is written to it", is_parameter ? "parameter" : "variable",
                       ast.symbols[variable.name]);
    context.diags.note(variable.loc, "'{}' is declared here", ast.symbols[variable.name]);
  }
}

}  // namespace sheen::sema
