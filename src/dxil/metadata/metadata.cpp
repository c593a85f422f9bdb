// The records of a module's versions and entry points.

#include "dxil/metadata/metadata.h"

#include <algorithm>
#include <array>

#include "dxil/metadata/encoding.h"
#include "dxil/reflection/counts.h"

namespace sheen::dxil {
namespace {

using bc::NodeRef;

constexpr float kDefaultMaxTessFactor = 64;

// An entry point's record, but for the resources, which differ between the module's variants.
struct EntryRecord {
  NodeRef function;
  std::string_view name;
  NodeRef signatures;
  NodeRef properties;
};

struct EntryWriter {
  const Program& program;
  const iface::EntryPoint& entry;
  const EntrySummary& summary;
  bc::Module& out = program.bitcode;
  const ast::EntryAttributes& attributes = *entry.attributes;

  NodeRef describe_element(std::span<const uint32_t> signature, uint32_t id) const {
    const iface::SignatureElement element = iface::listed_element(entry, signature, id);
    const ElementUsage usage = summary.elements[signature[id]];
    TagList tags(out);
    if (element.stream != 0) tags.add(kStreamTag, element.stream);
    if (usage.dynamic_mask != 0) tags.add(kDynamicMaskTag, usage.dynamic_mask);
    if (usage.mask != 0 && validator_is_at_least(program, 5)) tags.add(kUsageMaskTag, usage.mask);
    return out.md_tuple({out.md_i32(element.id), out.md_string(element.name),
                         out.md_i8(uint32_t(signature_component(element))), out.md_i8(uint32_t(element.system_value)),
                         md_numbers(out, element.indices), out.md_i8(uint32_t(element.interpolation)),
                         out.md_i32(element.rows), out.md_i8(element.columns), out.md_i32(uint32_t(element.start_row)),
                         out.md_i8(uint8_t(element.start_column)), tags.node()});
  }

  NodeRef describe_signatures() const {
    SmallVector<NodeRef> lists;
    bool has_any = false;
    for (const std::span<const uint32_t> signature : signatures_of(entry)) {
      SmallVector<NodeRef, 16> records;
      for (uint32_t id = 0; id < signature.size(); ++id) records.push_back(describe_element(signature, id));
      lists.push_back(records.empty() ? NodeRef() : out.md_tuple(records));
      has_any |= !records.empty();
    }
    return has_any ? out.md_tuple(lists) : NodeRef();
  }

  NodeRef threads() const { return md_numbers(out, threads_of(entry)); }

  void add_wave_size(TagList& tags) const {
    if (!attributes.wave_size) return;
    const ast::WaveSize& size = *attributes.wave_size;
    if (program.module.context.options.model < Version{6, 8}) {
      tags.add(kWaveSizeTag, md_numbers(out, {size.min}));
    } else if (size.max <= size.min) {
      tags.add(kWaveSizeRangeTag, md_numbers(out, {size.min, 0, 0}));
    } else {
      tags.add(kWaveSizeRangeTag, md_numbers(out, {size.min, size.max, size.preferred}));
    }
  }

  NodeRef hull_state() const {
    return out.md_tuple({out.md(summary.patch_function), out.md_i32(entry.input_control_points),
                         out.md_i32(attributes.output_control_points.value_or(0)),
                         out.md_i32(uint32_t(attributes.domain)), out.md_i32(uint32_t(attributes.partitioning)),
                         out.md_i32(uint32_t(attributes.topology)),
                         out.md(out.f32(attributes.max_tess_factor.value_or(kDefaultMaxTessFactor)))});
  }

  void add_stage_properties(TagList& tags) const {
    switch (entry.stage) {
      case Stage::Node: add_node_properties(program, entry, tags); [[fallthrough]];
      case Stage::Compute:
        add_wave_size(tags);
        tags.add(kThreadsTag, threads());
        break;
      case Stage::Geometry:
        tags.add(kGeometryTag, md_numbers(out, {encode_input_primitive(entry), attributes.max_vertex_count.value_or(0),
                                                entry.stream_mask, encode(entry.stream_topology),
                                                attributes.instance_count.value_or(1)}));
        break;
      case Stage::Domain:
        tags.add(kDomainTag, md_numbers(out, {uint32_t(attributes.domain), entry.input_control_points}));
        break;
      case Stage::Hull: tags.add(kHullTag, hull_state()); break;
      case Stage::Mesh:
        tags.add(kMeshTag, out.md_tuple({threads(), out.md_i32(entry.max_vertices), out.md_i32(entry.max_primitives),
                                         out.md_i32(encode_mesh_topology(attributes.topology)),
                                         out.md_i32(summary.payload_bytes)}));
        break;
      case Stage::Amplification:
        tags.add(kAmplificationTag, out.md_tuple({threads(), out.md_i32(summary.payload_bytes)}));
        break;
      case Stage::AnyHit:
      case Stage::ClosestHit:
        tags.add(kPayloadSizeTag, summary.payload_bytes);
        tags.add(kAttributeSizeTag, summary.attribute_bytes);
        break;
      case Stage::Miss:
      case Stage::Callable: tags.add(kPayloadSizeTag, summary.payload_bytes); break;
      default: break;
    }
  }

  EntryRecord describe(std::span<const uint8_t> root_signature) const {
    const bool in_library = is_library(program);
    ShaderFlags flags = in_library ? ShaderFlags() : program.summary.flags;
    if (entry.stage == Stage::Pixel && attributes.early_depth_stencil) flags.set(ShaderFlag::EarlyDepthStencil);
    TagList tags(out);
    if (in_library) tags.add(kStageTag, uint32_t(entry.stage));
    if (flags.bits != 0) tags.add(kFlagsTag, out.md_i64(flags.bits));
    add_stage_properties(tags);
    const std::optional<uint32_t> space = in_library ? 0 : program.module.context.options.auto_binding_space;
    if (space) tags.add(kAutoBindingSpaceTag, md_numbers(out, {*space}));
    if (in_library && !root_signature.empty()) tags.add(kRootSignatureTag, md_bytes(out, root_signature));
    const bc::Value symbol = program.summary.functions[summary.function].symbol;
    return {out.md(symbol), out.function(symbol).name, describe_signatures(), tags.node()};
  }
};

// A library's own record comes first, and holds what its entry points share.
EntryRecord library_record(const Program& program) {
  bc::Module& out = program.bitcode;
  const std::optional<uint32_t> space = program.module.context.options.auto_binding_space;
  TagList tags(out);
  if (program.summary.flags.bits != 0) tags.add(kFlagsTag, out.md_i64(program.summary.flags.bits));
  if (space) tags.add(kAutoBindingSpaceTag, md_numbers(out, {*space}));
  return {.properties = tags.node()};
}

void write_entry_points(const Program& program, std::span<const EntryRecord> entries, bc::Variants variants,
                        bool with_names) {
  bc::Module& out = program.bitcode;
  const NodeRef resources = describe_resources(program, with_names);
  if (resources) out.add_named_metadata("dx.resources", {resources}, variants);
  SmallVector<NodeRef> records;
  for (const EntryRecord& entry : entries) {
    records.push_back(out.md_tuple({entry.function, out.md_string(entry.name), entry.signatures,
                                    records.empty() ? resources : NodeRef(), entry.properties}));
  }
  out.add_named_metadata("dx.entryPoints", records, variants);
}

void write_view_id_state(const Program& program, const Dependencies& dependencies) {
  const Stage stage = program.module.context.options.stage;
  std::vector<uint32_t> words{dependencies.input_scalars};
  const auto append_outputs = [&](std::span<const Dependencies::Sources> outputs) {
    words.push_back(uint32_t(outputs.size()));
    if (dependencies.uses_view_id) append_masks(words, outputs, Dependencies::kViewId, 1);
    append_masks(words, outputs, Dependencies::kFirstInput, dependencies.input_scalars);
  };
  for (uint32_t stream = 0; stream < (stage == Stage::Geometry ? Dependencies::kStreams : 1); ++stream) {
    append_outputs(dependencies.outputs[stream]);
  }
  if (stage == Stage::Hull || stage == Stage::Mesh) append_outputs(dependencies.patch_or_primitive);
  if (stage == Stage::Domain) {
    const auto constants = uint32_t(dependencies.patch_or_primitive.size());
    words.push_back(constants);
    append_masks(words, dependencies.outputs[0], Dependencies::kFirstPatchConstant, constants);
  }
  if (std::all_of(words.begin(), words.end(), [](uint32_t word) { return word == 0; })) return;
  bc::Module& out = program.bitcode;
  out.add_named_metadata("dx.viewIdState", {out.md_tuple({out.md(out.i32_array(words))})});
}

}  // namespace

void write_metadata(const Program& program, const Dependencies& dependencies,
                    std::span<const std::vector<uint8_t>> root_signatures) {
  bc::Module& out = program.bitcode;
  const Options& options = program.module.context.options;
  out.add_named_metadata("llvm.ident", {out.md_tuple({out.md_string("Sheen")})});
  out.add_named_metadata("dx.version", {md_numbers(out, {1, std::min(options.model, kLatestModel).minor})});
  out.add_named_metadata("dx.valver", {md_numbers(out, {options.dxil.validator.major, options.dxil.validator.minor})});
  out.add_named_metadata("dx.shaderModel",
                         {out.md_tuple({out.md_string(profile_name(options.stage)), out.md_i32(options.model.major),
                                        out.md_i32(options.model.minor)})});
  write_annotations(program);
  write_counters(out);

  std::vector<EntryRecord> entries;
  if (is_library(program)) {
    entries.push_back(library_record(program));
  } else if (validator_is_at_least(program, 1)) {
    write_view_id_state(program, dependencies);
  }
  for (size_t i = 0; i < program.module.entries.size(); ++i) {
    const EntryWriter writer{program, program.module.entries[i].interface_data, program.summary.entries[i]};
    entries.push_back(writer.describe(root_signatures[i]));
  }
  std::sort(entries.begin(), entries.end(), [](const EntryRecord& a, const EntryRecord& b) { return a.name < b.name; });
  // A library is linked by its resources' names; elsewhere only reflection needs them.
  write_entry_points(program, entries, bc::kProgram, is_library(program));
  write_entry_points(program, entries, kDescribedVariants, true);
}

}  // namespace sheen::dxil
