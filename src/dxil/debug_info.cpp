#include "dxil/debug_info.h"

#include <span>
#include <string>
#include <vector>

#include "base/small_vector.h"
#include "base/sources.h"
#include "dxil/bitcode/codes.h"

namespace sheen::dxil {
namespace {

using bc::NodeRef;

constexpr uint64_t kLanguageCpp = 4;
constexpr uint64_t kFullDebugInfo = 1;
constexpr uint64_t kPrototyped = 1U << 8;
constexpr uint32_t kWarnOnMismatch = 2;
constexpr uint32_t kDwarfVersion = 4;
constexpr uint32_t kDebugInfoVersion = 3;

// A number, or a reference to a node.
struct Field {
  Field(uint64_t value) : number(value) {}              // NOLINT(google-explicit-constructor)
  Field(NodeRef value) : node(value), is_node(true) {}  // NOLINT(google-explicit-constructor)

  uint64_t number = 0;
  NodeRef node;
  bool is_node = false;
};

class DebugInfoBuilder {
 public:
  explicit DebugInfoBuilder(Unit& unit)
      : unit_(unit),
        module_(unit.module),
        out_(unit.bitcode),
        sources_(module_.context.sources),
        subprograms_(module_.functions.size()),
        calls_(module_.inlined_calls.size()) {}

  void run() {
    signature_ = record(bc::kSubroutineTypeNode, false, {0, out_.md_tuple({NodeRef()})});
    for (const FunctionSummary& function : unit_.summary.functions) locate_instructions(function);
    const NodeRef none;
    const NodeRef main_file = file_node(sources_[FileId(0)].name);
    const NodeRef unit = record(bc::kCompileUnitNode, true,
                                {kLanguageCpp, main_file, out_.md_string("Sheen"), 0, none, 0, none, kFullDebugInfo,
                                 out_.md_tuple({}), none, out_.md_tuple(listed_subprograms_), none, none, 0});
    out_.add_named_metadata("llvm.dbg.cu", {unit}, bc::kDebug);
    out_.add_named_metadata("llvm.module.flags",
                            {flag("Dwarf Version", kDwarfVersion), flag("Debug Info Version", kDebugInfoVersion)},
                            bc::kDebug);
    embed_sources();
  }

 private:
  struct Named {
    NodeRef owner;
    std::string_view file;
    NodeRef node;
  };
  using NamedId = Id<struct NamedTag>;

  NodeRef record(bc::MetadataCode code, bool is_distinct, std::initializer_list<Field> rest) {
    SmallVector<uint64_t, 20> fields{is_distinct ? 1U : 0U};
    SmallVector<NodeRef, 20> operands;
    uint32_t node_fields = 0;
    for (const Field& field : rest) {
      if (field.is_node) {
        node_fields |= 1U << fields.size();
        operands.push_back(field.node);
      }
      fields.push_back(field.number);
    }
    return out_.add_node({.kind = bc::NodeKind::Record,
                          .is_distinct = is_distinct,
                          .code = code,
                          .operands = operands,
                          .fields = fields,
                          .node_fields = node_fields});
  }

  NodeRef flag(std::string_view name, uint32_t value) {
    return out_.md_tuple({out_.md_i32(kWarnOnMismatch), out_.md_string(name), out_.md_i32(value)});
  }

  template <typename Make>
  NodeRef once_for(NodeRef owner, std::string_view file, Make make) {
    const uint64_t hash = hash_words(owner.index, std::hash<std::string_view>{}(file));
    NamedId id =
        index_.find(hash, [&](NamedId at) { return named_[at.index].owner == owner && named_[at.index].file == file; });
    if (!id) {
      const NodeRef node = make();
      id = NamedId(static_cast<uint32_t>(named_.size()));
      named_.push_back({owner, file, node});
      index_.insert(hash, id);
    }
    return named_[id.index].node;
  }

  NodeRef file_node(std::string_view name) {
    return once_for({}, name, [&] { return record(bc::kFileNode, false, {out_.md_string(name), out_.md_string("")}); });
  }

  NodeRef subprogram(ir::FunctionId id) {
    if (subprograms_[id.index]) return subprograms_[id.index];
    const ir::Function& function = module_[id];
    const Position position = sources_.position(function.loc);
    const NodeRef none;
    const NodeRef file = file_node(position.name);
    const NodeRef symbol = function.is_dead ? none : out_.md(unit_.functions[id.index].symbol);
    const NodeRef node = record(bc::kSubprogramNode, false,
                                {file, out_.md_string(function.name), none, file, position.line, signature_, 0, 1,
                                 position.line, none, 0, 0, kPrototyped, 0, symbol, none, none, none});
    listed_subprograms_.push_back(node);
    once_for(node, position.name, [&] { return node; });
    return subprograms_[id.index] = node;
  }

  // An entry point wraps the user's function of that name; a debugger should show the two as one.
  bool is_entry_call(ir::InlineId call, ir::FunctionId outermost) const {
    if (!call || module_[outermost].linkage != ir::Linkage::Entry) return false;
    const ir::InlinedCall& inlined = module_.inlined_calls[call];
    return !inlined.call.inlined_at && module_[inlined.callee].loc == module_[outermost].loc;
  }

  bc::DebugLocation locate(ir::Location location, ir::FunctionId outermost) {
    if (is_entry_call(location.inlined_at, outermost)) location.inlined_at = {};
    const Position position = sources_.position(location.source);
    const NodeRef function =
        subprogram(location.inlined_at ? module_.inlined_calls[location.inlined_at].callee : outermost);
    // `#include` and `#line` can put part of a function in another file.
    const NodeRef scope = !location.source ? function : once_for(function, position.name, [&] {
      return record(bc::kLexicalBlockFileNode, false, {function, file_node(position.name), 0});
    });
    return {position.line, position.column, scope, call_node(location.inlined_at, outermost)};
  }

  NodeRef call_node(ir::InlineId call, ir::FunctionId outermost) {
    if (!call) return {};
    if (!calls_[call.index]) {
      const bc::DebugLocation site = locate(module_.inlined_calls[call].call, outermost);
      calls_[call.index] = record(bc::kLocationNode, true, {site.line, site.column, site.scope, site.inlined_at});
    }
    return calls_[call.index];
  }

  void locate_instructions(const FunctionSummary& function) {
    const ir::Body& source = module_[function.source].body;
    bc::Body& body = out_.function(function.symbol).body;
    if (body.empty()) return;
    subprogram(function.source);
    body.debug.resize(body.insts.size());
    for (size_t at = 0; at < body.insts.size(); ++at) {
      const bc::Inst& inst = body.insts[at];
      const ir::Location location = source.insts[inst.origin].location;
      const bool runs =
          inst.opcode != bc::Opcode::Removed && inst.opcode != bc::Opcode::Alloca && inst.opcode != bc::Opcode::Phi;
      if (runs && location.source) body.debug[at] = locate(location, function.source);
    }
  }

  void add_strings(std::string_view name, std::span<const std::string> texts) {
    std::vector<NodeRef> nodes;
    nodes.reserve(texts.size());
    for (const std::string& text : texts) nodes.push_back(out_.md_string(text));
    out_.add_named_metadata(name, {out_.md_tuple(nodes)}, bc::kDebug);
  }

  void embed_sources() {
    std::vector<NodeRef> files;
    for (const FileId id : sources_.files()) {
      const SourceFile& file = sources_[id];
      if (file.is_real) files.push_back(out_.md_tuple({out_.md_string(file.name), out_.md_string(file.text)}));
    }
    out_.add_named_metadata("dx.source.contents", files, bc::kDebug);
    add_strings("dx.source.defines", unit_.options().defines);
    out_.add_named_metadata("dx.source.mainFileName", {out_.md_tuple({out_.md_string(sources_[FileId(0)].name)})},
                            bc::kDebug);
    add_strings("dx.source.args", unit_.options().arguments);
  }

  Unit& unit_;
  ir::Module& module_;
  bc::Module& out_;
  const Sources& sources_;
  NodeRef signature_;                 // Line-level information gives every function the same.
  std::vector<NodeRef> subprograms_;  // By function.
  std::vector<NodeRef> listed_subprograms_;
  std::vector<NodeRef> calls_;  // By inlined call.
  std::vector<Named> named_;    // Files, and the scope of each function in each file.
  HashIndex<NamedId> index_;
};

}  // namespace

void add_debug_info(Unit& unit) { DebugInfoBuilder(unit).run(); }

}  // namespace sheen::dxil
