#include <array>

#include "dxil/metadata/encoding.h"
#include "dxil/metadata/metadata.h"
#include "dxil/type_names.h"

namespace sheen::dxil {
namespace {

bc::NodeRef view_properties(const Program& program, const UsedResource& resource) {
  const ResourceShape& shape = resource.shape;
  TagList tags(program.bitcode);
  if (shape.kind == ResourceKind::StructuredBuffer) {
    tags.add(kStrideTag, shape.size);
  } else if (shape.kind == ResourceKind::FeedbackTexture2D || shape.kind == ResourceKind::FeedbackTexture2DArray) {
    tags.add(kFeedbackTypeTag, shape.feedback_type);
  } else if (shape.kind == ResourceKind::AccelerationStructure) {
    tags.add(kElementTypeTag, uint32_t(ComponentType::I32));
  } else if (shape.kind != ResourceKind::RawBuffer) {
    tags.add(kElementTypeTag, uint32_t(shape.component));
  }
  if (resource.has_64bit_atomics && validator_is_at_least(program, 6)) tags.add(kAtomic64Tag, 1);
  if (shape.is_reorder_coherent) tags.add(kReorderCoherentTag, program.bitcode.md_i1(true));
  return tags.node();
}

bc::NodeRef describe(const Program& program, const UsedResource& resource, bool with_name) {
  bc::Module& out = program.bitcode;
  const ResourceShape& shape = resource.shape;
  SmallVector<bc::NodeRef, 12> fields{
      out.md_i32(resource.id),
      out.md(resource.symbol),
      out.md_string(with_name ? reflected_name(program.module.resources[resource.source.index]) : ""),
      out.md_i32(resource.space),
      out.md_i32(resource.lower_bound),
      out.md_i32(resource.count),
  };
  switch (shape.resource_class) {
    case ResourceClass::Srv:
      fields.append(std::array{out.md_i32(uint32_t(shape.kind)), out.md_i32(shape.sample_count),
                               view_properties(program, resource)});
      break;
    case ResourceClass::Uav:
      fields.append(std::array{out.md_i32(uint32_t(shape.kind)), out.md_i1(shape.is_globally_coherent),
                               out.md_i1(shape.has_counter), out.md_i1(shape.is_rasterizer_ordered),
                               view_properties(program, resource)});
      break;
    case ResourceClass::ConstantBuffer: fields.append(std::array{out.md_i32(shape.size), bc::NodeRef()}); break;
    case ResourceClass::Sampler:
      fields.append(std::array{out.md_i32(shape.is_comparison ? 1 : 0), bc::NodeRef()});
      break;
  }
  return out.md_tuple(fields);
}

}  // namespace

bc::NodeRef describe_resources(const Program& program, bool with_names) {
  if (program.summary.resources.empty()) return {};
  std::array<SmallVector<bc::NodeRef, 16>, 4> records;
  for (const UsedResource& resource : program.summary.resources) {
    records[size_t(resource.shape.resource_class)].push_back(describe(program, resource, with_names));
  }
  std::array<bc::NodeRef, 4> lists;
  for (size_t i = 0; i < lists.size(); ++i) {
    if (!records[i].empty()) lists[i] = program.bitcode.md_tuple(records[i]);
  }
  return program.bitcode.md_tuple(lists);
}

}  // namespace sheen::dxil
