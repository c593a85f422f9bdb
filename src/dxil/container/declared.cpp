#include "dxil/container/declared.h"

#include <algorithm>

#include "dxil/metadata/encoding.h"

namespace sheen::dxil {
namespace {

Version version_in(MetadataView major, MetadataView minor) {
  return {uint8_t(std::min<uint64_t>(major.bits(), UINT8_MAX)), uint8_t(std::min<uint64_t>(minor.bits(), UINT8_MAX))};
}

Stage stage_of_profile(std::string_view name) {
  using enum Stage;
  for (const Stage stage : {Pixel, Vertex, Compute, Geometry, Hull, Domain, Mesh, Amplification}) {
    if (profile_name(stage) == name) return stage;
  }
  return Library;
}

DeclaredResource read_resource(ResourceClass resource_class, MetadataView record) {
  DeclaredResource resource;
  resource.id = record[kId].number();
  resource.symbol = record[kSymbol].value();
  resource.name = record[kName].text();
  resource.space = record[kSpace].number();
  resource.lower_bound = record[kLowerBound].number();
  resource.count = record[kCount].number();
  ResourceShape& shape = resource.shape;
  shape.resource_class = resource_class;
  shape.kind = ResourceKind(record[kShape].number());
  if (resource_class == ResourceClass::Sampler) shape.kind = ResourceKind::Sampler;
  if (resource_class == ResourceClass::ConstantBuffer) shape.kind = ResourceKind::ConstantBuffer;
  if (resource_class == ResourceClass::Uav) {
    shape.is_globally_coherent = record[kIsCoherent].number() != 0;
    shape.has_counter = record[kHasCounter].number() != 0;
    shape.is_rasterizer_ordered = record[kIsRasterizerOrdered].number() != 0;
    resource.has_64bit_atomics = record[kUavTags].tagged(kAtomic64Tag).number() != 0;
    shape.is_reorder_coherent = record[kUavTags].tagged(kReorderCoherentTag).number() != 0;
  }
  return resource;
}

DescribedElement read_element(MetadataView record) {
  const MetadataView tags = record[kElementTags];
  const uint32_t row = record[kStartRow].number();
  DescribedElement element{
      .name = record[kSemanticName].text(),
      .system_value = iface::SystemValue(record[kSystemValue].number()),
      .component = ComponentType(record[kComponent].number()),
      .interpolation = uint8_t(record[kInterpolation].number()),
      .columns = uint8_t(record[kColumns].number()),
      .is_packed = row != UINT32_MAX,
      .start_row = row,
      .start_column = uint8_t(record[kStartColumn].number()),
      .stream = uint8_t(tags.tagged(kStreamTag).number()),
      .usage = {uint8_t(tags.tagged(kUsageMaskTag).number()), uint8_t(tags.tagged(kDynamicMaskTag).number())}};
  const MetadataView indices = record[kIndices];
  for (size_t i = 0; i < std::min<size_t>(indices.size(), UINT8_MAX); ++i)
    element.indices.push_back(indices[i].number());
  return element;
}

DeclaredEntry read_entry(MetadataView record, Stage stage) {
  DeclaredEntry entry{record[kFunction].value(), record[kEntryName].text(), stage, record, record[kProperties], {}};
  if (stage == Stage::Library) entry.stage = Stage(entry.properties.tagged(kStageTag).number());
  for (size_t kind = 0; kind < entry.signatures.size(); ++kind) {
    const MetadataView elements = record[kSignatures][kind];
    // PSV0 counts them in a byte.
    const size_t count = std::min<size_t>(elements.size(), UINT8_MAX);
    entry.signatures[kind].reserve(count);
    for (size_t id = 0; id < count; ++id) entry.signatures[kind].push_back(read_element(elements[id]));
  }
  return entry;
}

}  // namespace

std::array<uint32_t, 2> DeclaredEntry::wave_sizes() const {
  MetadataView sizes = properties.tagged(kWaveSizeRangeTag);
  if (!sizes) sizes = properties.tagged(kWaveSizeTag);
  return {sizes[0].number(), std::max(sizes[0].number(), sizes[1].number())};
}

bc::Value DeclaredEntry::patch_function() const {
  return stage == Stage::Hull ? properties.tagged(kHullTag)[0].value() : bc::Value();
}

DeclaredShader::DeclaredShader(bc::Module& declaring) : module(declaring) {
  const MetadataView target = MetadataView::named(module, "dx.shaderModel");
  const MetadataView version = MetadataView::named(module, "dx.version");
  stage = stage_of_profile(target[0].text());
  model = version_in(target[1], target[2]);
  dxil = version_in(version[0], version[1]);
  if (const MetadataView named = MetadataView::named(module, "dx.valver")) validator = version_in(named[0], named[1]);
  flags = {MetadataView::named(module, "dx.entryPoints")[kProperties].tagged(kFlagsTag).bits()};

  const MetadataView lists = MetadataView::named(module, "dx.resources");
  for (size_t resource_class = 0; resource_class < resources.size(); ++resource_class) {
    const MetadataView records = lists[resource_class];
    resources[resource_class].reserve(records.size());
    for (size_t id = 0; id < records.size(); ++id)
      resources[resource_class].push_back(read_resource(ResourceClass(resource_class), records[id]));
  }
  // A library's own record comes first.
  for (size_t i = is_library() ? 1 : 0; const MetadataView entry = MetadataView::named(module, "dx.entryPoints", i);
       ++i)
    entries.push_back(read_entry(entry, stage));
}

std::vector<const DeclaredResource*> DeclaredShader::listed_resources() const {
  using enum ResourceClass;
  std::vector<const DeclaredResource*> listed;
  listed.reserve(resources[0].size() + resources[1].size() + resources[2].size() + resources[3].size());
  for (const ResourceClass resource_class : {ConstantBuffer, Sampler, Srv, Uav}) {
    for (const DeclaredResource& resource : resources[size_t(resource_class)]) listed.push_back(&resource);
  }
  return listed;
}

std::vector<const DeclaredEntry*> DeclaredShader::entries_by_function() const {
  std::vector<const DeclaredEntry*> found(module.functions.size());
  for (const DeclaredEntry& entry : entries) found[entry.function.index()] = &entry;
  return found;
}

std::optional<uint64_t> DeclaredShader::number(bc::Value value) const {
  if (!value.is(bc::ValueKind::Constant)) return std::nullopt;
  const bc::Constant& constant = module.constant(value);
  if (constant.kind != bc::ConstantKind::Integer && constant.kind != bc::ConstantKind::Null) return std::nullopt;
  return constant.bits;
}

uint64_t DeclaredShader::field(bc::Value record, size_t position) const {
  if (!record.is(bc::ValueKind::Constant)) return 0;
  const std::span<const bc::Value> members = module.constant(record).operands;
  return position < members.size() ? number(members[position]).value_or(0) : 0;
}

const OpRecord* DeclaredShader::operation(const bc::Body& body, const bc::Inst& inst) const {
  if (inst.opcode != bc::Opcode::Call || inst.operand_count < 2) return nullptr;
  const std::span<const bc::Value> operands = body.operands(inst);
  const OpRecord* record =
      is_operation(module.function(operands[0])) ? find_op(number(operands[1]).value_or(0)) : nullptr;
  // The result and the colon of a signature match the callee and the opcode.
  return record != nullptr && record->signature.size() == operands.size() ? record : nullptr;
}

}  // namespace sheen::dxil
