#include "dxil/container/carried_parts.h"

#include "dxil/metadata/metadata.h"

namespace sheen::dxil {
namespace {

// Where a hit group's metadata has the shaders that RDAT lists first, second and third.
constexpr size_t kHitShaderOperands[] = {4, 5, 3};

// Subobjects may share what they refer to, so the size of the input does not bound their own.
constexpr size_t kMaxSubobjectBytes = size_t{64} << 20;

// How many numbers follow the name and the kind. None for an unknown kind.
std::optional<size_t> subobject_numbers(uint32_t kind) {
  using enum SubobjectKind;
  switch (SubobjectKind(std::min<uint32_t>(kind, UINT8_MAX))) {
    case GlobalRootSignature:
    case LocalRootSignature:
    case SubobjectToExportsAssociation: return 0;
    case StateObjectConfig:
    case RaytracingPipelineConfig:
    case TriangleHitGroup: return 1;
    case RaytracingShaderConfig:
    case RaytracingPipelineConfig1: return 2;
    default: return std::nullopt;
  }
}

bool is_root_signature(SubobjectKind kind) {
  return kind == SubobjectKind::GlobalRootSignature || kind == SubobjectKind::LocalRootSignature;
}

struct SubobjectCarrier {
  bc::Module& module;
  std::span<const uint8_t> runtime_data;
  std::span<const uint8_t> strings = find_runtime_section(runtime_data, RuntimeSection::Strings);
  std::span<const uint8_t> lists = find_runtime_section(runtime_data, RuntimeSection::Indices);
  std::span<const uint8_t> blobs = find_runtime_section(runtime_data, RuntimeSection::Bytes);
  size_t carried_bytes = 0;

  bool has_room() const { return carried_bytes < kMaxSubobjectBytes; }

  bc::NodeRef text(uint32_t offset) {
    const std::optional<std::string_view> found = string_at(strings, offset);
    carried_bytes += sizeof(std::string_view) + (found ? found->size() : strings.size());
    return module.md_string(found.value_or(""));
  }

  bc::NodeRef exports(uint64_t list) {
    std::vector<bc::NodeRef> names;
    for (uint64_t i = 1; i <= read_record<uint32_t>(lists, 4 * list).value_or(0) && has_room(); ++i)
      names.push_back(text(read_record<uint32_t>(lists, 4 * (list + i)).value_or(0)));
    return module.md_tuple(names);
  }

  bc::NodeRef describe(const RuntimeSubobject& record, size_t numbers) {
    const auto kind = SubobjectKind(record.kind);
    std::vector<bc::NodeRef> fields{text(record.name), module.md_i32(record.kind)};
    for (size_t i = 0; i < numbers; ++i) fields.push_back(module.md_i32(record.fields[i]));
    if (is_root_signature(kind)) {
      const std::span<const uint8_t> rest = blobs.subspan(std::min<size_t>(record.fields[0], blobs.size()));
      const std::span<const uint8_t> bytes = rest.first(std::min<size_t>(record.fields[1], rest.size()));
      carried_bytes += bytes.size();
      fields.insert(fields.end(), {md_bytes(module, bytes), module.md_string("")});
    } else if (kind == SubobjectKind::SubobjectToExportsAssociation) {
      fields.insert(fields.end(), {text(record.fields[0]), exports(record.fields[1])});
    } else if (kind == SubobjectKind::TriangleHitGroup) {
      fields.resize(fields.size() + std::size(kHitShaderOperands));
      for (size_t i = 0; i < std::size(kHitShaderOperands); ++i)
        fields[kHitShaderOperands[i]] = text(record.fields[i + 1]);
    }
    return module.md_tuple(fields);
  }

  void run() {
    const std::span<const uint8_t> table = find_runtime_section(runtime_data, RuntimeSection::Subobjects);
    const size_t stride = read_record<uint32_t>(table, 4).value_or(0);
    if (stride < sizeof(RuntimeSubobject)) return;
    std::vector<bc::NodeRef> nodes;
    for (size_t offset = 8; stride <= table.size() - offset && has_room(); offset += stride) {
      const auto record = read_truncated<RuntimeSubobject>(table.subspan(offset, stride));
      if (const std::optional<size_t> numbers = subobject_numbers(record.kind))
        nodes.push_back(describe(record, *numbers));
    }
    if (!nodes.empty()) module.add_named_metadata(kSubobjectsName, nodes);
  }
};

// Empty unless the tuple holds an array of bytes.
std::vector<uint8_t> bytes_in(const bc::Module& module, MetadataView tuple) {
  const bc::Value array = tuple[0].value();
  if (!array.is(bc::ValueKind::Constant) || module[module.type_of(array)].element != bc::Module::kI8) return {};
  const bc::Constant& constant = module.constant(array);
  if (constant.kind != bc::ConstantKind::Aggregate) return {};
  std::vector<uint8_t> bytes;
  bytes.reserve(constant.operands.size());
  for (const bc::Value member : constant.operands) bytes.push_back(uint8_t(module.constant(member).bits));
  return bytes;
}

std::optional<DescribedSubobject> subobject_in(const bc::Module& module, MetadataView record) {
  const std::optional<size_t> numbers = subobject_numbers(record[1].number());
  if (!numbers || record.size() < 2 + std::max<size_t>(*numbers, 1) || record[0].text().empty()) return std::nullopt;
  DescribedSubobject subobject{SubobjectKind(record[1].number()), record[0].text()};
  for (size_t i = 0; i < *numbers; ++i) subobject.numbers.push_back(record[2 + i].number());
  if (is_root_signature(subobject.kind)) {
    subobject.root_signature = bytes_in(module, record[2]);
    if (subobject.root_signature.empty()) return std::nullopt;
  } else if (subobject.kind == SubobjectKind::SubobjectToExportsAssociation) {
    subobject.strings.push_back(record[2].text());
    for (size_t i = 0; i < record[3].size(); ++i) subobject.strings.push_back(record[3][i].text());
  } else if (subobject.kind == SubobjectKind::TriangleHitGroup) {
    for (const size_t operand : kHitShaderOperands) subobject.strings.push_back(record[operand].text());
  }
  return subobject;
}

size_t size_in_bytes(const DescribedSubobject& subobject) {
  size_t bytes = subobject.name.size() + subobject.root_signature.size();
  for (const std::string_view text : subobject.strings) bytes += sizeof(std::string_view) + text.size();
  return bytes;
}

}  // namespace

void carry_parts_as_metadata(std::span<const Part> parts, bc::Module& module) {
  const Part* root_signature = find_part(parts, "RTS0");
  if (root_signature != nullptr && !MetadataView::named(module, kRootSignatureName))
    module.add_named_metadata(kRootSignatureName, {md_bytes(module, root_signature->data)});
  const Part* runtime_data = find_part(parts, "RDAT");
  if (runtime_data != nullptr && !MetadataView::named(module, kSubobjectsName))
    SubobjectCarrier{module, runtime_data->data}.run();
}

CarriedParts find_carried_parts(const bc::Module& module) {
  CarriedParts carried;
  if (const MetadataView tuple = MetadataView::named(module, kRootSignatureName)) {
    carried.root_signature = bytes_in(module, tuple);
    if (carried.root_signature.empty()) carried.malformed = tuple.id();
  }
  size_t bytes = 0;
  for (size_t i = 0; const MetadataView record = MetadataView::named(module, kSubobjectsName, i); ++i) {
    std::optional<DescribedSubobject> subobject = subobject_in(module, record);
    if (subobject) bytes += size_in_bytes(*subobject);
    if (!subobject || bytes > kMaxSubobjectBytes) return {.malformed = record.id()};
    carried.subobjects.push_back(std::move(*subobject));
  }
  return carried;
}

}  // namespace sheen::dxil
