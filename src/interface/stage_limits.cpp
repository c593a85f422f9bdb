// Direct3D's limits on each stage's attributes, and on its signatures as wholes.

#include <algorithm>
#include <array>
#include <bit>

#include "interface/signature_steps.h"
#include "interface/system_values.h"

namespace sheen::iface {
namespace {

constexpr uint32_t kHullOutputScalars = 3968;
constexpr uint32_t kGeometryVertices = 1024;
constexpr uint32_t kGeometryOutputScalars = 1024;
constexpr uint32_t kGeometryInstances = 32;
constexpr uint32_t kMeshOutputs = 256;
constexpr uint32_t kMeshOutputBytes = 32'768;
constexpr float kMaxTessFactor = 64;

struct DomainFacts {
  std::string_view name;
  uint32_t edge_factors;
  uint32_t inside_factors;
};

// In the order of ast::Domain.
constexpr DomainFacts kDomains[] = {{}, {"isoline", 2, 0}, {"tri", 3, 1}, {"quad", 4, 2}};

bool is_per_sample(InterpolationMode mode) {
  return mode == InterpolationMode::LinearSample || mode == InterpolationMode::NoPerspectiveSample;
}

bool has_perspective(InterpolationMode mode) {
  return mode == InterpolationMode::Linear || mode == InterpolationMode::LinearCentroid ||
         mode == InterpolationMode::LinearSample;
}

struct LimitChecker {
  Diagnostics& diags;
  const EntryPoint& entry;
  bool is_in_library;
  const ast::EntryAttributes& attributes = *entry.attributes;

  void check_range(std::string_view what, uint64_t value, uint32_t low, uint32_t high, SourceLoc loc = {}) const {
    if (value >= low && value <= high) return;
    diags.error(loc ? loc : entry.loc, "{} of '{}' is {}, but must be from {} to {}", what, entry.name, value, low,
                high);
  }

  const SignatureElement* find(SystemValue value, const SignatureElement* after = nullptr) const {
    for (const SignatureElement& element : entry.elements) {
      if (element.system_value == value && (!after || &element > after)) return &element;
    }
    return nullptr;
  }

  uint64_t scalars_in(std::span<const uint32_t> signature) const {
    uint64_t count = 0;
    for (const uint32_t i : signature) count += uint64_t{entry.elements[i].rows} * entry.elements[i].columns;
    return count;
  }

  void check_threads(uint32_t max_total, uint32_t max_z) const {
    const auto [x, y, z] = attributes.threads.value_or(std::array<uint32_t, 3>{});
    const uint32_t earlier_errors = diags.error_count();
    check_range("the thread group's X size", x, 1, max_total, attributes.threads_loc);
    check_range("the thread group's Y size", y, 1, max_total, attributes.threads_loc);
    check_range("the thread group's Z size", z, 1, max_z, attributes.threads_loc);
    if (diags.error_count() != earlier_errors) return;
    check_range("the thread count", uint64_t{x} * y * z, 1, max_total, attributes.threads_loc);
  }

  void check_factors(SystemValue value, uint32_t expected, const DomainFacts& domain) const {
    uint32_t rows = 0;
    for (const SignatureElement* found = find(value); found; found = find(value, found)) rows += found->rows;
    if (rows == expected || (rows == 0 && entry.stage == Stage::Domain)) return;
    diags.error(entry.loc, "the '{}' domain takes {} of '{}', but '{}' has {}", domain.name, expected, info(value).name,
                entry.name, rows);
  }

  void check_tessellation() const {
    if (attributes.domain == ast::Domain::None) {
      diags.error(entry.loc, "{} shader '{}' needs a [domain] attribute", name_of(entry.stage), entry.name);
      return;
    }
    const DomainFacts& domain = kDomains[size_t(attributes.domain)];
    check_factors(SystemValue::TessFactor, domain.edge_factors, domain);
    check_factors(SystemValue::InsideTessFactor, domain.inside_factors, domain);
  }

  void check_hull() const {
    check_tessellation();
    const uint32_t points = attributes.output_control_points.value_or(0);
    check_range("the number of scalars in the output patch", scalars_in(entry.outputs) * points, 0, kHullOutputScalars);
    const float factor = attributes.max_tess_factor.value_or(kMaxTessFactor);
    if (!(factor >= 1 && factor <= kMaxTessFactor)) {
      diags.error(entry.loc, "[maxtessfactor] is {}, but must be from 1 to {}", factor, kMaxTessFactor);
    }
    if (attributes.partitioning == ast::Partitioning::None) {
      diags.error(entry.loc, "hull shader '{}' needs a [partitioning] attribute", entry.name);
    }
    const ast::OutputTopology topology = attributes.topology;
    if (topology == ast::OutputTopology::None || topology == ast::OutputTopology::Triangle) {
      diags.error(entry.loc, "hull shader '{}' needs an [outputtopology] of point, line, triangle_cw or triangle_ccw",
                  entry.name);
    } else if (topology != ast::OutputTopology::Point && attributes.domain != ast::Domain::None &&
               (topology == ast::OutputTopology::Line) != (attributes.domain == ast::Domain::Isoline)) {
      diags.error(entry.loc, "the '{}' domain cannot output {}", kDomains[size_t(attributes.domain)].name,
                  topology == ast::OutputTopology::Line ? "lines" : "triangles");
    }
  }

  void check_geometry() const {
    const uint32_t vertices = attributes.max_vertex_count.value_or(0);
    check_range("[maxvertexcount]", vertices, 0, kGeometryVertices);
    check_range("[instance]", attributes.instance_count.value_or(1), 1, kGeometryInstances);
    check_range("[maxvertexcount] times the scalars of all streams", scalars_in(entry.outputs) * vertices, 0,
                kGeometryOutputScalars);
    if (entry.stream_mask == 0) diags.error(entry.loc, "geometry shader '{}' needs an output stream", entry.name);
    const auto is_in_later_stream = [&](uint32_t i) { return entry.elements[i].stream != 0; };
    if (is_in_library && std::ranges::any_of(entry.outputs, is_in_later_stream)) {
      diags.error(entry.loc, "in a library, geometry shader '{}' may have only one output stream", entry.name);
    }
  }

  void check_mesh() const {
    check_threads(128, 128);
    check_range("the vertex count", entry.max_vertices, 0, kMeshOutputs);
    check_range("the primitive count", entry.max_primitives, 0, kMeshOutputs);
    check_range("the number of vertex and primitive registers",
                registers_in(entry, entry.outputs) + registers_in(entry, entry.patch_or_primitive), 0,
                kSignatureRegisters);
    check_range("the size in bytes of the vertices and primitives", mesh_output_bytes(entry), 0, kMeshOutputBytes);
  }

  void check_pixel() const {
    const SignatureElement* depth = nullptr;
    bool runs_per_sample = find(SystemValue::SampleIndex) != nullptr;
    for (const SignatureElement& element : entry.elements) {
      runs_per_sample |= is_per_sample(element.interpolation);
      if (element.system_value < SystemValue::Depth || element.system_value > SystemValue::DepthGreaterEqual) continue;
      if (depth) diags.error(element.loc, "'{}' and '{}' cannot both be written", depth->name, element.name);
      depth = &element;
    }
    const SignatureElement* position = find(SystemValue::Position);
    if (depth && depth->system_value != SystemValue::Depth && position && !runs_per_sample &&
        position->interpolation != InterpolationMode::NoPerspectiveCentroid) {
      diags.error(position->loc, "'SV_Position' must be 'centroid' or 'sample' in a shader that writes '{}'",
                  depth->name);
    }
    const SignatureElement* first = find(SystemValue::Barycentrics);
    const SignatureElement* second = first ? find(SystemValue::Barycentrics, first) : nullptr;
    if (second && has_perspective(first->interpolation) == has_perspective(second->interpolation)) {
      diags.error(second->loc, "of two 'SV_Barycentrics' inputs, exactly one must be 'noperspective'");
    }
  }
};

}  // namespace

uint32_t registers_in(const EntryPoint& entry, std::span<const uint32_t> signature, uint32_t stream) {
  uint32_t count = 0;
  for (uint32_t id = 0; id < signature.size(); ++id) {
    const SignatureElement element = listed_element(entry, signature, id);
    if (element.is_packed() && element.stream == stream) {
      count = std::max(count, uint32_t(element.start_row) + element.rows);
    }
  }
  return count;
}

uint64_t mesh_output_bytes(const EntryPoint& entry) {
  // Vertices and primitives are stored in groups of 32.
  const auto bytes = [&](std::span<const uint32_t> signature, uint64_t count) {
    uint64_t scalars = 0;
    for (const uint32_t i : signature) scalars += uint64_t{entry.elements[i].rows} * entry.elements[i].columns;
    return scalars * 4 * ((count + 31) / 32 * 32);
  };
  return bytes(entry.outputs, entry.max_vertices) + bytes(entry.patch_or_primitive, entry.max_primitives);
}

void check_stage_limits(Context& context, const EntryPoint& entry) {
  const LimitChecker checker{context.diags, entry, context.options.stage == Stage::Library};
  switch (entry.stage) {
    case Stage::Pixel: checker.check_pixel(); break;
    case Stage::Geometry: checker.check_geometry(); break;
    case Stage::Hull: checker.check_hull(); break;
    case Stage::Domain: checker.check_tessellation(); break;
    case Stage::Compute:
    case Stage::Node: checker.check_threads(1024, 64); break;
    case Stage::Mesh: checker.check_mesh(); break;
    case Stage::Amplification: checker.check_threads(128, 128); break;
    default: break;
  }
}

}  // namespace sheen::iface
