#pragma once

// Finds the cheapest of thousands of overloads without trying each. Overloads whose first parameters are alike share a
// branch, and a search enters only the branches that its argument may convert to, until they cost more than the best.

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "ast/ast.h"
#include "base/options.h"
#include "base/small_vector.h"
#include "sema/templates.h"

namespace sheen::sema {

struct Binding;

class OverloadTree {
 public:
  struct Parameter : ast::Parameter {  // One that depends on template arguments has no type.
    uint64_t instance_key = 0;         // If it then takes only instances of one class template.
  };
  static uint64_t instance_key(Symbol class_template, std::optional<FixedArgument> fixed);

  // The tree knows no costs. Each of these gives none where the arguments do not fit.
  struct Call {
    std::span<const ast::ExprId> arguments;
    std::function<std::optional<uint64_t>(ast::ExprId, const ast::Parameter&)> argument_cost;
    std::function<std::optional<uint64_t>(const Binding&)> total_cost;
  };

  OverloadTree(const ast::Ast& ast, const LanguageOptions& language) : ast_(ast), language_(language), nodes_(1) {}

  // The parameters from `required` on have defaults.
  void add(const Binding* function, std::span<const Parameter> parameters, size_t required);
  size_t size() const { return size_; }

  // Those of the lowest total cost, newest first.
  std::vector<const Binding*> cheapest(const Call& call);

 private:
  using Keys = SmallVector<uint64_t>;
  struct Leaf {
    const Binding* function;
    size_t serial;
  };
  struct Node {
    Parameter parameter;
    uint32_t last_search = 0;
    std::vector<Leaf> callable;                                 // With as many arguments as lead here.
    std::unordered_map<uint64_t, std::vector<Node*>> children;  // Each under all its keys.
  };
  struct Search;

  // If one type converts to another, a key of the first as a source is a key of the second as a target.
  void add_source_keys(ast::TypeId id, Keys& keys) const;
  void add_target_keys(ast::TypeId id, Keys& keys) const;
  Keys keys_of(const Parameter& parameter) const;
  Keys keys_of(ast::ExprId argument) const;
  Node* child_of(Node& parent, const Parameter& parameter);
  std::optional<uint64_t> least_cost(const Search& search, size_t position) const;
  void visit(Search& search, const Node& node, size_t position, uint64_t spent);

  const ast::Ast& ast_;
  const LanguageOptions& language_;
  std::deque<Node> nodes_;     // The root is first.
  std::vector<Node> columns_;  // For each position, a node whose children are all the parameters there.
  size_t size_ = 0;
  uint32_t search_count_ = 0;
};

}  // namespace sheen::sema
