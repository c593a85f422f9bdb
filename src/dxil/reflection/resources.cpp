// Reads bindings from `dx.resources`, and the contents of buffers from their LLVM types and `dx.typeAnnotations`.

#include "dxil/reflection/resources.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "dxil/metadata/encoding.h"
#include "dxil/reflection/metadata_view.h"
#include "interface/layout.h"

namespace sheen::dxil {
namespace {

using bc::TypeKind;
using bc::TypeRef;
using iface::align_up;

constexpr uint32_t kRow = 16;

// D3D_SHADER_VARIABLE_CLASS
enum VariableClass : uint8_t { kScalar, kVector, kMatrixRows, kMatrixColumns, kObject, kStruct, kBitField = 8 };

// D3D_SHADER_INPUT_TYPE
enum InputType : uint8_t {
  kConstantBuffer,
  kTextureBuffer,
  kTexture,
  kSampler,
  kTypedUav,
  kStructured,
  kStructuredUav,
  kRaw,
  kRawUav,
  kCountedUav = 11,
  kAccelerationStructure,
  kFeedbackTexture,
};
constexpr uint32_t kUserPacked = 1, kComparisonSampler = 2, kComponentCountShift = 2;
constexpr uint32_t kMixedReturn = 6;

struct ComponentFacts {
  std::string_view name;
  uint8_t variable_type;
  uint8_t bytes;
  uint8_t return_type;
};

// In the order of ComponentType. The 16-bit rows are those of minimum precision.
constexpr ComponentFacts kComponents[] = {
    {"", 0, 4, 6},
    {"bool", 1, 4, 0},
    {"min16int", 56, 4, 3},
    {"min16uint", 57, 4, 4},
    {"int", 2, 4, 3},
    {"uint", 19, 4, 4},
    {"int64_t", 61, 8, 6},
    {"uint64_t", 62, 8, 6},
    {"min16float", 54, 4, 5},
    {"float", 3, 4, 5},
    {"double", 39, 8, 7},
    {"min16float", 54, 4, 2},
    {"min16float", 54, 4, 1},
    {"float", 3, 4, 2},
    {"float", 3, 4, 1},
    {"double", 39, 8, 2},
    {"double", 39, 8, 1},
};

ComponentFacts facts_of(uint32_t component, bool native_16bit) {
  const ComponentFacts facts = kComponents[component < std::size(kComponents) ? component : 0];
  if (!native_16bit || !facts.name.starts_with("min16")) return facts;
  if (facts.name == "min16int") return {"int16_t", 58, 2, facts.return_type};
  if (facts.name == "min16uint") return {"uint16_t", 59, 2, facts.return_type};
  return {"float16_t", 60, 2, facts.return_type};
}

// D3D_SRV_DIMENSION, in the order of ResourceKind.
constexpr uint8_t kViewDimensions[] = {0, 2, 4, 6, 8, 9, 3, 5, 7, 10, 1, 1, 1, 0, 0, 0, 0, 4, 5};

uint32_t input_type_of(ResourceKind kind, bool is_uav, bool has_counter) {
  switch (kind) {
    case ResourceKind::RawBuffer: return is_uav ? kRawUav : kRaw;
    case ResourceKind::StructuredBuffer: return has_counter ? kCountedUav : is_uav ? kStructuredUav : kStructured;
    case ResourceKind::TextureBuffer: return kTextureBuffer;
    case ResourceKind::AccelerationStructure: return kAccelerationStructure;
    case ResourceKind::FeedbackTexture2D:
    case ResourceKind::FeedbackTexture2DArray: return kFeedbackTexture;
    default: return is_uav ? kTypedUav : kTexture;
  }
}

std::string_view declared_name(std::string_view name) {
  for (const std::string_view prefix : {"dx.alignment.legacy.", "hostlayout.", "struct.", "class."}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  return name;
}

struct TooLarge {};

struct Reader {
  const bc::Module& module;
  Reflection& result;
  std::vector<MetadataView> annotations = std::vector<MetadataView>(module.type_count(), MetadataView(module));
  uint32_t type_count = 0;

  void index_annotations() {
    for (size_t position = 0; position < 2; ++position) {
      const MetadataView list = MetadataView::named(module, "dx.typeAnnotations", position);
      if (list[0].number() != kStructAnnotations) continue;
      for (size_t i = 1; i + 1 < list.size(); i += 2) {
        if (const TypeRef type = list[i].type()) annotations[type.index] = list[i + 1];
      }
    }
  }

  // What the symbol points to, under its arrays.
  TypeRef struct_of(MetadataView record, uint32_t* dimensions = nullptr) const {
    TypeRef type = record[kSymbol].type();
    if (!type || module[type].kind != TypeKind::Pointer) return bc::Module::kVoid;
    for (type = module[type].element; module[type].kind == TypeKind::Array; type = module[type].element) {
      if (dimensions) ++*dimensions;
    }
    return type;
  }

  void describe_numbers(ReflectedType& type, const bc::Type& leaf, MetadataView field) const {
    const ComponentFacts facts = facts_of(field.tagged(kComponentTag).number(), module.native_16bit);
    type.variable_type = facts.variable_type;
    type.name = facts.name;
    uint32_t vectors = 1;
    if (const MetadataView matrix = field.tagged(kMatrixTag)) {
      const bool row_major = matrix[2].number() == kRowMajorMatrix;
      type.variable_class = row_major ? kMatrixRows : kMatrixColumns;
      type.rows = matrix[0].number();
      type.columns = matrix[1].number();
      type.name += fmt::format("{}x{}", type.rows, type.columns);
      vectors = std::max(row_major ? type.rows : type.columns, 1U);
    } else if (leaf.kind == TypeKind::Vector) {
      type.variable_class = kVector;
      type.columns = leaf.count;
      type.name += std::to_string(leaf.count);
    } else if (type.name == "uint") {
      type.name = "dword";
    }
    const uint32_t vector_size = type.rows * type.columns / vectors * facts.bytes;
    type.size = align_up(vector_size, kRow) * (vectors - 1) + vector_size;
    const MetadataView bit_fields = field.tagged(kBitFieldsTag);
    for (size_t i = 0; i < bit_fields.size(); ++i) {
      const MetadataView bits = bit_fields[i];
      const ComponentFacts own = facts_of(bits.tagged(kComponentTag).number(), module.native_16bit);
      type.members.push_back({.name = std::string(own.name == "uint" ? "dword" : own.name),
                              .member_name = std::string(bits.tagged(kNameTag).text()),
                              .variable_class = kBitField,
                              .variable_type = own.variable_type,
                              .columns = bits.tagged(kBitWidthTag).number(),
                              .offset = bits.tagged(kOffsetTag).number()});
    }
  }

  void describe_struct(ReflectedType& type, TypeRef id, bool is_packed, uint32_t depth) {
    const bc::Type& declared = module[id];
    const MetadataView annotation = annotations[id.index];
    type.variable_class = kStruct;
    type.name = declared_name(declared.name);
    type.columns = 0;
    uint32_t next_offset = 0;
    for (size_t i = 0; i < declared.members.size() && i + 1 < annotation.size(); ++i) {
      ReflectedType member = describe(declared.members[i], annotation[i + 1], is_packed, depth + 1);
      type.size = std::max(type.size, member.offset + member.size);
      if (is_packed) {
        member.offset = align_up(next_offset, module.alignment_of(declared.members[i]));
        next_offset = member.offset + uint32_t(module.size_of(declared.members[i]));
      }
      type.columns += member.rows * member.columns * std::max(member.elements, 1U);
      type.members.push_back(std::move(member));
    }
  }

  // The annotations have a constant buffer's offsets; a structured buffer's are packed, as its LLVM type is.
  ReflectedType describe(TypeRef id, MetadataView field, bool is_packed, uint32_t depth = 0) {
    if (depth > limits::kTypeDepth || ++type_count > limits::kFlatComponents) throw TooLarge{};
    ReflectedType type{.member_name = std::string(field.tagged(kNameTag).text()),
                       .offset = field.tagged(kOffsetTag).number()};
    const MetadataView matrix = field.tagged(kMatrixTag);
    // A matrix is an array of vectors, unless it is only one.
    const bool has_vector_array = matrix[matrix[2].number() == kRowMajorMatrix ? 0 : 1].number() > 1;
    bool is_array = false;
    uint32_t elements = 1;
    for (; module[id].kind == TypeKind::Array; id = module[id].element) {
      if (has_vector_array && module[module[id].element].kind == TypeKind::Vector) break;
      is_array = true;
      elements *= module[id].count;
    }
    if (module[id].kind == TypeKind::Struct && !matrix) {
      describe_struct(type, id, is_packed, depth);
    } else {
      describe_numbers(type, module[id], field);
    }
    if (is_array) type.elements = elements;
    if (type.elements > 1) type.size += align_up(type.size, kRow) * (type.elements - 1);
    return type;
  }

  void add_buffer(ReflectedBinding& binding, ReflectedBuffer buffer) {
    binding.buffer = uint32_t(result.buffers.size());
    result.buffers.push_back(std::move(buffer));
  }

  void add_block(ReflectedBinding& binding, MetadataView record, ReflectedBuffer::Kind kind) {
    const TypeRef id = struct_of(record);
    const MetadataView annotation = annotations[id.index];
    const uint32_t size = kind == ReflectedBuffer::kConstant ? record[kShape].number() : annotation[0].number();
    ReflectedBuffer buffer{binding.name, kind, align_up(size, kRow)};
    for (size_t i = 0; i < module[id].members.size() && i + 1 < annotation.size(); ++i) {
      ReflectedType type = describe(module[id].members[i], annotation[i + 1], false);
      // Uses are not recorded for a lone variable.
      const bool is_used = module[id].members.size() == 1 || annotation[i + 1].tagged(kUsedTag).number() != 0;
      if (binding.count != 1) type.elements = 1;
      buffer.variables.push_back({std::move(type.member_name), std::exchange(type.offset, 0), type.size, is_used});
      type.member_name.clear();
      buffer.variables.back().type = std::move(type);
    }
    // Sheen's first release recorded none for a texture buffer, so any of its variables may be read.
    if (kind == ReflectedBuffer::kTexture && std::ranges::none_of(buffer.variables, &ReflectedVariable::is_used)) {
      for (ReflectedVariable& variable : buffer.variables) variable.is_used = true;
    }
    add_buffer(binding, std::move(buffer));
  }

  void add_element(ReflectedBinding& binding, MetadataView record) {
    uint32_t dimensions = 0;
    const TypeRef id = struct_of(record, &dimensions);
    ReflectedBuffer buffer{binding.name, ReflectedBuffer::kStructured, binding.samples};
    for (uint32_t i = 0; i < dimensions; ++i) buffer.name += "[0]";
    ReflectedVariable element{"$Element", 0, binding.samples, true};
    if (annotations[id.index] && !module[id].members.empty()) {
      element.type = describe(module[id].members[0], annotations[id.index][1], true);
      element.type.member_name.clear();
    }
    buffer.variables.push_back(std::move(element));
    add_buffer(binding, std::move(buffer));
  }

  void describe_view(ReflectedBinding& binding, MetadataView record, bool is_uav) const {
    const auto kind = ResourceKind(record[kShape].number() < std::size(kViewDimensions) ? record[kShape].number() : 0);
    const MetadataView properties = record[record.size() - 1];
    binding.input_type = input_type_of(kind, is_uav, is_uav && record[kHasCounter].number() != 0);
    binding.dimension = kViewDimensions[size_t(kind)];
    if (kind == ResourceKind::TextureBuffer) {
      binding.flags = kUserPacked;
    } else if (kind == ResourceKind::RawBuffer || kind == ResourceKind::StructuredBuffer) {
      binding.return_type = kMixedReturn;
      binding.samples = properties.tagged(kStrideTag).number();
    } else {
      binding.return_type = facts_of(properties.tagged(kElementTypeTag).number(), false).return_type;
      const bool is_multisampled = kind == ResourceKind::Texture2DMS || kind == ResourceKind::Texture2DMSArray;
      binding.samples = is_multisampled ? (is_uav ? 0 : record[kSampleCount].number()) : UINT32_MAX;
      const std::span<const TypeRef> members = module[struct_of(record)].members;
      if (!members.empty() && module[members[0]].kind == TypeKind::Vector) {
        binding.flags = (module[members[0]].count - 1) << kComponentCountShift;
      }
    }
  }

  void add_binding(MetadataView record, ResourceClass resource_class) {
    ReflectedBinding binding{.name = std::string(record[kName].text()),
                             .first_register = record[kLowerBound].number(),
                             .count = record[kCount].number() == UINT32_MAX ? 0 : record[kCount].number(),
                             .space = record[kSpace].number(),
                             .id = record[kId].number()};
    if (resource_class == ResourceClass::ConstantBuffer) {
      binding.flags = kUserPacked;
    } else if (resource_class == ResourceClass::Sampler) {
      binding.input_type = kSampler;
      binding.flags = record[kShape].number() == 1 ? kComparisonSampler : 0;
    } else {
      describe_view(binding, record, resource_class == ResourceClass::Uav);
    }
    result.bindings.push_back(std::move(binding));
  }

  void read() {
    using enum ResourceClass;
    index_annotations();
    const MetadataView lists = MetadataView::named(module, "dx.resources");
    std::array<size_t, 4> firsts{};
    for (const ResourceClass resource_class : {ConstantBuffer, Sampler, Srv, Uav}) {
      const MetadataView records = lists[size_t(resource_class)];
      firsts[size_t(resource_class)] = result.bindings.size();
      for (size_t i = 0; i < records.size(); ++i) add_binding(records[i], resource_class);
    }
    for (const ResourceClass resource_class : {ConstantBuffer, Uav, Srv}) {
      const MetadataView records = lists[size_t(resource_class)];
      for (size_t i = 0; i < records.size(); ++i) {
        ReflectedBinding& binding = result.bindings[firsts[size_t(resource_class)] + i];
        if (binding.input_type == kConstantBuffer) {
          add_block(binding, records[i], ReflectedBuffer::kConstant);
        } else if (binding.input_type == kTextureBuffer) {
          add_block(binding, records[i], ReflectedBuffer::kTexture);
        } else if (records[i][kShape].number() == uint32_t(ResourceKind::StructuredBuffer)) {
          add_element(binding, records[i]);
        }
      }
    }
  }
};

}  // namespace

bool reflect_resources(const bc::Module& module, Reflection& result) {
  try {
    Reader{module, result}.read();
    return true;
  } catch (const TooLarge&) {
    return false;
  }
}

}  // namespace sheen::dxil
