// DXC makes a binding for a resource inside a struct or cbuffer only when it meets a use, so free registers go to them
// in an order that depends on how the source names them. docs/signatures.md has the rules.

#include "lower/member_order.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "sema/constant.h"

namespace sheen::lower {
namespace {

using ast::ExprKind;

// Positions among the resources of one variable, or indices of the module's globals.
using Members = std::vector<uint32_t>;

void remove_repeats(Members& members) {
  std::unordered_set<uint32_t> seen;
  std::erase_if(members, [&](uint32_t member) { return !seen.insert(member).second; });
}

// A variable, or a part of one that fields and constant indices lead to.
struct MemberPath {
  ast::VarId variable;  // None for `this`.
  uint32_t first = 0;   // Its first resource, among the variable's.
  uint32_t count = 0;
  uint32_t depth = 0;
};

// One place where a function names a path.
struct Mention {
  MemberPath path;
  int64_t time = 0;        // Its position among the function's mentions.
  int64_t first_time = 0;  // When the same path was first named.
  // If it is an operand of a built-in function or method: when that overload was first called.
  std::optional<int64_t> operation;
  // If it is a struct that goes on to be used by another name: that parameter or local, or none for `this`.
  struct Receiver {
    ast::FunctionId function;
    ast::VarId variable;
  };
  std::optional<Receiver> receiver;
};

// The order of a struct's resources, from the uses of a parameter or local that holds it.
struct ReceivedOrder {
  Members as_named;
  Members as_copied;
};

struct FunctionUses {
  std::vector<Mention> mentions;
  std::vector<ast::FunctionId> callees;
  std::unordered_map<uint32_t, ReceivedOrder> received;  // By VarId.
  Members when_called;                                   // The globals that it and its callees use.
};

// Lists a function's mentions and calls in the order in which DXC evaluates them.
class MentionFinder {
 public:
  MentionFinder(Program& program, ast::FunctionId function, FunctionUses& uses)
      : types_(program.types), ast_(program.ast), function_(function), uses_(uses) {}

  void visit(ast::StmtId id) {
    const ast::Stmt& stmt = ast_.stmts[id];
    if (stmt.kind == ast::StmtKind::Declare) {
      return visit(ast_.variables[stmt.variable].initializer, {.receiver = {{function_, stmt.variable}}});
    }
    const auto known = stmt.kind == ast::StmtKind::If ? sema::evaluate_integer(ast_, stmt.expr) : std::nullopt;
    if (stmt.kind != ast::StmtKind::DoWhile) visit(stmt.expr, {});
    for (size_t i = 0; i < stmt.children.size(); ++i) {
      if (!known || (*known == 0) == (i == 1)) visit(stmt.children[i]);
    }
    visit(stmt.kind == ast::StmtKind::DoWhile ? stmt.expr : stmt.step, {});
  }

  // `context` says what becomes of the expression if it is a path.
  void visit(ast::ExprId id, const Mention& context) {
    if (!id) return;
    const ast::Expr& expr = ast_.exprs[id];
    if (const std::optional<MemberPath> path = path_of(id)) return mention(*path, context);
    if (expr.kind == ExprKind::Call) return visit_call(expr);
    if (expr.kind == ExprKind::Intrinsic) return visit_intrinsic(expr);
    if (expr.kind == ExprKind::Assign) {
      visit(expr.operands[1], {});
      return visit(expr.operands[0], {});
    }
    // Data in a struct is no use of the resources beside it.
    const bool picks = expr.kind == ExprKind::Member || expr.kind == ExprKind::Index;
    for (size_t i = 0; i < expr.operands.size(); ++i) {
      if (i != 0 || !picks || !path_of(expr.operands[0])) visit(expr.operands[i], {});
    }
  }

 private:
  ast::TypeId contents_of(ast::TypeId type) const {
    return ast_.types[type].is_buffer_view() ? ast_.types[type].element : type;
  }

  std::optional<MemberPath> path_of(ast::ExprId id) {
    const ast::Expr& expr = ast_.exprs[id];
    const uint32_t count = types_.object_count(contents_of(expr.type));
    if (count == 0) return std::nullopt;
    if (expr.kind == ExprKind::This) return MemberPath{.count = count};
    if (expr.kind == ExprKind::Variable) {
      const ast::Variable& variable = ast_.variables[expr.variable()];
      const bool is_alias = variable.storage == ast::Storage::Static && count > 1 && variable.initializer &&
                            ast_.exprs[variable.initializer].kind == ExprKind::Variable;
      return MemberPath{is_alias ? ast_.exprs[variable.initializer].variable() : expr.variable(), 0, count};
    }
    const bool keeps_type = expr.kind == ExprKind::Convert &&
                            types_.type(expr.type) == types_.type(contents_of(ast_.exprs[expr.operands[0]].type));
    if (keeps_type) return path_of(expr.operands[0]);
    if (expr.kind != ExprKind::Member && expr.kind != ExprKind::Index) return std::nullopt;
    const std::optional<MemberPath> whole = path_of(expr.operands[0]);
    if (!whole) return std::nullopt;
    uint32_t offset = 0;
    if (expr.kind == ExprKind::Member) {
      offset = types_.slot(contents_of(ast_.exprs[expr.operands[0]].type), expr.index()).objects_before;
    } else {
      const std::optional<int64_t> index = sema::evaluate_integer(ast_, expr.operands[1]);
      if (!index || *index < 0 || *index >= whole->count / count) return std::nullopt;
      offset = static_cast<uint32_t>(*index) * count;
    }
    return MemberPath{whole->variable, whole->first + offset, count, whole->depth + 1};
  }

  int64_t first_time_of(const MemberPath& path) {
    return first_times_.try_emplace({path.variable.index, path.first, path.depth}, ++clock_).first->second;
  }

  void mention(const MemberPath& path, Mention context) {
    context.path = path;
    context.first_time = first_time_of(path);
    context.time = ++clock_;
    uses_.mentions.push_back(context);
  }

  // Arguments are evaluated from right to left.
  void visit_call(const ast::Expr& call) {
    const ast::Function& callee = ast_.functions[call.function()];
    const size_t first = callee.this_type ? 1 : 0;
    if (callee.this_type) visit(call.operands[0], {.receiver = {{call.function(), {}}}});
    for (size_t i = callee.parameters.size(); i-- > 0;) {
      visit(call.operands[first + i], {.receiver = {{call.function(), callee.parameters[i]}}});
    }
    if (callee.body) uses_.callees.push_back(call.function());
  }

  // A resource is taken only once all the other operands are ready.
  void visit_intrinsic(const ast::Expr& call) {
    const int64_t operation = operations_.try_emplace(call.signature().index, ++clock_).first->second;
    SmallVector<MemberPath, 4> resources;
    for (const ast::ExprId operand : call.operands) {
      if (const std::optional<MemberPath> path = path_of(operand)) {
        first_time_of(*path);
        resources.push_back(*path);
      } else {
        visit(operand, {});
      }
    }
    for (const MemberPath& path : resources) mention(path, {.operation = operation});
  }

  TypeMap& types_;
  const ast::Ast& ast_;
  ast::FunctionId function_;
  FunctionUses& uses_;
  int64_t clock_ = 0;
  std::map<std::array<uint32_t, 3>, int64_t> first_times_;
  std::unordered_map<uint32_t, int64_t> operations_;  // By SignatureId.
};

class MemberOrdering {
 public:
  explicit MemberOrdering(Program& program) : program_(program), ast_(program.ast) {}

  void run() {
    const std::vector<ast::FunctionId> roots = find_roots();
    Members order;
    for (const ast::FunctionId root : roots) order_callees_of(root);
    for (const ast::FunctionId root : roots) append_callees(functions_[root.index], order);
    append_own(static_initializers(), false, order);
    for (const ast::FunctionId root : roots) {
      FunctionUses& uses = functions_[root.index];
      order_receivers(uses, true);
      append_own(uses, true, order);
    }
    assign(order);
  }

 private:
  using Key = std::array<int64_t, 5>;

  // From the last to the first.
  std::vector<ast::FunctionId> find_roots() const {
    std::vector<ast::FunctionId> roots;
    for (const ast::FunctionId id : ast_.definitions) {
      const ast::Function& function = ast_.functions[id];
      if (!(ast_.entry ? id == ast_.entry : function.is_export || function.entry->stage)) continue;
      if (function.patch_function) roots.push_back(function.patch_function);
      roots.push_back(id);
    }
    std::ranges::reverse(roots);
    return roots;
  }

  FunctionUses static_initializers() {
    FunctionUses uses;
    MentionFinder finder(program_, {}, uses);
    for (const ast::VarId id : ast_.globals) {
      const ast::Variable& variable = ast_.variables[id];
      if (variable.storage == ast::Storage::Static && program_.types.object_count(variable.type) <= 1) {
        finder.visit(variable.initializer, {});
      }
    }
    return uses;
  }

  void order_callees_of(ast::FunctionId root) {
    std::vector<std::pair<ast::FunctionId, bool>> pending{{root, false}};
    while (!pending.empty()) {
      const auto [id, has_callees_done] = pending.back();
      pending.pop_back();
      const auto [found, is_new] = functions_.try_emplace(id.index);
      FunctionUses& uses = found->second;
      if (has_callees_done) {
        order_receivers(uses, false);
        append_callees(uses, uses.when_called);
        append_own(uses, false, uses.when_called);
        remove_repeats(uses.when_called);
      } else if (is_new && ast_.functions[id].body) {
        MentionFinder(program_, id, uses).visit(ast_.functions[id].body);
        pending.emplace_back(id, true);
        for (const ast::FunctionId callee : uses.callees) pending.emplace_back(callee, false);
      }
    }
  }

  void append_callees(const FunctionUses& caller, Members& order) {
    for (size_t i = caller.callees.size(); i-- > 0;) {
      const Members& used = functions_[caller.callees[i].index].when_called;
      order.insert(order.end(), used.begin(), used.end());
    }
  }

  bool is_copy(ast::VarId receiver) const {
    return receiver && !ast_.types[ast_.variables[receiver].type].qualifiers.is_const;
  }

  // What a mention stands for: one resource, or those of a struct in the order of its receiver's uses.
  void append_members(const Mention& mention, uint32_t base, bool sees_copy, Members& order) {
    const MemberPath& path = mention.path;
    if (path.count == 1) return order.push_back(base + path.first);
    if (!mention.receiver) return;
    const auto [function, variable] = *mention.receiver;
    const ReceivedOrder& received = functions_[function.index].received[variable.index];
    for (const uint32_t member : sees_copy&& is_copy(variable) ? received.as_copied : received.as_named) {
      order.push_back(base + path.first + member);
    }
  }

  template <typename KeyOf>
  static void sort_by(std::vector<const Mention*>& mentions, KeyOf key_of) {
    std::ranges::sort(mentions, {}, [&](const Mention* mention) { return std::pair(key_of(*mention), mention->time); });
  }

  // `this`, the globals, and then one function's own variables, whose ids are in the order of their declaration.
  std::array<uint32_t, 2> rank_of(ast::VarId variable) const {
    if (!variable) return {};
    const uint32_t position = program_.file_position(variable);
    return position != 0 ? std::array{1U, position} : std::array{2U, variable.index};
  }

  // Later locals first, since each may be a copy of an earlier one.
  void order_receivers(FunctionUses& uses, bool is_root) {
    std::map<std::array<uint32_t, 2>, std::vector<const Mention*>, std::greater<>> by_variable;
    for (const Mention& mention : uses.mentions) {
      const ast::VarId variable = mention.path.variable;
      if (variable && ast_.variables[variable].storage == ast::Storage::Uniform) continue;
      by_variable[rank_of(variable)].push_back(&mention);
    }
    for (auto& [rank, mentions] : by_variable) {
      const ast::VarId variable = mentions.front()->path.variable;
      const bool is_local = variable && ast_.variables[variable].storage == ast::Storage::Local;
      ReceivedOrder received;
      for (const Mention* mention : mentions) append_members(*mention, 0, false, received.as_named);
      sort_by(mentions, [&](const Mention& mention) {
        if (mention.path.depth > 1) return Key{0};
        return is_root && mention.operation ? Key{1, -*mention.operation} : Key{2, -mention.time};
      });
      for (const Mention* mention : mentions) append_members(*mention, 0, is_local, received.as_copied);
      remove_repeats(received.as_named);
      remove_repeats(received.as_copied);
      uses.received[variable.index] = std::move(received);
    }
  }

  Key place_in_function(const Mention& mention, bool is_root) const {
    const int64_t variable = program_.file_position(mention.path.variable);
    const bool is_whole = mention.path.depth == 0;
    const bool is_operand = mention.operation && !is_whole;
    if (is_root && is_whole) return {1, -variable};
    if (is_root && is_operand) return {0, variable, 0, -*mention.operation};
    if (is_root) return {0, variable, 1, -mention.first_time};
    return is_operand ? Key{0, -mention.time} : Key{1, -variable, is_whole ? 1 : 0, mention.first_time};
  }

  // Structs that are handed on come before single resources, and in the opposite order.
  void append_own(const FunctionUses& uses, bool is_root, Members& order) {
    std::vector<const Mention*> mentions;
    for (const Mention& mention : uses.mentions) {
      if (mention.path.variable && first_member(mention.path.variable)) mentions.push_back(&mention);
    }
    sort_by(mentions, [&](const Mention& mention) {
      Key key = place_in_function(mention, is_root && !is_in_buffer_view(mention));
      if (mention.path.count == 1) return std::tuple(1, key, int64_t{0});
      for (int64_t& part : key) part = -part;
      return std::tuple(0, key, mention.receiver && is_copy(mention.receiver->variable) ? -mention.time : 0);
    });
    for (const Mention* mention : mentions) {
      append_members(*mention, first_member(mention->path.variable).index, !is_in_buffer_view(*mention), order);
    }
  }

  bool is_in_buffer_view(const Mention& mention) const {
    return ast_.types[ast_.variables[mention.path.variable].type].is_buffer_view();
  }

  ir::GlobalId first_member(ast::VarId variable) const { return program_.uniforms[variable].first_member; }

  // Members that no rule reaches follow in the order of their declaration.
  void assign(Members& order) {
    ir::Module& module = program_.module;
    remove_repeats(order);
    for (uint32_t position = 0; position < order.size(); ++position) {
      const iface::ResourceId resource = module.globals[ir::GlobalId(order[position])].resource;
      if (resource) module.resources[resource.index].use_order = position;
    }
  }

  Program& program_;
  const ast::Ast& ast_;
  std::unordered_map<uint32_t, FunctionUses> functions_;  // By FunctionId.
};

}  // namespace

void order_member_resources(Program& program) { MemberOrdering(program).run(); }

}  // namespace sheen::lower
