#pragma once

// Finds the cheapest of thousands of overloads without trying each. Overloads whose first parameters are alike share a
// branch, and a search enters only the branches that its argument may convert to, until they cost more than the best.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ast/ast.h"
#include "base/hash_index.h"
#include "base/options.h"
#include "base/small_vector.h"
#include "sema/template_table.h"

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
  SmallVector<const Binding*> cheapest(const Call& call);

 private:
  using Keys = SmallVector<uint64_t>;
  using NodeId = Id<struct NodeTag>;
  using EdgeId = Id<struct EdgeTag>;
  using LeafId = Id<struct LeafTag>;

  struct Node {
    ast::Parameter parameter;
    uint32_t last_search = 0;
    LeafId newest_leaf;  // The overloads that can be called with as many arguments as lead here.
  };
  // A child is linked to its parent once for each of its keys.
  struct Edge {
    uint64_t key;
    NodeId parent;
    NodeId child;
    EdgeId next;    // The next newer one with the same parent and key.
    EdgeId newest;  // The end of that list, kept in its first edge.
  };
  struct Leaf {
    const Binding* function;
    uint32_t serial;
    LeafId earlier;
  };
  struct Search;

  // If one type converts to another, a key of the first as a source is a key of the second as a target.
  void add_source_keys(ast::TypeId id, Keys& keys) const;
  void add_target_keys(ast::TypeId id, Keys& keys) const;
  Keys keys_of(const Parameter& parameter) const;
  Keys keys_of(ast::ExprId argument) const;
  NodeId add_node(const ast::Parameter& parameter);
  EdgeId first_edge(NodeId parent, uint64_t key) const;
  void link(NodeId parent, uint64_t key, NodeId child);
  NodeId child_of(NodeId parent, const Parameter& parameter);
  std::optional<uint64_t> least_cost(const Search& search, size_t position) const;
  void try_leaves(Search& search, NodeId node);
  void visit(Search& search, NodeId node, size_t position, uint64_t spent);

  const ast::Ast& ast_;
  const LanguageOptions& language_;
  std::vector<Node> nodes_;  // The root is first.
  std::vector<Edge> edges_;
  HashIndex<EdgeId> first_edges_;
  std::vector<Leaf> leaves_;
  // For each position after the first, a node whose children are all the parameters there.
  std::vector<NodeId> columns_;
  uint32_t size_ = 0;
  uint32_t search_count_ = 0;
};

}  // namespace sheen::sema
