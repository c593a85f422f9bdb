// What LLVM's types leave out and reflection needs: the names, offsets and HLSL types of fields and parameters.

#include <algorithm>

#include "dxil/data_types.h"
#include "dxil/metadata/encoding.h"
#include "dxil/metadata/metadata.h"
#include "dxil/type_names.h"
#include "interface/layout.h"

namespace sheen::dxil {
namespace {

using bc::NodeRef;
using iface::TypeKind;

constexpr uint32_t kAccessTag = 0;

struct Annotator {
  const Program& program;
  bc::Module& out = program.bitcode;
  const iface::Types& types = program.module.types;
  // Structured buffers have the offsets of a constant buffer here too; a reader derives theirs from the types.
  iface::LayoutEngine layout = constant_layout(program.module);
  std::vector<NodeRef> struct_list{out.md_i32(kStructAnnotations)};
  std::vector<bool> is_annotated = std::vector<bool>(out.type_count());
  // By the type of a `cbuffer`.
  std::vector<const UsedResource*> blocks = std::vector<const UsedResource*>(types.size());

  void add_matrix(TagList& tags, const iface::Type& leaf, bool row_major) const {
    if (leaf.kind != TypeKind::Matrix) return;
    tags.add(kMatrixTag, md_numbers(out, {leaf.rows, leaf.columns, row_major ? kRowMajorMatrix : kColumnMajorMatrix}));
  }

  void add_component(TagList& tags, const iface::Type& leaf, Normalization normalization) const {
    if (leaf.is_numeric()) tags.add(kComponentTag, uint32_t(component_of(leaf.scalar, normalization)));
  }

  NodeRef describe_bit_fields(const iface::Field& field) const {
    SmallVector<NodeRef> records;
    for (const iface::BitField& bits : field.bit_fields) {
      TagList tags(out);
      tags.add(kNameTag, out.md_string(bits.name));
      tags.add(kOffsetTag, bits.offset);
      tags.add(kComponentTag, uint32_t(component_of(bits.scalar)));
      tags.add(kBitWidthTag, bits.width);
      records.push_back(tags.tuple());
    }
    return out.md_tuple(records);
  }

  NodeRef describe_field(const iface::Field& field, uint32_t offset, bool is_used) const {
    const iface::Type& leaf = types[types.innermost(field.type)];
    TagList tags(out);
    if (field.bit_fields.empty()) tags.add(kNameTag, out.md_string(field.name));
    add_matrix(tags, leaf, field.row_major);
    tags.add(kOffsetTag, offset);
    if (!field.annotations->semantic.empty()) tags.add(kSemanticTag, out.md_string(field.annotations->semantic));
    add_component(tags, leaf, field.normalization);
    if (is_used) tags.add(kUsedTag, out.md_i1(true));
    if (!field.bit_fields.empty()) tags.add(kBitFieldsTag, describe_bit_fields(field));
    if (leaf.kind == TypeKind::Vector || field.is_one_vector) tags.add(kVectorSizeTag, leaf.columns);
    return tags.tuple();
  }

  void annotate(bc::TypeRef type, std::span<const iface::Field> fields, const iface::Layout& placed,
                const UsedResource* buffer) {
    if (is_annotated[type.index]) return;
    is_annotated[type.index] = true;
    std::vector<uint32_t> reads;
    if (buffer) reads = buffer->read_offsets;
    std::sort(reads.begin(), reads.end());
    SmallVector<NodeRef, 16> record{out.md_i32(placed.size)};
    for (size_t i = 0; i < fields.size(); ++i) {
      if (is_object_field(types, fields[i])) continue;
      const uint32_t offset = placed.field_offsets[i];
      const auto read = std::lower_bound(reads.begin(), reads.end(), offset);
      const bool is_used = read != reads.end() && *read < offset + layout.of(fields[i].type, fields[i].row_major).size;
      record.push_back(describe_field(fields[i], offset, is_used));
    }
    struct_list.push_back(out.md(out.undefined(type)));
    struct_list.push_back(out.md_tuple(record));
  }

  // The LLVM type of a ConstantBuffer or structured buffer is a struct around its element.
  void annotate_wrapper(const UsedResource& resource, const iface::Resource& source, iface::TypeId element) {
    const bool is_structured = resource.shape.kind == ResourceKind::StructuredBuffer;
    const iface::Field field{.name = is_structured ? "h" : reflected_name(source),
                             .type = element,
                             .row_major = source.row_major,
                             .is_one_vector = source.holds_one_vector,
                             .normalization = source.normalization};
    const uint32_t offset = 0;
    bc::TypeRef type = resource.type;
    while (out[type].kind == bc::TypeKind::Array) type = out[type].element;
    annotate(type, {&field, 1}, {.size = layout.of(element, source.row_major).size, .field_offsets = {&offset, 1}},
             &resource);
  }

  NodeRef describe_structs() {
    for (const UsedResource& resource : program.summary.resources) {
      const ResourceKind kind = resource.shape.kind;
      const iface::Resource& source = program.module.resources[resource.source.index];
      const iface::TypeId element = types[types.innermost(source.type)].element;
      if (source.origin != iface::ResourceOrigin::Variable) {
        blocks[element.index] = &resource;
      } else if (kind == ResourceKind::StructuredBuffer || kind == ResourceKind::ConstantBuffer ||
                 kind == ResourceKind::TextureBuffer) {
        annotate_wrapper(resource, source, element);
      }
    }
    for (const DeclaredStruct& declared : program.summary.structs) {
      annotate(declared.type, types.fields(declared.source), layout.of(declared.source), blocks[declared.source.index]);
    }
    return struct_list.size() > 1 ? out.md_tuple(struct_list) : NodeRef();
  }

  NodeRef describe_parameter(iface::TypeId type, uint32_t direction) const {
    const iface::Type& leaf =
        types[types.innermost(types[type].kind == TypeKind::Pointer ? types[type].element : type)];
    TagList tags(out);
    add_matrix(tags, leaf, false);
    add_component(tags, leaf, Normalization::None);
    return out.md_tuple({out.md_i32(direction), tags.tuple(), out.md_tuple({})});
  }

  NodeRef describe_functions() const {
    constexpr uint32_t kIn = 0, kOut = 1, kInOut = 2;
    std::vector<NodeRef> list{out.md_i32(kFunctionAnnotations)};
    for (const FunctionSummary& function : program.summary.functions) {
      const ir::Function& source = program.module[function.source];
      SmallVector<NodeRef> record{describe_parameter(source.result, source.result == iface::Types::kVoid ? kIn : kOut)};
      for (const iface::TypeId type : source.parameters) {
        record.push_back(describe_parameter(type, types[type].kind == TypeKind::Pointer ? kInOut : kIn));
      }
      list.push_back(out.md(function.symbol));
      list.push_back(out.md_tuple(record));
    }
    return list.size() > 1 ? out.md_tuple(list) : NodeRef();
  }

  // Each of the four stages has four bits: the lowest says that it reads, the next that it writes.
  NodeRef describe_access(const iface::Field& field) const {
    const uint32_t reads = field.annotations->payload_read.value_or(0);
    const uint32_t writes = field.annotations->payload_write.value_or(0);
    uint32_t access = 0;
    for (uint32_t stage = 0; stage < 4; ++stage)
      access |= ((reads >> stage & 1) | (writes >> stage & 1) << 1) << 4 * stage;
    return md_numbers(out, {kAccessTag, access});
  }

  NodeRef describe_payloads() const {
    std::vector<NodeRef> list{out.md_i32(kStructAnnotations)};
    for (const DeclaredStruct& declared : program.summary.structs) {
      if (!types.struct_of(declared.source).is_ray_payload) continue;
      SmallVector<NodeRef> fields;
      for (const iface::Field& field : types.fields(declared.source)) fields.push_back(describe_access(field));
      list.push_back(out.md(out.undefined(declared.type)));
      list.push_back(out.md_tuple(fields));
    }
    return list.size() > 1 ? out.md_tuple(list) : NodeRef();
  }
};

void add_lists(bc::Module& out, std::string_view name, std::initializer_list<NodeRef> lists, bc::Variants variants) {
  SmallVector<NodeRef> present;
  for (const NodeRef list : lists) {
    if (list) present.push_back(list);
  }
  if (!present.empty()) out.add_named_metadata(name, present, variants);
}

}  // namespace

void write_annotations(const Program& program) {
  bc::Module& out = program.bitcode;
  Annotator annotator{program};
  const NodeRef functions = annotator.describe_functions();
  add_lists(out, "dx.typeAnnotations", {annotator.describe_structs(), functions}, kDescribedVariants);
  if (!is_library(program)) return;
  // The linker needs these two.
  add_lists(out, "dx.typeAnnotations", {functions}, bc::kProgram);
  if (program.module.context.options.language.payload_qualifiers) {
    add_lists(out, "dx.dxrPayloadAnnotations", {annotator.describe_payloads()}, bc::kEveryVariant);
  }
}

}  // namespace sheen::dxil
