// RDAT: the resources, functions and subobjects of a library, for the runtime that builds state objects.

#include <algorithm>
#include <cstddef>

#include "dxil/container/format.h"
#include "dxil/container/parts.h"
#include "dxil/container/pools.h"
#include "dxil/container/runtime_nodes.h"
#include "dxil/metadata/encoding.h"
#include "interface/byte_writer.h"

namespace sheen::dxil {
namespace {

constexpr uint32_t kEveryStage = (2U << uint32_t(Stage::Node)) - 1;

std::string_view unmangled(std::string_view name) {
  return name.starts_with("\1?") ? name.substr(2, name.find('@') - 2) : name;
}

uint32_t resource_flags(const UsedResource& resource) {
  constexpr uint32_t kCoherent = 1, kCounter = 2, kRasterizerOrdered = 4, kAtomic64 = 16, kReorderCoherent = 32;
  const ResourceShape& shape = resource.shape;
  if (shape.resource_class != ResourceClass::Uav) return 0;
  return (shape.is_globally_coherent ? kCoherent : 0) | (shape.has_counter ? kCounter : 0) |
         (shape.is_rasterizer_ordered ? kRasterizerOrdered : 0) | (resource.has_64bit_atomics ? kAtomic64 : 0) |
         (shape.is_reorder_coherent ? kReorderCoherent : 0);
}

// Records of one size.
struct RecordTable {
  uint32_t stride;
  iface::ByteWriter records;

  template <typename Record>
  void add(const Record& record) {
    if (records.bytes.empty()) records.words({0, stride});
    records.truncated(record, stride);
    records.set_word(0, (records.size() - 8) / stride);
  }
};

struct RuntimeDataWriter {
  const DeclaredShader& shader;
  StringPool strings;
  ListPool lists;
  Pool<uint8_t> blobs;
  RecordTable resources{sizeof(RuntimeResource)};
  RecordTable functions{uint32_t(
      validator_is_at_least(shader.validator, 8) ? sizeof(RuntimeFunction) : offsetof(RuntimeFunction, min_wave_size))};
  RecordTable subobjects{sizeof(RuntimeSubobject)};
  RuntimeNodes nodes{strings, lists};
  std::vector<const DeclaredEntry*> entries = shader.entries_by_function();
  std::vector<bc::Value> symbols;  // By a function's `source`.

  bool is_imported(bc::Value function) const { return shader.module.function(function).body.empty(); }

  uint32_t list_imports(const FunctionSummary& caller) {
    SmallVector<uint32_t> imports;
    for (const ir::FunctionId callee : caller.callees) {
      if (is_imported(symbols[callee.index])) imports.push_back(symbols[callee.index].index());
    }
    std::sort(imports.begin(), imports.end());
    for (uint32_t& import : imports) import = strings.insert(shader.module.functions[import].name);
    return imports.empty() ? kNoReference : lists.insert(imports);
  }

  void add_node(const FunctionSummary& function, const DeclaredEntry& entry, RuntimeFunction& record) {
    uint64_t group_shared_bytes = 0;
    for (const bc::Value variable : function.group_shared)
      group_shared_bytes += shader.module.size_of(shader.module.global(variable).type);
    record.flags = uint16_t(entry.properties.tagged(kProgramEntryTag).number());
    record.stage_record = nodes.add(entry.properties, uint32_t(group_shared_bytes));
  }

  void add_function(const FunctionSummary& function) {
    const std::string_view name = shader.module.function(function.symbol).name;
    RuntimeFunction record{.name = strings.insert(name), .unmangled_name = strings.insert(unmangled(name))};
    if (!function.resources.empty()) record.resources = lists.insert(function.resources);
    record.imports = list_imports(function);
    Stage stage = Stage::Library;
    if (const DeclaredEntry* entry = entries[function.symbol.index()]) {
      stage = entry->stage;
      record.payload_bytes = entry->properties.tagged(kPayloadSizeTag).number();
      record.attribute_bytes = entry->properties.tagged(kAttributeSizeTag).number();
      record.min_wave_size = uint8_t(entry->wave_sizes()[0]);
      record.max_wave_size = uint8_t(entry->wave_sizes()[1]);
      if (stage == Stage::Node) add_node(function, *entry, record);
    }
    const uint64_t features = function.flags.features();
    record.stage = uint32_t(stage);
    record.features = {uint32_t(features), uint32_t(features >> 32)};
    record.allowed_stages = function.stages & (stage == Stage::Library ? kEveryStage : 1U << uint32_t(stage));
    record.minimum_target = encode_target(stage, function.minimum_model);
    functions.add(record);
  }

  void add_functions(std::span<const FunctionSummary> summaries) {
    std::vector<const FunctionSummary*> in_order;
    for (const FunctionSummary& function : summaries) {
      symbols.resize(std::max<size_t>(symbols.size(), function.source.index + 1));
      symbols[function.source.index] = function.symbol;
      in_order.push_back(&function);
    }
    std::sort(in_order.begin(), in_order.end(), [](auto* a, auto* b) { return a->symbol.index() < b->symbol.index(); });
    for (const FunctionSummary* function : in_order) {
      if (is_imported(function->symbol)) strings.insert(shader.module.function(function->symbol).name);
    }
    for (const FunctionSummary* function : in_order) {
      if (!is_imported(function->symbol)) add_function(*function);
    }
  }

  void add_subobject(const DescribedSubobject& subobject) {
    RuntimeSubobject record{uint32_t(subobject.kind), strings.insert(subobject.name)};
    SmallVector<uint32_t> fields{std::span(subobject.numbers)};
    for (const std::string_view text : subobject.strings) fields.push_back(strings.insert(text));
    if (subobject.kind == SubobjectKind::SubobjectToExportsAssociation) {
      fields = {fields[0], lists.insert(std::span(fields).subspan(1))};
    } else if (!subobject.root_signature.empty()) {
      fields = {blobs.insert(subobject.root_signature), uint32_t(subobject.root_signature.size())};
    }
    std::ranges::copy(fields, record.fields.begin());
    subobjects.add(record);
  }

  std::vector<uint8_t> join_sections() const {
    std::vector<std::pair<RuntimeSection, std::span<const uint8_t>>> sections = {
        {RuntimeSection::Strings, strings.bytes()},
        {RuntimeSection::Resources, resources.records.bytes},
        {RuntimeSection::Functions, functions.records.bytes},
        {RuntimeSection::Indices, lists.bytes()},
        {RuntimeSection::Bytes, blobs.items()},
        {RuntimeSection::Subobjects, subobjects.records.bytes},
    };
    const auto node_sections = nodes.sections();
    sections.insert(sections.end(), node_sections.begin(), node_sections.end());
    std::erase_if(sections, [](const auto& section) { return section.second.empty(); });
    iface::ByteWriter out;
    out.words({kRuntimeDataVersion, uint32_t(sections.size())});
    out.bytes.resize(out.size() + 4 * sections.size());
    for (uint32_t i = 0; i < sections.size(); ++i) {
      out.set_word(8 + 4 * i, out.size());
      out.word(uint32_t(sections[i].first));
      out.sized(sections[i].second);
    }
    return std::move(out.bytes);
  }
};

}  // namespace

RuntimeResource runtime_resource(const UsedResource& resource, uint32_t name) {
  return {uint32_t(resource.shape.resource_class),
          uint32_t(resource.shape.kind),
          resource.id,
          resource.space,
          resource.lower_bound,
          upper_bound(resource),
          name,
          resource_flags(resource)};
}

std::vector<uint8_t> write_runtime_data(const DeclaredShader& shader, const Undeclared& undeclared) {
  RuntimeDataWriter writer{shader};
  writer.strings.insert("");
  for (const DeclaredResource* resource : shader.listed_resources())
    writer.resources.add(runtime_resource(*resource, writer.strings.insert(resource->name)));
  writer.add_functions(undeclared.functions);
  if (validator_is_at_least(shader.validator, 4)) {
    for (const DescribedSubobject& subobject : undeclared.subobjects) writer.add_subobject(subobject);
  }
  return writer.join_sections();
}

}  // namespace sheen::dxil
