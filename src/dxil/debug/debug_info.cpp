#include "dxil/debug_info.h"

#include <span>
#include <string>
#include <vector>

#include "dxil/debug/debug_calls.h"
#include "dxil/debug/global_nodes.h"

namespace sheen::dxil {
namespace {

using bc::NodeRef;

void add_module_flags(bc::Module& out) {
  constexpr uint32_t kWarnOnMismatch = 2, kDwarfVersion = 4, kDebugInfoVersion = 3;
  const auto flag = [&](std::string_view name, uint32_t value) {
    return out.md_tuple({out.md_i32(kWarnOnMismatch), out.md_string(name), out.md_i32(value)});
  };
  out.add_named_metadata("llvm.module.flags",
                         {flag("Dwarf Version", kDwarfVersion), flag("Debug Info Version", kDebugInfoVersion)},
                         bc::kDebug);
}

void add_strings(bc::Module& out, std::string_view name, std::span<const std::string> texts) {
  std::vector<NodeRef> nodes;
  nodes.reserve(texts.size());
  for (const std::string& text : texts) nodes.push_back(out.md_string(text));
  out.add_named_metadata(name, {out.md_tuple(nodes)}, bc::kDebug);
}

void embed_sources(Unit& unit) {
  bc::Module& out = unit.bitcode;
  const Sources& sources = unit.module.context.sources;
  std::vector<NodeRef> files;
  for (const FileId id : sources.files()) {
    const SourceFile& file = sources[id];
    if (file.is_real) files.push_back(out.md_tuple({out.md_string(file.name), out.md_string(file.text)}));
  }
  out.add_named_metadata("dx.source.contents", files, bc::kDebug);
  add_strings(out, "dx.source.defines", unit.options().defines);
  out.add_named_metadata("dx.source.mainFileName", {out.md_tuple({out.md_string(sources[FileId(0)].name)})},
                         bc::kDebug);
  add_strings(out, "dx.source.args", unit.options().arguments);
}

}  // namespace

void add_debug_info(Unit& unit) {
  constexpr uint64_t kLanguageCpp = 4, kFullDebugInfo = 1;
  // The places of the compile unit's lists among its operands. What they list names the unit, so they come later.
  enum Lists : uint8_t { kEnums = 4, kSubprograms = 6, kGlobals = 7 };

  // A link of libraries without debug info has no variables.
  if (!unit.module.debug) unit.module.debug = std::make_shared<ir::DebugInfo>(unit.module);
  unit.notes.resize(unit.module.functions.size());
  DebugRecords records(unit);
  TypeNodes types(records);
  ScopeNodes scopes(records, types);
  DebugCalls calls(records, scopes);
  bc::Module& out = unit.bitcode;
  const NodeRef compile_unit = records.add(
      bc::kCompileUnitNode,
      {kLanguageCpp, records.line({}).file, out.md_string("Sheen"), unit.options().optimization > 0 ? 1U : 0U, kNoNode,
       0, kNoNode, kFullDebugInfo, kNoNode, kNoNode, kNoNode, kNoNode, kNoNode, 0},
      true);
  for (const FunctionSummary& function : unit.summary.functions) calls.add_to(function);
  if (records.debug.keeps_values) scopes.describe_the_rest();
  const std::vector<NodeRef> globals = describe_globals(records, types, compile_unit);

  const auto list = [&](Lists position, std::span<const NodeRef> nodes) {
    const NodeRef tuple = out.md_tuple(nodes);
    out[compile_unit].operands[position] = tuple;
  };
  list(kEnums, types.enums());
  list(kSubprograms, scopes.subprograms());
  list(kGlobals, globals);
  out.add_named_metadata("llvm.dbg.cu", {compile_unit}, bc::kDebug);
  add_module_flags(out);
  embed_sources(unit);
}

}  // namespace sheen::dxil
