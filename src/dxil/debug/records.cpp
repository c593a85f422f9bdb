#include "dxil/debug/records.h"

namespace sheen::dxil {

bc::NodeRef DebugRecords::add(bc::MetadataCode code, std::initializer_list<RecordField> fields, bool is_distinct) {
  SmallVector<uint64_t, 20> numbers{is_distinct ? 1U : 0U};
  SmallVector<bc::NodeRef, 20> operands;
  uint32_t node_fields = 0;
  for (const RecordField& field : fields) {
    if (field.is_node) {
      node_fields |= 1U << numbers.size();
      operands.push_back(field.node);
    }
    numbers.push_back(field.number);
  }
  return out.add_node({.kind = bc::NodeKind::Record,
                       .is_distinct = is_distinct,
                       .code = code,
                       .operands = operands,
                       .fields = numbers,
                       .node_fields = node_fields});
}

bc::NodeRef DebugRecords::file(std::string_view name) {
  if (last_file_ && name.data() == last_name_.data() && name.size() == last_name_.size()) return last_file_;
  bc::NodeRef& known = files_[last_name_ = name];
  if (!known) known = add(bc::kFileNode, {out.md_string(name), out.md_string("")});
  return last_file_ = known;
}

// A debugger shows the embedded files, so as in DXC `#line` does not count.
DebugRecords::Line DebugRecords::line(SourceLoc loc) {
  const Sources& sources = unit.module.context.sources;
  const Position position = sources.real_position(loc);
  return {file(position.line != 0 ? position.name : sources[FileId(0)].name), position.line, position.column};
}

}  // namespace sheen::dxil
