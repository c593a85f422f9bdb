// The fields of each record, in the order in which link data holds them.

#include "link/format.h"

#include <bit>

#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

namespace sheen::link {

uint32_t checksum_of(std::span<const uint8_t> bytes) { return XXH32(bytes.data(), bytes.size(), 0); }

template <typename... Flags>
void Coder::bits(Flags&... flags) {
  uint64_t mask = 0;
  uint32_t position = 0;
  ((mask |= uint64_t{flags} << position++), ...);
  number(mask, (uint64_t{1} << position) - 1);
  position = 0;
  ((flags = (mask >> position++ & 1) != 0), ...);
}

// For an enumeration that is stored by number. `kLast` is the last value that link data may hold.
template <auto kLast, uint64_t kNumber>
void Coder::choice(decltype(kLast)& value) {
  static_assert(static_cast<uint64_t>(kLast) == kNumber, "libraries store these by number, so add new ones last");
  auto stored = static_cast<uint64_t>(value);
  number(stored, kNumber);
  value = static_cast<decltype(kLast)>(stored);
}

template <typename Kind, typename Spell>
void Coder::by_name(Kind& value, size_t count, Spell spell) {
  std::string_view name = spell(value);
  text(name);
  if (storage() == nullptr) return;
  for (size_t at = 0; at < count; ++at) {
    value = static_cast<Kind>(at);
    if (spell(value) == name) return;
  }
  throw Malformed{};
}

// ---- Numbers and types

void Coder::code(float& value) {
  auto stored = std::bit_cast<uint32_t>(value);
  code(stored);
  value = std::bit_cast<float>(stored);
}

void Coder::code(Scalar& value) {
  by_name(value, kScalarCount, [](Scalar scalar) { return name_of(scalar); });
  if (!is_in_ir(value)) throw Malformed{};
}

void Coder::code(ObjectKind& value) {
  by_name(value, kObjectKindCount, [](ObjectKind kind) { return info(kind).spelling; });
  if (!is_in_ir(value)) throw Malformed{};
}

void Coder::code(Access& value) { choice<Access::RasterizerOrdered, 2>(value); }
void Coder::code(Normalization& value) { choice<Normalization::Unorm, 2>(value); }
void Coder::code(Denormals& value) { choice<Denormals::FlushToZero, 2>(value); }
void Coder::code(ir::TypeKind& value) { choice<ir::TypeKind::Pointer, 7>(value); }

void Coder::code(iface::BitField& field) { (*this)(field.name, field.scalar, field.offset, field.width); }

void Coder::code(iface::Field& field) {
  (*this)(field.name, field.loc, field.type, field.normalization, field.bit_fields, field.annotations);
  bits(field.row_major, field.is_base, field.is_precise, field.is_enum, field.is_one_vector, field.is_min_precision);
}

void Coder::code(iface::Struct& declaration) {
  (*this)(declaration.name, declaration.fields);
  bits(declaration.is_class, declaration.is_ray_payload, declaration.tracks_sharing, declaration.is_block);
}

// ---- Annotations and attributes

void Coder::code(ast::Register& written) {
  auto letter = static_cast<uint8_t>(written.register_class);
  (*this)(letter, written.number, written.space);
  written.register_class = static_cast<char>(letter);
}

void Coder::code(const ast::Annotations*& annotations) {
  ast::Annotations given = *annotations;
  ast::Interpolation& modes = given.interpolation;
  bool has_semantic = !given.semantic.empty() || modes.any();
  bool has_location = !given.registers.empty() || given.pack_offset;
  bool has_role = given.primitive != ast::InputPrimitive::None || given.mesh_role != ast::MeshRole::None;
  bool has_access = given.payload_read || given.payload_write;
  bits(has_semantic, has_location, has_role, has_access);
  if (has_semantic) {
    (*this)(given.semantic, given.semantic_loc);
    bits(modes.linear, modes.constant, modes.noperspective, modes.centroid, modes.sample);
  }
  if (has_location) (*this)(given.registers, given.pack_offset);
  if (has_role) {
    choice<ast::InputPrimitive::TriangleAdjacency, 5>(given.primitive);
    choice<ast::MeshRole::Payload, 4>(given.mesh_role);
  }
  if (has_access) (*this)(given.payload_read, given.payload_write);
  Arena* const arena = storage();
  if (arena != nullptr && (has_semantic || has_location || has_role || has_access)) annotations = arena->make(given);
}

void Coder::code(ast::NodeId& id) { (*this)(id.name, id.index); }

void Coder::code(ast::NodePortAttributes& attributes) {
  (*this)(attributes.id, attributes.max_records, attributes.array_size, attributes.shares_records_with,
          attributes.allows_sparse_nodes);
}

void Coder::code(ast::NodeAttributes& attributes) {
  choice<NodeLaunch::Thread, 3>(attributes.launch);
  (*this)(attributes.is_program_entry, attributes.id, attributes.shares_input_of, attributes.root_table_index,
          attributes.max_recursion_depth, attributes.grid, attributes.max_grid);
}

void Coder::code(ast::WaveSize& size) { (*this)(size.loc, size.min, size.max, size.preferred); }

void Coder::code(ast::EntryAttributes& attributes) {
  (*this)(attributes.threads, attributes.threads_loc, attributes.wave_size, attributes.max_vertex_count,
          attributes.instance_count, attributes.output_control_points, attributes.max_tess_factor,
          attributes.root_signature, attributes.root_signature_loc, attributes.node);
  choice<ast::Domain::Quad, 3>(attributes.domain);
  choice<ast::Partitioning::FractionalEven, 4>(attributes.partitioning);
  choice<ast::OutputTopology::Triangle, 5>(attributes.topology);
  bits(attributes.early_depth_stencil, attributes.wave_ops_include_helper_lanes);
}

// ---- The interface

void Coder::code(iface::StageParameter& parameter) {
  (*this)(parameter.declaration, parameter.stream, parameter.is_return_value, parameter.first_element);
  choice<iface::Port::PrimitiveOutput, 6>(parameter.port);
}

void Coder::code(iface::NodePort& port) { (*this)(port.name, port.loc, port.type, port.is_coherent, port.attributes); }

void Coder::code(iface::EntryPoint& entry) {
  (*this)(entry.name, entry.loc, entry.attributes, entry.parameters, entry.stream_mask, entry.input_control_points,
          entry.max_vertices, entry.max_primitives, entry.node_input, entry.node_outputs);
  choice<Stage::Node, 15>(entry.stage);
  choice<ast::InputPrimitive::TriangleAdjacency, 5>(entry.input_primitive);
  choice<iface::StreamTopology::TriangleStrip, 3>(entry.stream_topology);
  bits(entry.is_packed_tightly, entry.has_legacy_semantics);
  type(entry.payload, true);
  type(entry.hit_attributes, true);
}

void Coder::code(iface::Resource& resource) {
  (*this)(resource.name, resource.loc, resource.type, resource.normalization, resource.annotations);
  choice<iface::ResourceOrigin::Globals, 2>(resource.origin);
  bits(resource.row_major, resource.holds_one_vector, resource.globally_coherent, resource.reorder_coherent,
       resource.is_struct_member, resource.has_own_register);
}

// ---- Code

void Coder::code(Settings& settings) {
  (*this)(settings.language_version, settings.root_signature_minor);
  choice<FlowPreference::Prefer, 2>(settings.flow);
  bits(settings.is_optimized, settings.ieee_strict, settings.native_16bit, settings.row_major,
       settings.payload_qualifiers, settings.all_resources_bound, settings.resources_may_alias, settings.holds_precise,
       settings.has_places, settings.has_variables);
}

void Coder::code(ir::Global& global) {
  (*this)(global.name, global.loc, global.type);
  choice<ir::Space::MeshPayload, 8>(global.space);
  bits(global.is_precise, global.is_external);
  if (is_stage_memory(global.space)) (*this)(global.entry, global.element);
}

void Coder::code(ir::Function& function) {
  (*this)(function.name, function.mangled_name, function.loc, function.result, function.parameters, function.denormals);
  choice<ir::Linkage::Imported, 3>(function.linkage);
  bits(function.is_noinline, function.is_static_or_inline);
}

void Coder::code(Form& form) {
  by_name(form.op, ir::kOpCount, [](ir::Op op) { return info(op).text; });
  (*this)(form.mode, form.flags, form.type, form.operand_count);
}

}  // namespace sheen::link
