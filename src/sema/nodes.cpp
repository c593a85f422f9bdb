#include "sema/nodes.h"

#include <algorithm>
#include <array>

#include "sema/annotations.h"

namespace sheen::sema {
namespace {

constexpr uint32_t kMostGroupsOnAxis = 65'535;
constexpr uint64_t kMostGroupsInGrid = 16'777'215;
constexpr uint32_t kDeepestRecursion = 32;

struct LaunchRule {
  std::string_view name;
  NodeLaunch launch;
  ObjectKind input;
};

constexpr LaunchRule kLaunchRules[] = {
    {"broadcasting", NodeLaunch::Broadcasting, ObjectKind::DispatchInput},
    {"coalescing", NodeLaunch::Coalescing, ObjectKind::GroupInput},
    {"thread", NodeLaunch::Thread, ObjectKind::ThreadInput},
};

ast::NodeId node_id(Checker& c, const Attribute& attribute) {
  return {attribute_text(c, attribute), attribute.arguments.size() > 1 ? attribute_number(c, attribute, 1) : 0};
}

std::array<uint32_t, 3> grid_size(Checker& c, const Attribute& attribute) {
  const std::array size{attribute_number(c, attribute, 0), attribute_number(c, attribute, 1),
                        attribute_number(c, attribute, 2)};
  if (std::ranges::min(size) == 0 || std::ranges::max(size) > kMostGroupsOnAxis) {
    c.diags.error(attribute.loc, "a grid has between 1 and {} groups along each axis", kMostGroupsOnAxis);
  } else if (uint64_t{size[0]} * size[1] * size[2] > kMostGroupsInGrid) {
    c.diags.error(attribute.loc, "a grid has at most {} groups in all", kMostGroupsInGrid);
  }
  return size;
}

void choose_launch(Checker& c, const Attribute& attribute, ast::NodeAttributes& node) {
  const auto* rule = std::ranges::find(kLaunchRules, attribute_text(c, attribute), &LaunchRule::name);
  if (rule == std::end(kLaunchRules))
    return c.diags.error(attribute.loc, "the choices for 'NodeLaunch' are broadcasting, coalescing, thread");
  node.launch = rule->launch;
}

// An output has one limit on its records, though it may be given twice.
void limit_records(Checker& c, const Attribute& attribute, ast::NodePortAttributes& port) {
  const ast::NodePortAttributes before = port;
  if (attribute.rule->is(NodeAttribute::MaxRecords)) {
    port.max_records = attribute_number(c, attribute, 0);
    port.max_records_loc = attribute.loc;
  } else {
    port.shares_records_with = attribute_text(c, attribute);
    port.shares_records_loc = port.output_loc = attribute.loc;
  }
  const bool had_limit = before.max_records || !before.shares_records_with.empty();
  if (had_limit && (before.max_records != port.max_records || before.shares_records_with != port.shares_records_with))
    c.diags.error(attribute.loc, "give one [MaxRecords] or one [MaxRecordsSharedWith], and no more");
}

void size_array(Checker& c, const Attribute& attribute, uint32_t size, ast::NodePortAttributes& port) {
  if (port.array_size.value_or(size) != size) c.diags.error(attribute.loc, "this array of nodes is given two sizes");
  port.array_size = size;
  port.output_loc = port.array_loc = attribute.loc;
}

class NodeChecker {
 public:
  NodeChecker(Checker& checker, const ast::Function& function)
      : c_(checker),
        function_(function),
        node_(*function.entry->node),
        rule_(*std::ranges::find(kLaunchRules, node_.launch, &LaunchRule::launch)) {}

  void run() {
    const ast::EntryAttributes& entry = *function_.entry;
    if (c_.options.model < Version{6, 8}) c_.diags.error(entry.stage_loc, "a node shader needs shader model 6.8");
    if (function_.result != c_.void_type) c_.diags.error(function_.loc, "a node shader must return void");
    if (node_.launch == NodeLaunch::Thread && entry.threads != std::array<uint32_t, 3>{1, 1, 1})
      c_.diags.error(entry.threads_loc, "a thread node has one thread; remove [numthreads]");
    for (const VarId id : function_.parameters) check_parameter(c_.ast.variables[id]);
    check_grid();
  }

 private:
  void check_grid() {
    if (node_.launch != NodeLaunch::Broadcasting) {
      if (node_.grid || node_.max_grid)
        c_.diags.error(node_.grid ? node_.grid_loc : node_.max_grid_loc, "a {} node has no grid", rule_.name);
    } else if (node_.grid.has_value() == node_.max_grid.has_value()) {
      c_.diags.error(node_.grid ? node_.max_grid_loc : function_.loc,
                     "a broadcasting node needs either [NodeDispatchGrid] or [NodeMaxDispatchGrid]");
    } else if (node_.max_grid && !input_has_grid_) {
      c_.diags.error(function_.loc, "with [NodeMaxDispatchGrid], the input record must give an SV_DispatchGrid");
    }
  }

  void check_parameter(const ast::Variable& parameter) {
    const Type& type = c_.type(parameter.type);
    const ast::NodePortAttributes& port = *parameter.annotations->node;
    const bool is_input = type.is_object(ObjectClass::NodeInput), is_output = type.is_object(ObjectClass::NodeOutput);
    if (type.is_object(ObjectClass::OutputRecords))
      return c_.diags.error(parameter.loc, "a node gets such records from a NodeOutput; take that instead");
    if (port.array_loc && !(is_output && is_output_array(type.object))) {
      c_.diags.error(port.array_loc, "this attribute belongs on an array of node outputs");
    } else if (port.output_loc && !is_output) {
      c_.diags.error(port.output_loc, "this attribute belongs on a node output");
    } else if (port.max_records && !is_output && !(is_input && node_.launch == NodeLaunch::Coalescing)) {
      c_.diags.error(port.max_records_loc, "[MaxRecords] belongs on a node output, or a coalescing node's input");
    }
    if (!is_input && !is_output) return;
    SourceLoc grid;
    if (type.element) find_grid(type.element, grid);
    if (is_output) return check_shared_limit(parameter);
    input_has_grid_ = static_cast<bool>(grid);
    check_input(parameter, type);
  }

  void check_input(const ast::Variable& parameter, const Type& type) {
    const ObjectKind kind = type.object == ObjectKind::EmptyInput ? ObjectKind::GroupInput : type.object;
    const bool is_shared = type.object == ObjectKind::DispatchInput && type.access != Access::Read;
    if (kind != rule_.input) {
      c_.diags.error(parameter.loc, "the input of a {} node is a '{}'", rule_.name, info(rule_.input).spelling);
    } else if (std::exchange(has_input_, true)) {
      c_.diags.error(parameter.loc, "a node has at most one input");
    } else if (type.element && c_.ast.records[c_.type(type.element).record()].tracks_sharing && !is_shared) {
      c_.diags.error(parameter.loc, "a record with [NodeTrackRWInputSharing] arrives as an RWDispatchNodeInputRecord");
    }
  }

  void check_shared_limit(const ast::Variable& output) {
    const ast::NodePortAttributes& port = *output.annotations->node;
    const auto is_named = [&](VarId id) {
      const ast::Variable& other = c_.ast.variables[id];
      return &other != &output && c_.text(other.name) == port.shares_records_with &&
             c_.type(other.type).is_object(ObjectClass::NodeOutput);
    };
    if (port.shares_records_loc && std::ranges::none_of(function_.parameters, is_named))
      c_.diags.error(port.shares_records_loc, "'{}' is no other output of this node", port.shares_records_with);
  }

  // Sets `found` to where the struct, or one inside it, has the semantic.
  void find_grid(TypeId record, SourceLoc& found) {
    for (const ast::Field& field : c_.ast.records[c_.type(record).record()].fields) {
      const Type& type = c_.type(field.type);
      if (type.kind == TypeKind::Record) find_grid(field.type, found);
      if (field.annotations->semantic != ast::kDispatchGridSemantic) continue;
      const SourceLoc loc = field.annotations->semantic_loc;
      const bool is_array = type.kind == TypeKind::Array;
      const Type& element = is_array ? c_.type(type.element) : type;
      const bool is_count = (element.kind == TypeKind::Scalar || (element.kind == TypeKind::Vector && !is_array)) &&
                            (element.scalar == Scalar::Uint32 || element.scalar == Scalar::Uint16);
      if (std::exchange(found, loc)) {
        c_.diags.error(loc, "the record already has an SV_DispatchGrid");
      } else if (!is_count || (is_array ? type.count : type.columns) > 3) {
        c_.diags.error(loc, "SV_DispatchGrid is one to three 'uint' or 'uint16_t'");
      }
    }
  }

  Checker& c_;
  const ast::Function& function_;
  const ast::NodeAttributes& node_;
  const LaunchRule& rule_;
  bool has_input_ = false;
  bool input_has_grid_ = false;
};

}  // namespace

void apply_node_attribute(Checker& c, const Attribute& attribute, ast::EntryAttributes& entry) {
  ast::NodeAttributes& node = *c.ast.arena.make(*entry.node);
  entry.node = &node;
  switch (static_cast<NodeAttribute>(attribute.rule->detail)) {
    case NodeAttribute::Launch: choose_launch(c, attribute, node); break;
    case NodeAttribute::IsProgramEntry: node.is_program_entry = true; break;
    case NodeAttribute::Id: node.id = node_id(c, attribute); break;
    case NodeAttribute::ShareInputOf: node.shares_input_of = node_id(c, attribute); break;
    case NodeAttribute::RootTableIndex: node.root_table_index = attribute_number(c, attribute, 0); break;
    case NodeAttribute::DispatchGrid:
      node.grid = grid_size(c, attribute);
      node.grid_loc = attribute.loc;
      break;
    case NodeAttribute::MaxDispatchGrid:
      node.max_grid = grid_size(c, attribute);
      node.max_grid_loc = attribute.loc;
      break;
    case NodeAttribute::MaxRecursionDepth:
      node.max_recursion_depth = attribute_number(c, attribute, 0);
      if (node.max_recursion_depth > kDeepestRecursion)
        c.diags.error(attribute.loc, "a node can recurse at most {} levels deep", kDeepestRecursion);
      break;
    default: break;
  }
}

void apply_node_port_attribute(Checker& c, const Attribute& attribute, ast::Annotations& parameter) {
  ast::NodePortAttributes& port = *c.ast.arena.make(*parameter.node);
  parameter.node = &port;
  switch (static_cast<NodeAttribute>(attribute.rule->detail)) {
    case NodeAttribute::Id:
      port.id = node_id(c, attribute);
      port.output_loc = attribute.loc;
      break;
    case NodeAttribute::MaxRecords:
    case NodeAttribute::MaxRecordsSharedWith: limit_records(c, attribute, port); break;
    case NodeAttribute::ArraySize: size_array(c, attribute, attribute_number(c, attribute, 0), port); break;
    case NodeAttribute::UnboundedSparseNodes:
      size_array(c, attribute, ast::NodePortAttributes::kUnbounded, port);
      [[fallthrough]];
    case NodeAttribute::AllowSparseNodes:
      port.allows_sparse_nodes = true;
      port.output_loc = attribute.loc;
      break;
    default: break;
  }
}

void check_node_attributes(Checker& c, std::span<const Attribute> attributes, Stage stage) {
  for (const Attribute& attribute : attributes) {
    if (attribute.rule->kind == AttributeKind::Node && stage != Stage::Node)
      c.diags.error(attribute.loc, "[{}] is for node shaders, and this is a {} shader", attribute.rule->name,
                    name_of(stage));
  }
}

void check_node_entry(Checker& c, const ast::Function& function) { NodeChecker(c, function).run(); }

}  // namespace sheen::sema
