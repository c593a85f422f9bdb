#include "sema/overload_tree.h"

#include <algorithm>
#include <utility>

#include "sema/conversions.h"

namespace sheen::sema {
namespace {

using ast::Type;
using ast::TypeId;
using ast::TypeKind;

// A key is the index of a canonical type, or one of these.
constexpr uint64_t kAnyArgument = uint64_t{1} << 32;
constexpr uint64_t kAnyNumber = kAnyArgument + 1;
constexpr uint64_t kAnyObject = kAnyArgument + 2;
constexpr uint64_t kAnyArray = kAnyArgument + 3;
constexpr uint64_t kInstance = uint64_t{1} << 61;   // With a hash of the template's name, and perhaps of one argument.
constexpr uint64_t kLeafCount = uint64_t{1} << 62;  // With the number of leaves that an aggregate flattens to.
constexpr uint64_t kOutward = uint64_t{1} << 63;    // With any other, for the conversion of an `out` parameter.

}  // namespace

struct OverloadTree::Search {
  std::optional<uint64_t> cost(size_t position, const ast::Parameter& parameter) const {
    return parameter.type ? call.argument_cost(call.arguments[position], parameter) : 0;
  }

  const Call& call;
  uint32_t serial;
  std::vector<Keys> keys;             // Of each argument.
  SmallVector<uint64_t> least_after;  // What the arguments after each cost at least.
  uint64_t lowest_cost = UINT64_MAX;
  SmallVector<Leaf> found;
};

uint64_t OverloadTree::instance_key(Symbol class_template, std::optional<FixedArgument> fixed) {
  const uint64_t hash = fixed ? hash_words(class_template.index, fixed->position, fixed->key) : class_template.index;
  return kInstance | hash % kInstance;
}

void OverloadTree::add_source_keys(TypeId id, Keys& keys) const {
  const Type& type = ast_.types[id];
  keys.push_back(ast_.types.canonical(id).index);
  if (type.is_numeric() || type.kind == TypeKind::Enum) {
    keys.push_back(kAnyNumber);
  } else if (type.is_buffer_view()) {
    add_source_keys(type.element, keys);
  } else if (type.is_object(ObjectClass::HeapElement)) {
    keys.push_back(kAnyObject);
  } else if (type.kind == TypeKind::Array && type.count == Type::kUnbounded) {
    keys.push_back(kAnyArray);
  } else if (type.kind == TypeKind::Array || type.kind == TypeKind::Record) {
    for (TypeId part = id; part && ast_.types[part].kind == TypeKind::Record; part = base_of(ast_, part)) {
      if (part != id) keys.push_back(ast_.types.canonical(part).index);
      const ast::Record& record = ast_.records[ast_.types[part].record()];
      if (!record.template_arguments.empty()) keys.push_back(instance_key(record.name, std::nullopt));
      for (uint32_t i = 0; i < record.template_arguments.size(); ++i) {
        keys.push_back(
            instance_key(record.name, FixedArgument{i, argument_key(ast_.types, record.template_arguments[i])}));
      }
    }
    keys.push_back(kLeafCount | flat_count(ast_, id));
  }
}

void OverloadTree::add_target_keys(TypeId id, Keys& keys) const {
  const Type& type = ast_.types[id];
  keys.push_back(ast_.types.canonical(id).index);
  if (type.is_numeric()) keys.push_back(kAnyNumber);
  if (type.kind == TypeKind::Object) keys.push_back(kAnyObject);
  if (type.kind == TypeKind::Array) keys.push_back(kAnyArray);
  const bool goes_by_leaves = type.kind == TypeKind::Record
                                  ? language_.version < 2021 || !ast_.records[type.record()].name
                                  : type.kind == TypeKind::Array;
  if (goes_by_leaves) keys.push_back(kLeafCount | flat_count(ast_, id));
}

// The first is the one that the parameter's node is found by.
OverloadTree::Keys OverloadTree::keys_of(const Parameter& parameter) const {
  const bool is_out = parameter.direction == ast::Direction::Out;
  if (!parameter.type) return {parameter.instance_key != 0 && !is_out ? parameter.instance_key : kAnyArgument};
  const Type& type = ast_.types[parameter.type];
  Keys keys;
  add_target_keys(parameter.type, keys);
  // What a struct converts to or from is unknown until it is defined.
  const Type& inner = ast_.types[ast_.types.innermost(parameter.type)];
  const bool is_undefined = inner.kind == TypeKind::Record && !ast_.records[inner.record()].is_complete;
  if (type.kind == TypeKind::Error || (type.kind == TypeKind::Array && type.count == Type::kUnbounded) ||
      (is_undefined && (is_out || keys.size() > 1))) {
    keys.push_back(kAnyArgument);
  } else if (is_out) {
    const size_t inward = keys.size();
    add_source_keys(parameter.type, keys);
    for (size_t i = inward; i < keys.size(); ++i) keys[i] |= kOutward;
  }
  return keys;
}

OverloadTree::Keys OverloadTree::keys_of(ast::ExprId argument) const {
  const TypeId id = ast_.exprs[argument].type;
  Keys keys;
  add_source_keys(id, keys);
  keys.push_back(kAnyArgument);
  const size_t inward = keys.size();
  add_target_keys(id, keys);
  for (size_t i = inward; i < keys.size(); ++i) keys[i] |= kOutward;
  return keys;
}

OverloadTree::NodeId OverloadTree::add_node(const ast::Parameter& parameter) {
  nodes_.push_back({parameter});
  return NodeId(static_cast<uint32_t>(nodes_.size() - 1));
}

OverloadTree::EdgeId OverloadTree::first_edge(NodeId parent, uint64_t key) const {
  return first_edges_.find(hash_words(parent.index, key),
                           [&](EdgeId id) { return edges_[id.index].parent == parent && edges_[id.index].key == key; });
}

void OverloadTree::link(NodeId parent, uint64_t key, NodeId child) {
  const EdgeId added(static_cast<uint32_t>(edges_.size()));
  if (const EdgeId first = first_edge(parent, key)) {
    edges_[std::exchange(edges_[first.index].newest, added).index].next = added;
  } else {
    first_edges_.insert(hash_words(parent.index, key), added);
  }
  edges_.push_back({.key = key, .parent = parent, .child = child, .newest = added});
}

OverloadTree::NodeId OverloadTree::child_of(NodeId parent, const Parameter& parameter) {
  const Keys keys = keys_of(parameter);
  for (EdgeId edge = first_edge(parent, keys[0]); edge; edge = edges_[edge.index].next) {
    const NodeId child = edges_[edge.index].child;
    const ast::Parameter& known = nodes_[child.index].parameter;
    if (!parameter.type ? !known.type : known.direction == parameter.direction) return child;
  }
  const NodeId child = add_node(parameter);
  for (const uint64_t key : keys) link(parent, key, child);
  return child;
}

void OverloadTree::add(const Binding* function, std::span<const Parameter> parameters, size_t required) {
  for (size_t i = 1; i < parameters.size(); ++i) {
    if (columns_.size() < i) columns_.push_back(add_node({}));
    child_of(columns_[i - 1], parameters[i]);
  }
  NodeId node(0);
  for (size_t depth = 0;; node = child_of(node, parameters[depth++])) {
    if (depth >= required) {
      const LeafId added(static_cast<uint32_t>(leaves_.size()));
      leaves_.push_back({function, size_, std::exchange(nodes_[node.index].newest_leaf, added)});
    }
    if (depth == parameters.size()) break;
  }
  ++size_;
}

// None if no overload takes the argument.
std::optional<uint64_t> OverloadTree::least_cost(const Search& search, size_t position) const {
  std::optional<uint64_t> least;
  for (const uint64_t key : search.keys[position]) {
    for (EdgeId edge = first_edge(columns_[position - 1], key); edge; edge = edges_[edge.index].next) {
      const std::optional<uint64_t> cost = search.cost(position, nodes_[edges_[edge.index].child.index].parameter);
      if (cost == 0U) return cost;
      if (cost && (!least || *cost < *least)) least = cost;
    }
  }
  return least;
}

void OverloadTree::try_leaves(Search& search, NodeId node) {
  // A copy, since deducing a template's arguments may add to this tree.
  SmallVector<Leaf, 4> leaves;
  for (LeafId id = nodes_[node.index].newest_leaf; id; id = leaves.back().earlier) leaves.push_back(leaves_[id.index]);
  for (; !leaves.empty(); leaves.pop_back()) {
    const std::optional<uint64_t> cost = search.call.total_cost(*leaves.back().function);
    if (!cost || *cost > search.lowest_cost) continue;
    if (std::exchange(search.lowest_cost, *cost) != *cost) search.found.clear();
    search.found.push_back(leaves.back());
  }
}

// `spent` is the cost of the arguments before `position`.
void OverloadTree::visit(Search& search, NodeId node, size_t position, uint64_t spent) {
  if (position == search.call.arguments.size()) return try_leaves(search, node);
  struct Step {
    uint64_t cost;
    NodeId child;
  };
  const uint64_t least = spent + search.least_after[position];
  for (const uint64_t key : search.keys[position]) {
    // A conversion between different aggregates always costs something, so it cannot match a best that is this cheap.
    if ((key & kLeafCount) != 0 && least >= search.lowest_cost) continue;
    SmallVector<Step> steps;
    for (EdgeId edge = first_edge(node, key); edge; edge = edges_[edge.index].next) {
      const NodeId child = edges_[edge.index].child;
      if (std::exchange(nodes_[child.index].last_search, search.serial) == search.serial) continue;
      if (const std::optional<uint64_t> cost = search.cost(position, nodes_[child.index].parameter))
        steps.push_back({*cost, child});
    }
    std::ranges::sort(steps, {}, [](const Step& step) { return std::pair(step.cost, step.child.index); });
    for (const Step& step : steps) {
      if (least + step.cost <= search.lowest_cost) visit(search, step.child, position + 1, spent + step.cost);
    }
  }
}

SmallVector<const Binding*> OverloadTree::cheapest(const Call& call) {
  if (call.arguments.size() > columns_.size() + 1) return {};
  Search search{.call = call, .serial = ++search_count_};
  search.keys.reserve(call.arguments.size());
  for (const ast::ExprId argument : call.arguments) search.keys.push_back(keys_of(argument));
  search.least_after.resize(call.arguments.size());
  for (size_t i = call.arguments.size(); i-- > 1;) {
    const std::optional<uint64_t> least = least_cost(search, i);
    if (!least) return {};
    search.least_after[i - 1] = search.least_after[i] + *least;
  }
  visit(search, NodeId(0), 0, 0);
  std::ranges::sort(search.found, std::greater(), &Leaf::serial);
  SmallVector<const Binding*> functions;
  for (const Leaf& leaf : search.found) functions.push_back(leaf.function);
  return functions;
}

}  // namespace sheen::sema
