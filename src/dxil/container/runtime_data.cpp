// RDAT: the resources, functions and subobjects of a library, for the runtime that builds state objects.

#include <algorithm>
#include <cstddef>

#include "dxil/container/format.h"
#include "dxil/container/parts.h"
#include "dxil/container/pools.h"
#include "dxil/metadata/encoding.h"
#include "dxil/type_names.h"
#include "interface/byte_writer.h"
#include "interface/root_signature.h"

namespace sheen::dxil {
namespace {

constexpr uint32_t kEveryStage = (2U << uint32_t(Stage::Node)) - 1;

std::string_view unmangled(std::string_view name) {
  return name.starts_with("\1?") ? name.substr(2, name.find('@') - 2) : name;
}

uint32_t resource_flags(const UsedResource& resource) {
  constexpr uint32_t kCoherent = 1, kCounter = 2, kRasterizerOrdered = 4, kAtomic64 = 16;
  const ResourceShape& shape = resource.shape;
  if (shape.resource_class != ResourceClass::Uav) return 0;
  return (shape.is_globally_coherent ? kCoherent : 0) | (shape.has_counter ? kCounter : 0) |
         (shape.is_rasterizer_ordered ? kRasterizerOrdered : 0) | (resource.has_64bit_atomics ? kAtomic64 : 0);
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
  const Program& program;
  const Summary& summary = program.summary;
  StringPool strings;
  Pool<uint32_t> lists;
  Pool<uint8_t> blobs;
  RecordTable resources{sizeof(RuntimeResource)};
  RecordTable functions{
      uint32_t(validator_is_at_least(program, 8) ? sizeof(RuntimeFunction) : offsetof(RuntimeFunction, min_wave_size))};
  RecordTable subobjects{sizeof(RuntimeSubobject)};
  // By FunctionId.
  std::vector<const FunctionSummary*> summaries = std::vector<const FunctionSummary*>(program.module.functions.size());
  std::vector<uint32_t> entries = std::vector<uint32_t>(program.module.functions.size(), kNoReference);

  uint32_t insert_list(std::span<const uint32_t> items) {
    SmallVector<uint32_t, 16> counted{uint32_t(items.size())};
    counted.append(items);
    return lists.insert(counted);
  }

  bool is_imported(const FunctionSummary& function) const {
    return program.module[function.source].linkage == ir::Linkage::Imported;
  }

  uint32_t list_imports(const FunctionSummary& caller) {
    SmallVector<uint32_t> symbols;
    for (const ir::FunctionId callee : caller.callees) {
      if (is_imported(*summaries[callee.index])) symbols.push_back(summaries[callee.index]->symbol.index());
    }
    std::sort(symbols.begin(), symbols.end());
    for (uint32_t& symbol : symbols) symbol = strings.insert(program.bitcode.functions[symbol].name);
    return symbols.empty() ? kNoReference : insert_list(symbols);
  }

  void add_function(const FunctionSummary& function) {
    const std::string_view name = program.bitcode.function(function.symbol).name;
    RuntimeFunction record{.name = strings.insert(name), .unmangled_name = strings.insert(unmangled(name))};
    if (!function.resources.empty()) record.resources = insert_list(function.resources);
    record.imports = list_imports(function);
    Stage stage = Stage::Library;
    if (const uint32_t position = entries[function.source.index]; position != kNoReference) {
      const iface::EntryPoint& entry = program.module.entries[position].interface_data;
      stage = entry.stage;
      if (is_ray_tracing(stage)) {
        record.payload_bytes = summary.entries[position].payload_bytes;
        record.attribute_bytes = summary.entries[position].attribute_bytes;
      }
      if (stage == Stage::Compute && entry.attributes->wave_size) {
        record.min_wave_size = uint8_t(entry.attributes->wave_size->min);
        record.max_wave_size = uint8_t(std::max(entry.attributes->wave_size->min, entry.attributes->wave_size->max));
      }
    }
    const uint64_t features = function.flags.features();
    record.stage = uint32_t(stage);
    record.features = {uint32_t(features), uint32_t(features >> 32)};
    record.allowed_stages = function.stages & (stage == Stage::Library ? kEveryStage : 1U << uint32_t(stage));
    record.minimum_target = encode_target(stage, function.minimum_model);
    functions.add(record);
  }

  void add_functions() {
    std::vector<const FunctionSummary*> in_order;
    for (const FunctionSummary& function : summary.functions) {
      summaries[function.source.index] = &function;
      in_order.push_back(&function);
    }
    for (uint32_t i = 0; i < summary.entries.size(); ++i) entries[program.module.entries[i].function.index] = i;
    std::sort(in_order.begin(), in_order.end(), [](auto* a, auto* b) { return a->symbol.index() < b->symbol.index(); });
    for (const FunctionSummary* function : in_order) {
      if (is_imported(*function)) strings.insert(program.bitcode.function(function->symbol).name);
    }
    for (const FunctionSummary* function : in_order) {
      if (!is_imported(*function)) add_function(*function);
    }
  }

  std::array<uint32_t, 4> root_signature_fields(const iface::Subobject& subobject) {
    const auto signature = iface::parse_root_signature(program.module.context, subobject.strings[0], subobject.loc,
                                                       subobject.kind == SubobjectKind::LocalRootSignature);
    if (!signature) return {};
    const std::vector<uint8_t> bytes = iface::serialize(*signature);
    return {blobs.insert(bytes), uint32_t(bytes.size())};
  }

  std::array<uint32_t, 4> association_fields(const iface::Subobject& subobject) {
    const uint32_t target = strings.insert(subobject.strings[0]);
    SmallVector<uint32_t> exports;
    for (std::string_view rest = subobject.strings[1]; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(';'));
      if (!name.empty()) exports.push_back(strings.insert(name));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
    return {target, insert_list(exports)};
  }

  void add_subobject(const iface::Subobject& subobject) {
    RuntimeSubobject record{uint32_t(subobject.kind), strings.insert(subobject.name)};
    switch (subobject.kind) {
      case SubobjectKind::GlobalRootSignature:
      case SubobjectKind::LocalRootSignature: record.fields = root_signature_fields(subobject); break;
      case SubobjectKind::SubobjectToExportsAssociation: record.fields = association_fields(subobject); break;
      case SubobjectKind::TriangleHitGroup:
      case SubobjectKind::ProceduralPrimitiveHitGroup:
        record.kind = uint32_t(SubobjectKind::TriangleHitGroup);
        record.fields[0] = subobject.kind == SubobjectKind::TriangleHitGroup ? 0 : 1;
        for (size_t i = 0; i < subobject.strings.size(); ++i)
          record.fields[i + 1] = strings.insert(subobject.strings[i]);
        break;
      default: std::copy(subobject.integers.begin(), subobject.integers.end(), record.fields.begin());
    }
    subobjects.add(record);
  }

  std::vector<uint8_t> join_sections() const {
    const std::span<const uint32_t> list_words = lists.items();
    std::vector<std::pair<RuntimeSection, std::span<const uint8_t>>> sections = {
        {RuntimeSection::Strings, strings.bytes()},
        {RuntimeSection::Resources, resources.records.bytes},
        {RuntimeSection::Functions, functions.records.bytes},
        {RuntimeSection::Indices, {reinterpret_cast<const uint8_t*>(list_words.data()), list_words.size_bytes()}},
        {RuntimeSection::Bytes, blobs.items()},
        {RuntimeSection::Subobjects, subobjects.records.bytes},
    };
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

std::vector<uint8_t> write_runtime_data(const Program& program) {
  RuntimeDataWriter writer{program};
  writer.strings.insert("");
  for (const UsedResource& resource : program.summary.resources) {
    const uint32_t name = writer.strings.insert(reflected_name(program.module.resources[resource.source.index]));
    writer.resources.add(runtime_resource(resource, name));
  }
  writer.add_functions();
  if (validator_is_at_least(program, 4)) {
    for (const iface::Subobject& subobject : program.module.subobjects) writer.add_subobject(subobject);
  }
  return writer.join_sections();
}

}  // namespace sheen::dxil
