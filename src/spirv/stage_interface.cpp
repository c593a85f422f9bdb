#include "spirv/stage_interface.h"

#include <algorithm>
#include <array>

#include "spirv/builtins.h"
#include "spirv/inline_spirv.h"

namespace sheen::spirv {
namespace {

using iface::Port;
using iface::SignatureElement;

constexpr uint32_t kTriangleVertices = 3;
constexpr uint32_t kLocationBits = 128;

spv::StorageClass storage_of(const SignatureElement& element) {
  return is_output(element.port) ? spv::StorageClassOutput : spv::StorageClassInput;
}

// A shader that calls another may resume on different lanes, and discarding makes a helper.
bool changes_while_running(spv::BuiltIn builtin, Stage stage) {
  if (builtin == spv::BuiltInHelperInvocation) return true;
  if (builtin == spv::BuiltInRayTmaxKHR) return stage == Stage::Intersection;
  return is_ray_tracing(stage) && stage != Stage::AnyHit &&
         (builtin == spv::BuiltInSubgroupSize || builtin == spv::BuiltInSubgroupLocalInvocationId);
}

}  // namespace

StageInterface::StageInterface(Backend& backend, const iface::EntryPoint& entry)
    : backend_(backend),
      types_(backend.module.types),
      entry_(entry),
      placements_(place_elements(backend.module, entry, backend.environment)),
      by_element_(entry.elements.size()),
      offsets_(entry.elements.size()),
      distance_counts_(entry.elements.size()),
      is_per_vertex_(entry.elements.size()) {
  for (size_t i = 0; i < placements_.size(); ++i) {
    // Declaring this changes how often the shader runs, so it needs its capability even if nothing reads it.
    if (placements_[i].builtin != spv::BuiltInViewIndex) continue;
    backend.environment.set_location(entry.elements[i].loc);
    backend.environment.require(spv::CapabilityMultiView);
  }
  check_shared_builtins();
  for (const bool outputs : {false, true}) {
    gather_distances(spv::BuiltInClipDistance, outputs);
    gather_distances(spv::BuiltInCullDistance, outputs);
  }
}

// The elements of one built-in share a variable, which has one value, one stream and one interpolation.
void StageInterface::check_shared_builtins() {
  constexpr Warning kSharedBuiltIn{"shared-builtin"};
  Diagnostics& diags = backend_.module.context.diags;
  SmallVector<uint32_t> firsts;
  for (uint32_t i = 0; i < placements_.size(); ++i) {
    if (!placements_[i].builtin) continue;
    const SignatureElement& element = entry_.elements[i];
    const uint32_t* found = std::ranges::find_if(firsts, [&](uint32_t other) {
      return placements_[other].builtin == placements_[i].builtin &&
             storage_of(entry_.elements[other]) == storage_of(element);
    });
    if (found == firsts.end()) {
      firsts.push_back(i);
      continue;
    }
    const SignatureElement& first = entry_.elements[*found];
    if (first.stream != element.stream) {
      diags.warn(kSharedBuiltIn, element.loc, "in Vulkan, '{}' goes only to stream {}", element.name, first.stream);
    } else if (placements_[i].builtin == spv::BuiltInFragDepth ||
               (element.system_value == iface::SystemValue::Barycentrics &&
                first.interpolation != element.interpolation)) {
      diags.error(element.loc, "'{}' and '{}' are one built-in in Vulkan, so they cannot differ", first.vulkan_semantic,
                  element.vulkan_semantic);
    }
  }
}

void StageInterface::gather_distances(spv::BuiltIn builtin, bool outputs) {
  std::vector<uint32_t> members;
  for (uint32_t i = 0; i < placements_.size(); ++i) {
    if (placements_[i].builtin == builtin && is_output(entry_.elements[i].port) == outputs) members.push_back(i);
  }
  std::stable_sort(members.begin(), members.end(), [&](uint32_t a, uint32_t b) {
    return entry_.elements[a].indices[0] < entry_.elements[b].indices[0];
  });
  std::array<uint32_t, 4> counts{};  // By stream.
  for (const uint32_t i : members) {
    uint32_t& count = counts[entry_.elements[i].stream];
    offsets_[i] = count;
    count += scalar_count(types_, entry_.elements[i].type);
  }
  for (const uint32_t i : members) distance_counts_[i] = std::ranges::max(counts);
}

void StageInterface::declare_outputs() {
  const bool keeps_all = backend_.environment.options().preserve_interface;
  for (uint32_t i = 0; i < entry_.elements.size(); ++i) {
    backend_.environment.set_location(entry_.elements[i].loc);
    // The next stage may read any location. A mesh shader's built-in has a default only while it is not declared.
    const bool waits_for_use =
        !is_output(entry_.elements[i].port) || (entry_.stage == Stage::Mesh && placements_[i].builtin);
    if (waits_for_use && !keeps_all) continue;
    for (uint32_t index = 0; index < of(i).rows.size(); ++index) row(i, index);
  }
  if (keeps_all && entry_.max_primitives != 0) mesh_indices();
}

void StageInterface::declare_whole_parameter(uint32_t element) {
  for (uint32_t i = 0; i < entry_.elements.size(); ++i) {
    if (entry_.elements[i].parameter != entry_.elements[element].parameter || placements_[i].builtin) continue;
    for (uint32_t index = 0; index < of(i).rows.size(); ++index) row(i, index);
  }
}

uint32_t StageInterface::outer_length(uint32_t index) const {
  const SignatureElement& element = entry_.elements[index];
  if (is_per_vertex_[index]) return kTriangleVertices;
  if (entry_.stage != Stage::Hull || element.port != Port::Output) return element.outer_length;
  return std::max(entry_.attributes->output_control_points.value_or(1), 1U);
}

TypeId StageInterface::builtin_type(uint32_t index) {
  const TypeId declared = entry_.elements[index].type;
  if (decorated_builtin(*entry_.elements[index].field->annotations)) return declared;
  const std::optional<spv::BuiltIn> builtin = placements_[index].builtin;
  const BuiltInShape shape = shape_of(builtin.value_or(spv::BuiltInMax));
  const bool keeps_sign = is_integer(shape.scalar) && is_signed(types_[types_.innermost(declared)].scalar);
  const Scalar scalar = keeps_sign ? Scalar::Int32 : shape.scalar;
  if (!shape.is_array) return types_.vector(scalar, shape.components);
  const uint32_t length =
      std::max({distance_counts_[index], scalar_count(types_, declared), uint32_t{shape.components}});
  return types_.array(types_.scalar(scalar), length);
}

SpvId StageInterface::add_variable(const StageVariable& variable, TypeId type) {
  if (backend_.types.holds_16_bits(type)) backend_.environment.require(spv::CapabilityStorageInputOutput16);
  const TypeId whole = variable.outer_length != 0 ? types_.array(type, variable.outer_length) : type;
  const SpvId id = backend_.writer.variable(variable.storage, backend_.types.of(whole, variable.memory()));
  if (backend_.types.is_relaxed(type)) backend_.writer.relax(id);
  ids_.push_back(id);
  return id;
}

StageVariable& StageInterface::builtin(spv::BuiltIn builtin, spv::StorageClass storage, TypeId type,
                                       uint32_t outer_length) {
  for (StageVariable& variable : builtins_) {
    if (variable.builtin == builtin && variable.storage == storage) return variable;
  }
  Writer& writer = backend_.writer;
  Environment& environment = backend_.environment;
  // A pixel shader may share its input struct with the stage before it, and leave this member alone.
  if (builtin == spv::BuiltInPointSize && entry_.stage == Stage::Pixel)
    environment.error("a pixel shader cannot use the built-in 'PointSize'");
  require_capability(builtin, entry_.stage, environment);
  StageVariable& variable = builtins_.emplace_back(StageVariable{0, storage, builtin, type, outer_length});
  variable.id = add_variable(variable, type);
  variable.is_volatile = changes_while_running(builtin, entry_.stage);
  writer.decorate(variable.id, spv::DecorationBuiltIn, {builtin});
  if (variable.is_volatile && !environment.options().vulkan_memory_model) {
    writer.decorate(variable.id, spv::DecorationVolatile);
  }
  if (entry_.stage == Stage::Pixel && storage == spv::StorageClassInput &&
      is_integer(types_[types_.innermost(type)].scalar)) {
    writer.decorate(variable.id, spv::DecorationFlat);
  }
  return variable;
}

const StageVariable& StageInterface::mesh_indices() {
  const ast::OutputTopology topology = entry_.attributes->topology;
  uint32_t corners = kTriangleVertices;
  if (topology == ast::OutputTopology::Point) corners = 1;
  if (topology == ast::OutputTopology::Line) corners = 2;
  if (backend_.environment.uses_nv_mesh()) {
    return builtin(spv::BuiltInPrimitiveIndicesNV, spv::StorageClassOutput,
                   types_.array(Types::kUint, entry_.max_primitives * corners));
  }
  constexpr spv::BuiltIn kByCorners[] = {spv::BuiltInPrimitivePointIndicesEXT, spv::BuiltInPrimitiveLineIndicesEXT,
                                         spv::BuiltInPrimitiveTriangleIndicesEXT};
  return builtin(kByCorners[corners - 1], spv::StorageClassOutput, types_.vector(Scalar::Uint32, corners),
                 entry_.max_primitives);
}

const StageVariable& StageInterface::of(uint32_t index) {
  if (by_element_[index] != nullptr) return *by_element_[index];
  const std::optional<spv::BuiltIn> which = placements_[index].builtin;
  if (!which) return *(by_element_[index] = &declare_located(index));
  const size_t known = builtins_.size();
  StageVariable& variable =
      builtin(*which, storage_of(entry_.elements[index]), builtin_type(index), outer_length(index));
  if (builtins_.size() != known) decorate(variable.id, index);
  return *(by_element_[index] = &variable);
}

SpvId StageInterface::add_located(uint32_t index, const StageVariable& variable, TypeId type, uint32_t location) {
  const SignatureElement& element = entry_.elements[index];
  const Placement& placement = placements_[index];
  Writer& writer = backend_.writer;
  const SpvId id = add_variable(variable, type);
  writer.name(id, fmt::format("{}.var.{}", is_output(element.port) ? "out" : "in", element.vulkan_semantic));
  writer.decorate(id, spv::DecorationLocation, {location});
  // A row that needs two locations takes both whole, and may not name a component.
  const bool is_wide = storage_bits(types_[type].scalar) * types_[type].components() > kLocationBits;
  if ((!variable.rows.empty() && !is_wide) || placement.component != 0)
    writer.decorate(id, spv::DecorationComponent, {placement.component});
  if (placement.blend_index) writer.decorate(id, spv::DecorationIndex, {*placement.blend_index});
  decorate(id, index);
  return id;
}

StageVariable& StageInterface::declare_located(uint32_t index) {
  const SignatureElement& element = entry_.elements[index];
  StageVariable& variable =
      located_.emplace_back(StageVariable{0, storage_of(element), std::nullopt, element.type, outer_length(index)});
  const Type& type = types_[element.type];
  // DXC passes every enumeration as `int`, and a vertex attribute's format must agree with that.
  if (element.field->is_enum) variable.type = backend_.types.as_int(element.type);
  const Placement& placement = placements_[index];
  const bool is_split = placement.is_packed || !placement.row_locations.empty();
  if (is_split && (type.kind == TypeKind::Array || is_true_matrix(type))) {
    variable.rows.resize(rows_of(types_, element.type).count);
  } else {
    variable.id = add_located(index, variable, variable.type, placement.location);
  }
  return variable;
}

SpvId StageInterface::row(uint32_t element, uint32_t index) {
  StageVariable& variable = *by_element_[element];
  if (variable.rows[index] == 0) {
    const TypeId type = rows_of(types_, variable.type).row;
    const uint32_t step = storage_bits(types_[type].scalar) * types_[type].components() > kLocationBits ? 2 : 1;
    const Placement& placement = placements_[element];
    const uint32_t location =
        placement.row_locations.empty() ? placement.location + index * step : placement.row_locations[index];
    variable.rows[index] = add_located(element, variable, type, location);
  }
  return variable.rows[index];
}

void StageInterface::decorate(SpvId id, uint32_t index) {
  const SignatureElement& element = entry_.elements[index];
  const std::optional<spv::BuiltIn> builtin = placements_[index].builtin;
  Writer& writer = backend_.writer;
  if (is_patch_constant(entry_.stage, element.port) && builtin != spv::BuiltInPrimitiveId &&
      builtin != spv::BuiltInViewIndex) {
    writer.decorate(id, spv::DecorationPatch);
  }
  decorate_as_asked(id, *element.field->annotations, writer, backend_.environment);
  if (element.port == Port::PrimitiveOutput) writer.decorate(id, spv::DecorationPerPrimitiveEXT);
  if (is_per_vertex_[index]) {
    backend_.environment.require(spv::CapabilityFragmentBarycentricKHR);
    writer.decorate(id, spv::DecorationPerVertexKHR);
  }
  if (entry_.stream_mask > 1 && is_output(element.port)) {
    backend_.environment.require(spv::CapabilityGeometryStreams);
    writer.decorate(id, spv::DecorationStream, {element.stream});
  }
  if (entry_.stage == (is_output(element.port) ? Stage::Vertex : Stage::Pixel) || element.port == Port::VertexOutput)
    decorate_interpolation(id, index);
  if (backend_.environment.options().reflect && !element.name.empty()) {
    backend_.environment.require(Extension::HlslFunctionality);
    writer.add_text(Section::Decorations, spv::OpDecorateString, {id, spv::DecorationUserSemantic},
                    element.vulkan_semantic);
  }
}

void StageInterface::decorate_interpolation(SpvId id, uint32_t index) {
  const SignatureElement& element = entry_.elements[index];
  const std::optional<spv::BuiltIn> builtin = placements_[index].builtin;
  const ast::Interpolation declared = element.declared_interpolation;
  const Scalar scalar = types_[types_.innermost(element.type)].scalar;
  const bool is_pixel_input = entry_.stage == Stage::Pixel;
  if (is_distance(builtin) || (builtin && is_pixel_input && !is_float(scalar))) return;
  Writer& writer = backend_.writer;
  // Only a pixel shader's decorations have an effect. Outputs carry those that DXC gives them, for reflection.
  const iface::StageParameter& parameter = entry_.parameters[element.parameter];
  const bool is_plain_output = (entry_.stage == Stage::Vertex || entry_.stage == Stage::Mesh) && !declared.any() &&
                               types_[element.type].is_numeric() &&
                               (parameter.is_return_value || parameter.declaration.type != element.type);
  if (declared.constant ||
      (is_pixel_input ? !is_float(scalar) || scalar == Scalar::Float64 : is_plain_output && !is_float(scalar))) {
    return writer.decorate(id, spv::DecorationFlat);
  }
  if (declared.centroid) writer.decorate(id, spv::DecorationCentroid);
  if (declared.noperspective && builtin != spv::BuiltInBaryCoordNoPerspKHR) {
    writer.decorate(id, spv::DecorationNoPerspective);
  }
  if (declared.sample) {
    backend_.environment.require(spv::CapabilitySampleRateShading);
    writer.decorate(id, spv::DecorationSample);
  }
}

}  // namespace sheen::spirv
