#include "dxil/debug/global_nodes.h"

#include <algorithm>
#include <map>
#include <string>

#include "ir/notes.h"

namespace sheen::dxil {
namespace {

using bc::NodeRef;

class GlobalDescriber {
 public:
  GlobalDescriber(DebugRecords& records, TypeNodes& types, NodeRef compile_unit)
      : records_(records), types_(types), unit_(records.unit), debug_(records.debug), compile_unit_(compile_unit) {}

  std::vector<NodeRef> run() && {
    for (const TranslatedNotes& function : unit_.notes) {
      for (const ir::Note& note : function.notes) {
        if (note.kind != ir::Note::Kind::Home || !note.value.is_global()) continue;
        const ir::DebugVariableId origin = debug_.variables[note.variable].origin;
        homes_[origin ? origin.index : note.variable.index].emplace(note.value.global().index, note);
      }
    }
    for (const ir::DebugVariableId id : debug_.globals) {
      if (debug_.variables[id].kind != ir::DebugVariable::Kind::Buffer) describe(id);
    }
    return std::move(nodes_);
  }

 private:
  void describe(ir::DebugVariableId id) {
    const ir::DebugVariable& variable = debug_.variables[id];
    bc::Value whole = variable.constant ? flat_constant(variable.constant) : bc::Value();
    const size_t position = nodes_.size();
    nodes_.emplace_back();
    for (const auto& [global, home] : homes_[id.index]) {
      const bc::Value memory = unit_.written_global(ir::GlobalId(global));
      const std::optional<ir::DebugLeaf> leaf = held_leaf(debug_, home);
      if (!memory || !leaf || leaf->holds_bit_fields || variable.has_stale_memory) continue;
      const bool is_one_lane = home.lane != ir::Note::kEveryLane;
      if (leaf->fields.empty() && !is_one_lane) {
        whole = memory;
        continue;
      }
      const std::string lane = is_one_lane ? "." + std::to_string(home.lane) : "";
      const NodeRef type = types_.array(is_one_lane ? debug_.types[leaf->cell].element : leaf->cell, leaf->dimensions);
      nodes_.push_back(node(variable, std::string(variable.name) + leaf->suffix + lane, type, memory));
    }
    nodes_[position] = node(variable, variable.name, types_.of(variable.type), whole);
  }

  NodeRef node(const ir::DebugVariable& variable, std::string_view name, NodeRef type, bc::Value contents) {
    const DebugRecords::Line line = records_.line(variable.loc);
    const std::string_view symbol = contents.is(bc::ValueKind::Global) ? records_.out.global(contents).name : "";
    return records_.add(bc::kGlobalVariableNode,
                        {compile_unit_, records_.text(name), records_.text(symbol), line.file, line.number, type,
                         variable.kind == ir::DebugVariable::Kind::Static ? 1U : 0U, 1,
                         contents ? records_.out.md(contents) : kNoNode, kNoNode});
  }

  // A number, or an array of all its numbers. None if they differ in type.
  bc::Value flat_constant(ir::Value constant) {
    std::vector<bc::Value> scalars;
    if (!append_scalars(constant, scalars) || scalars.empty()) return {};
    bc::Module& out = records_.out;
    const bc::TypeRef type = out.type_of(scalars[0]);
    if (std::ranges::any_of(scalars, [&](bc::Value each) { return out.type_of(each) != type; })) return {};
    const auto count = static_cast<uint32_t>(scalars.size());
    return count == 1 ? scalars[0] : out.aggregate(out.array(type, count), scalars);
  }

  bool append_scalars(ir::Value constant, std::vector<bc::Value>& scalars) {
    const ir::Constant& known = unit_.module.constants[constant];
    if (known.kind != ir::ConstantKind::Scalar) {
      return known.kind == ir::ConstantKind::Composite &&
             std::ranges::all_of(known.members, [&](ir::Value member) { return append_scalars(member, scalars); });
    }
    const bc::TypeRef type = stored_type(unit_.module.types[known.type].scalar);
    scalars.push_back(records_.out.number(type, records_.out.constant(unit_.constant(constant)).bits));
    return true;
  }

  DebugRecords& records_;
  TypeNodes& types_;
  Unit& unit_;
  const ir::DebugInfo& debug_;
  NodeRef compile_unit_;
  std::map<uint32_t, std::map<uint32_t, ir::Note>> homes_;  // By variable, and then by global.
  std::vector<NodeRef> nodes_;
};

}  // namespace

std::vector<NodeRef> describe_globals(DebugRecords& records, TypeNodes& types, NodeRef compile_unit) {
  return GlobalDescriber(records, types, compile_unit).run();
}

}  // namespace sheen::dxil
