// Reads the `dx.*` metadata, and refuses what is out of range.

#include "dxil/validate/declared.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/options.h"
#include "dxil/metadata/encoding.h"

namespace sheen::dxil {
namespace {

constexpr uint32_t kSignatureRegisters = 32;

Version version_in(MetadataView major, MetadataView minor) {
  return {uint8_t(std::min<uint64_t>(major.bits(), UINT8_MAX)), uint8_t(std::min<uint64_t>(minor.bits(), UINT8_MAX))};
}

class DeclarationReader {
 public:
  DeclarationReader(Diagnostics& diags, DeclaredShader& shader)
      : diags_(diags), shader_(shader), module_(shader.module) {}

  void run() {
    read_target();
    const MetadataView first = MetadataView::named(module_, "dx.entryPoints");
    if (!first) diags_.fatal({}, "the module has no 'dx.entryPoints'");
    shader_.flags = {first[kProperties].tagged(kFlagsTag).bits()};
    read_resources();
    for (size_t i = shader_.is_library() ? 1 : 0;
         const MetadataView entry = MetadataView::named(module_, "dx.entryPoints", i); ++i) {
      read_entry(entry);
    }
    if (!shader_.is_library() && shader_.entries.size() != 1)
      diags_.fatal({}, "only a library may have more than one entry point");
    shader_.entry_of.resize(module_.functions.size());
    for (const DeclaredEntry& entry : shader_.entries) {
      shader_.entry_of[entry.function.index()] = &entry;
      if (entry.stage == Stage::Hull) shader_.entry_of[defined(entry.properties.tagged(kHullTag)[0]).index()] = &entry;
    }
  }

 private:
  void read_target() {
    const MetadataView target = MetadataView::named(module_, "dx.shaderModel");
    const MetadataView version = MetadataView::named(module_, "dx.version");
    const MetadataView validator = MetadataView::named(module_, "dx.valver");
    constexpr Stage kStages[] = {Stage::Pixel,   Stage::Vertex,  Stage::Geometry, Stage::Hull,         Stage::Domain,
                                 Stage::Compute, Stage::Library, Stage::Mesh,     Stage::Amplification};
    const auto* stage = std::ranges::find(kStages, target[0].text(), profile_name);
    if (stage == std::end(kStages)) diags_.fatal({}, "'dx.shaderModel' names no stage");
    shader_.stage = *stage;
    const Version model = shader_.model = version_in(target[1], target[2]);
    if (model.major != 6 || model.minor > kLatestMinor) {
      diags_.fatal({}, "validating shader model {}.{} is not supported, only 6.0 to 6.{}", model.major, model.minor,
                   kLatestMinor);
    }
    const Version dxil = version_in(version[0], version[1]);
    if (dxil.major != 1 || dxil.minor < model.minor)
      diags_.fatal({}, "DXIL {}.{} does not have shader model 6.{}", dxil.major, dxil.minor, model.minor);
    shader_.validator = validator ? version_in(validator[0], validator[1]) : Version{1, 0};
    const Version newest = DxilOptions().validator;
    if (shader_.validator.major != 1 || shader_.validator > newest) {
      diags_.fatal({}, "the module was written for validator {}.{}, and this one knows 1.0 to 1.{}",
                   shader_.validator.major, shader_.validator.minor, newest.minor);
    }
  }

  // A resource's struct begins with its texel.
  uint8_t texel_components(bc::TypeRef type) const {
    if (!type) return 0;
    while (module_[type].kind == bc::TypeKind::Pointer || module_[type].kind == bc::TypeKind::Array)
      type = module_[type].element;
    return module_[type].members.empty() ? 0 : scalars_up_to_four(module_[type].members[0]);
  }

  uint8_t scalars_up_to_four(bc::TypeRef type) const {
    constexpr uint64_t kMost = 4;
    const bc::Type& info = module_[type];
    uint64_t count = 1;
    if (info.kind == bc::TypeKind::Array || info.kind == bc::TypeKind::Vector) {
      count = info.count == 0 ? 0 : uint64_t{info.count} * scalars_up_to_four(info.element);
    } else if (info.kind == bc::TypeKind::Struct) {
      count = 0;
      for (size_t i = 0; i < std::min<size_t>(info.members.size(), kMost) && count < kMost; ++i)
        count += std::max<uint8_t>(scalars_up_to_four(info.members[i]), 1);
    }
    return uint8_t(std::min(count, kMost));
  }

  DeclaredResource read_resource(ResourceClass resource_class, MetadataView record) const {
    DeclaredResource resource;
    resource.id = record[kId].number();
    resource.symbol = record[kSymbol].value();
    resource.name = record[kName].text();
    resource.space = record[kSpace].number();
    resource.lower_bound = record[kLowerBound].number();
    resource.count = record[kCount].number();
    ResourceShape& shape = resource.shape;
    shape.resource_class = resource_class;
    if (resource_class == ResourceClass::Sampler) {
      shape.kind = ResourceKind::Sampler;
    } else if (resource_class == ResourceClass::ConstantBuffer) {
      shape.kind = ResourceKind::ConstantBuffer;
    } else {
      if (record[kShape].bits() == 0 || record[kShape].bits() > uint32_t(ResourceKind::FeedbackTexture2DArray))
        diags_.error({}, "a resource is of the unknown kind {}", record[kShape].bits());
      shape.kind = ResourceKind(record[kShape].number());
      shape.component_count = texel_components(record[kSymbol].type());
    }
    if (resource_class == ResourceClass::Uav) {
      shape.is_globally_coherent = record[kIsCoherent].number() != 0;
      shape.has_counter = record[kHasCounter].number() != 0;
      shape.is_rasterizer_ordered = record[kIsRasterizerOrdered].number() != 0;
      resource.has_64bit_atomics = record[kUavTags].tagged(kAtomic64Tag).number() != 0;
    }
    return resource;
  }

  void read_resources() {
    const MetadataView lists = MetadataView::named(module_, "dx.resources");
    shader_.resource_of.resize(module_.globals.size());
    for (size_t resource_class = 0; resource_class < shader_.resources.size(); ++resource_class) {
      std::vector<DeclaredResource>& resources = shader_.resources[resource_class];
      for (size_t id = 0; id < lists[resource_class].size(); ++id) {
        resources.push_back(read_resource(ResourceClass(resource_class), lists[resource_class][id]));
        if (resources.back().id != id) diags_.fatal({}, "the ids of the resources do not count up from zero");
      }
      for (const DeclaredResource& resource : resources) {
        bc::Value symbol = resource.symbol;
        // From model 6.6 on, the global is a handle that the metadata casts to the resource's type.
        if (symbol.is(bc::ValueKind::Constant) && module_.constant(symbol).kind == bc::ConstantKind::Cast)
          symbol = module_.constant(symbol).operands[0];
        if (symbol.is(bc::ValueKind::Global)) shader_.resource_of[symbol.index()] = &resource;
      }
      // A library is exempt, since linking may still move its registers.
      if (!shader_.is_library()) check_overlaps(resources, "tubs"[resource_class]);
    }
  }

  void check_overlaps(std::span<const DeclaredResource> resources, char letter) {
    std::vector<std::array<uint32_t, 3>> ranges;
    for (const DeclaredResource& resource : resources)
      ranges.push_back({resource.space, resource.lower_bound, upper_bound(resource)});
    std::ranges::sort(ranges);
    for (size_t i = 1; i < ranges.size(); ++i) {
      if (ranges[i][0] == ranges[i - 1][0] && ranges[i][1] <= ranges[i - 1][2])
        diags_.error({}, "two resources are bound to {}{} of space {}", letter, ranges[i][1], ranges[i][0]);
    }
  }

  bc::Value defined(MetadataView function) const {
    const bc::Value value = function.value();
    if (!value.is(bc::ValueKind::Function) || module_.function(value).body.empty())
      diags_.fatal({}, "an entry point names a function that the module does not define");
    return value;
  }

  DescribedElement read_element(MetadataView record, size_t id) const {
    const MetadataView tags = record[kElementTags];
    const uint64_t rows = record[kRows].bits();
    const uint32_t row = record[kStartRow].number();
    DescribedElement element{
        .name = record[kSemanticName].text(),
        .system_value = iface::SystemValue(record[kSystemValue].number()),
        .component = ComponentType(record[kComponent].number()),
        .is_min_precision = !module_.native_16bit,
        .interpolation = uint8_t(record[kInterpolation].number()),
        .columns = uint8_t(record[kColumns].number()),
        .is_packed = row != UINT32_MAX,
        .start_row = row,
        .start_column = uint8_t(record[kStartColumn].number()),
        .stream = uint8_t(tags.tagged(kStreamTag).number()),
        .usage = {uint8_t(tags.tagged(kUsageMaskTag).number()), uint8_t(tags.tagged(kDynamicMaskTag).number())}};
    const bool fits = rows >= 1 && rows <= kSignatureRegisters && element.columns >= 1 &&
                      element.columns + (element.is_packed ? element.start_column : 0) <= 4 &&
                      (!element.is_packed || row + rows <= kSignatureRegisters) &&
                      element.stream < Dependencies::kStreams;
    if (!fits || record[0].bits() != id || record[kIndices].size() != rows)
      diags_.fatal({}, "the signature element {:?} is malformed, or lies outside the registers", element.name);
    for (size_t i = 0; i < rows; ++i) element.indices.push_back(record[kIndices][i].number());
    return element;
  }

  void read_entry(MetadataView record) {
    DeclaredEntry entry{defined(record[kFunction]), record[kEntryName].text(), shader_.stage, record[kProperties], {}};
    if (shader_.is_library()) {
      const uint64_t stage = entry.properties.tagged(kStageTag).bits();
      if (stage == uint32_t(Stage::Node)) diags_.fatal({}, "validating work graphs is not supported");
      if (stage > uint32_t(Stage::Node)) diags_.fatal({}, "the entry point {:?} has no known stage", entry.name);
      entry.stage = Stage(stage);
    }
    for (size_t kind = 0; kind < entry.signatures.size(); ++kind) {
      const MetadataView elements = record[kSignatures][kind];
      // PSV0 counts them in a byte.
      if (elements.size() > UINT8_MAX) diags_.fatal({}, "a signature of {:?} has too many elements", entry.name);
      for (size_t id = 0; id < elements.size(); ++id) entry.signatures[kind].push_back(read_element(elements[id], id));
    }
    shader_.entries.push_back(std::move(entry));
  }

  Diagnostics& diags_;
  DeclaredShader& shader_;
  const bc::Module& module_;
};

}  // namespace

void read_declarations(Diagnostics& diags, DeclaredShader& shader) { DeclarationReader(diags, shader).run(); }

std::vector<const DeclaredResource*> DeclaredShader::listed_resources() const {
  using enum ResourceClass;
  std::vector<const DeclaredResource*> listed;
  for (const ResourceClass resource_class : {ConstantBuffer, Sampler, Srv, Uav}) {
    for (const DeclaredResource& resource : resources[size_t(resource_class)]) listed.push_back(&resource);
  }
  return listed;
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
  return is_operation(module.function(operands[0])) ? find_op(number(operands[1]).value_or(0)) : nullptr;
}

}  // namespace sheen::dxil
